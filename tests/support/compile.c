#include "tests/support/compile.h"

#include "base/process.h"
#include "tests/support/tools.h"

#include <sys/wait.h>

static const char *installed(const char *variable, const char *usual) {
    const char *name = getenv(variable);
    return needs_tool(name ? name : usual);
}

const char *clang_with_records(void) {
    return test_printf("%s -O2 -g -fsave-optimization-record -c", installed("TEST_CLANG", "clang"));
}

const char *gcc_with_records(void) {
    return test_printf("%s -O3 -fsave-optimization-record -c", installed("TEST_GCC", "gcc"));
}

void run_in(const char *folder, const char *line) {
    const char *words[] = {"sh", "-c",
                           test_printf("cd '%s/%s' && %s", scratch_folder(), folder, line)};
    Error error;
    pid_t shell = process_start(&(WordList){words, COUNT_OF(words)}, &(WordList){0},
                                (const int[]){0, 1, 2}, &error);
    int status = -1;
    assert_true(shell > 0 && waitpid(shell, &status, 0) == shell);
    assert_int_equal(status, 0);
}
