#include "tests/support/support.h"

#define BLOCK(heading, graphs, operations)                                                         \
    heading ":\nStatistics:\nnumber of graphs " #graphs "\nnumber of blocks 9\n"                   \
            "number of operations " #operations "\nnumber of mallocs 0\n\n"
#define HASH "0123456789abcdef0123456789abcdef"

static void stages_tell_the_change_from_the_one_before(void **state) {
    (void)state;
    Study *study = load_string(BLOCK("before optimizations", 5,
                                     10) "[backendopt] working\n" BLOCK("after inlining", 1, 14));
    assert_string_equal(
        table_text(open_view("stages", study, NULL), "stage heading graphs_step operations_step"),
        "1,before optimizations,null,null\n2,after inlining,-4,4\n");
    assert_string_equal(problems_of(study), "");
}

static void a_stage_that_is_cut_off_has_unknown_sizes(void **state) {
    (void)state;
    Study *study = load_string("after inlining:\nStatistics:\nnumber of graphs 3\n");
    assert_string_equal(table_text(open_view("stages", study, NULL), "graphs blocks"), "3,null\n");
    assert_contains(problems_of(study), "text:2: this stage's statistics are incomplete");
}

static void stages_pair_by_heading_and_occurrence(void **state) {
    (void)state;
    Study *a = load_string(BLOCK("after no-op removal", 1, 1) BLOCK("after inlining", 1, 2)
                               BLOCK("after no-op removal", 1, 3));
    Study *b = load_string(BLOCK("after no-op removal", 1, 1) BLOCK("after no-op removal", 1, 7));
    assert_string_equal(table_text(open_comparison("stages", a, b), "change operations_delta"),
                        "same,0\nremoved,null\nchanged,4\n");
}

static void a_graph_name_can_end_in_numbers(void **state) {
    (void)state;
    Table *table = open_view("graphs", load_string(HASH " shift by 2 3 4 5 6\n"), NULL);
    assert_string_equal(table_text(table, "name blocks operations mallocs"),
                        "shift by 2 3,4,5,6\n");
}

static void graphs_pair_as_multisets_without_their_variable_suffix(void **state) {
    (void)state;
    Study *a = load_string(HASH " f__v1___long_tail 1 1 0\n" HASH " f__v2___long_tail 1 9 0\n");
    Study *b = load_string(HASH " f__v31___long_tai 1 9 0\n");
    assert_string_equal(table_text(open_comparison("graphs", a, b), "change operations_delta"),
                        "removed,-1\nsame,0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(stages_tell_the_change_from_the_one_before),
        TEST(a_stage_that_is_cut_off_has_unknown_sizes),
        TEST(stages_pair_by_heading_and_occurrence),
        TEST(a_graph_name_can_end_in_numbers),
        TEST(graphs_pair_as_multisets_without_their_variable_suffix),
    };
    return RUN_TESTS(tests);
}
