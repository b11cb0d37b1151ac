/* Real compilers, for tests of what they really write. */
#ifndef OPTSCOPE_TESTS_COMPILE_H
#define OPTSCOPE_TESTS_COMPILE_H

#include "tests/support/support.h"

/* The command that writes records, with the compiler that TEST_CLANG or TEST_GCC names, or else the
 * usual one. Each skips the test if that is not installed. */
const char *clang_with_records(void);
const char *gcc_with_records(void);
/* Runs a line of shell in a folder of the scratch folder, and fails the test if it fails. */
void run_in(const char *folder, const char *line);

#endif
