/* Stands in for a user's shell: it leads the terminal's session and runs the program as its
 * foreground job. Without one, the kernel would discard a ^Z. */
#ifndef OPTSCOPE_TESTS_SHELL_H
#define OPTSCOPE_TESTS_SHELL_H

#include "tests/support/screen.h"

/* For a child process. `input` is the job's standard input, or -1 for the terminal. Writes the
 * job's pid_t to `news`. Ends with the job's status, or 128 and the number of the signal that ended
 * it. */
_Noreturn void shell_run(const char *terminal_name, const Launch *launch, int input, int news);

#endif
