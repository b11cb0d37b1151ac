#include "tests/support/support.h"

#include <sys/stat.h>

/* The first line of the source that a record in build/out names, or else the problem. */
static const char *first_line(const SourceSearch *search, const char *name) {
    Sources sources = {.search = search};
    const char *input = scratch_file("build/out/a.opt.yaml", TEXT(""));
    const SourceFile *file = sources_find(&sources, text_of(name), text_of(input));
    const char *result = test_printf("%s", file->path ? file->lines[0].data : file->problem.data);
    sources_free(&sources);
    return result;
}

static void a_source_is_found_beside_the_input_or_above_it(void **state) {
    (void)state;
    const SourceSearch search = {0};
    scratch_file("build/out/a.c", TEXT("\xef\xbb\xbf"
                                       "beside\r\n"));
    scratch_file("lib/b.c", TEXT("above\n"));
    assert_string_equal(first_line(&search, "a.c"), "beside");
    assert_string_equal(first_line(&search, "/another/machine/a.c"), "beside");
    assert_string_equal(first_line(&search, "lib/b.c"), "above");
    assert_string_equal(first_line(&search, "lib\\b.c"), "above");
}

static void mappings_come_first_and_then_folders(void **state) {
    (void)state;
    scratch_file("build/out/a.c", TEXT("beside\n"));
    scratch_file("folder/a.c", TEXT("folder\n"));
    scratch_file("mapped/lib/a.c", TEXT("mapped\n"));
    const char *folder = test_printf("%s/folder", scratch_folder());
    const char *mapping = test_printf("/ci=%s/mapped", scratch_folder());
    const SourceSearch search = {{&folder, 1, 1}, {&mapping, 1, 1}};
    assert_string_equal(first_line(&search, "/ci/lib/a.c"), "mapped");
    assert_string_equal(first_line(&search, "/home/lib/a.c"), "folder");
}

static void a_missing_source_says_where_we_looked(void **state) {
    (void)state;
    const SourceSearch search = {0};
    const char *problem = first_line(&search, "missing.c");
    assert_contains(problem, "/build/out/");
    assert_contains(problem, "--source-dir");
}

static void only_regular_files_are_opened(void **state) {
    (void)state;
    const SourceSearch search = {0};
    const char *fifo = test_printf("%s/fifo.c", scratch_folder());
    assert_int_equal(mkfifo(fifo, 0600), 0);
    assert_contains(first_line(&search, fifo), "No source for");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_source_is_found_beside_the_input_or_above_it),
        TEST(mappings_come_first_and_then_folders),
        TEST(a_missing_source_says_where_we_looked),
        TEST(only_regular_files_are_opened),
    };
    return RUN_TESTS(tests);
}
