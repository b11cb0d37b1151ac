#include "tests/support/compile.h"

#include "base/process.h"

#include <sys/wait.h>

static const char *installed(const char *variable, const char *usual) {
    const char *name = getenv(variable) ? getenv(variable) : usual;
    Buffer path = {0};
    Error error;
    bool is_found = process_find(name, &(WordList){0}, &path, &error);
    buffer_free(&path);
    if (!is_found)
        skip();
    return name;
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
