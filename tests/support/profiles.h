/* For tests on the programs and profiles in tests/fixtures/perf. */
#ifndef OPTSCOPE_TESTS_PROFILES_H
#define OPTSCOPE_TESTS_PROFILES_H

#include "tests/support/support.h"

/* Copies files of tests/fixtures/perf into the scratch folder, under their last names and
 * unpacked. The list ends with NULL. Returns the folder. */
const char *copy_profile_files(const char *const *names);
#define COPY_PROFILE_FILES(...) copy_profile_files((const char *const[]){__VA_ARGS__, NULL})

/* The sum of the table's samples. */
uint64_t profile_samples(Table *table);

#endif
