/* A log's reader passes over some lines in bulk, but only if they are exactly as they were stored.
 * So the same log with CRLF is read line by line, and is the reference. */
#include "tests/support/samples.h"

static const char *const pieces[] = {
    "a.c:3:5: remark: 'g' inlined into 'f' [-Rpass=inline]\n",
    "b.h:7:1: remark: 'h' inlined into 'f' [-Rpass=inline]\n",
    "a.c:4:1: remark: BasicBlock: entry\n",
    "MOV64rm: 2\n",
    "JCC_1: 10\n",
    "JCC_1: 1 and more\n",
    " [-Rpass-analysis=asm-printer]\n",
    "    3 |     g(x[1]);\n",
    "      |     ^\n",
    "    3 |     g(b.h:7:1: remark: hoisting add [-Rpass=licm]\n",
    "    3 |     g(b.h:7:1: remark: hoisting add [-Rpass=licm] \n",
    "In file included from a.c:1:\n",
    "In file included from a.c:1b.h:7:1: remark: hoisting add [-Rpass=licm]\n",
    "a.c:9:2: missed: couldn't vectorize loop\n",
    "a.c:9:2: note: declared here\n",
    "a.c:9:2: warning: unused variable 'x' [-Wunused-variable]\n",
    "    g();\n",
    "\x1b[1m    3 |\x1b[0m g();\n",
    "\n",
};

static const char *told(Buffer *log) {
    Study *study = load_path(scratch_file("build.log", buffer_text(log)));
    buffer_free(log);
    return test_printf("%s%s", problems_of(study), views_as_text(study, "remarks"));
}

static void passing_over_lines_changes_nothing(void **state) {
    (void)state;
    Chance chance = {1};
    for (size_t round = 0; round < 300; round++) {
        Buffer plain = {0}, with_returns = {0};
        for (size_t line = 0; line < 60; line++) {
            Text piece = text_of(pieces[line ? chance_below(&chance, COUNT_OF(pieces)) : 0]);
            buffer_add(&plain, piece);
            buffer_printf(&with_returns, "%.*s\r\n", TEXT_ARGS(text_head(piece, piece.length - 1)));
        }
        const char *expected = told(&with_returns);
        assert_contains(expected, "inlined into");
        assert_string_equal(told(&plain), expected);
        support_teardown(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(passing_over_lines_changes_nothing),
    };
    return RUN_TESTS(tests);
}
