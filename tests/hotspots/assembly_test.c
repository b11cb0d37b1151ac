/* The listing of real profiles. The addresses are objdump's, and the counts perf annotate's. */
#include "tests/support/profiles.h"

static Study *load_example(const char *name) {
    return load_path(fixture(test_printf("perf/%s", name)));
}

static Table *browse(Study *study, const char *focus) {
    return open_query(&(Query){catalog_find_view(TEXT("assembly")),
                               {{study, {.focus = text_of(focus)}}},
                               .side_count = 1,
                               .browsing = true},
                      NULL);
}

static void every_sample_is_on_an_instruction(void **state) {
    (void)state;
    Table *table = open_view("assembly", load_example("mixed"), NULL);
    assert_value(table, "address=0x13d0", "instruction", "inc r14d");
    assert_value(table, "address=0x13d0", "samples", "7");
    assert_value(table, "address=0x13d0", "line", "49");
    assert_value(table, "address=0x13d0", "loop", test_printf("%d", 0x13e3));
    assert_int_equal(count_rows(table, "symbol=step"), 9);
    assert_int_equal(count_rows(table, "symbol=step loop!=null"), 0);
    assert_int_equal(count_rows(table, "symbol=caller instruction~^call.step$"), 2);
}

static double samples_in_loop_at(Table *table, Row stop) {
    double sum = 0;
    for (Row row = 0; row < table->row_count; row++)
        if (cell_equal(cell_at(table, row, "loop"), cell_at(table, stop, "loop")))
            sum += cell_number(cell_at(table, row, "samples"));
    return sum;
}

static void the_browser_has_sources_verdicts_and_stops(void **state) {
    (void)state;
    Table *table = browse(load_example("clang"), "measure\t");
    const char *text = table_text(table, "instruction");
    assert_contains(text, "✗ not vectorized: cannot prove");
    assert_contains(text, "stats.h:4  ");
    assert_int_equal(count_rows(table, "symbol!=measure"), 0);
    assert_true(table->stops.count >= 2);
    assert_true(samples_in_loop_at(table, table->stops.items[0]) >=
                samples_in_loop_at(table, table->stops.items[1]));
}

static void enter_follows_a_jump_to_its_instruction(void **state) {
    (void)state;
    Table *table = browse(load_example("mixed"), "crowded\t");
    Links links = {0};
    table->ops->links(table, only_row(table, "instruction~^je.0x155c"), &links);
    assert_int_equal(links.list.items[0].kind, LINK_ROW);
    assert_string_equal(value_at(table, links.list.items[0].row, "address"),
                        test_printf("%d", 0x155c));
    links_free(&links);
}

/* In the second build, measure grew, and so the functions after it moved. */
static void code_that_only_moved_is_the_same(void **state) {
    (void)state;
    Table *table = open_comparison("assembly", load_example("clang"), load_example("fixed"));
    assert_true(count_rows(table, "symbol=measure change=added instruction~addps") > 0);
    assert_true(count_rows(table, "symbol=bucket") > 10);
    assert_int_equal(count_rows(table, "symbol=bucket change=added") +
                         count_rows(table, "symbol=bucket change=removed"),
                     0);
}

static void totals_need_call_chains_except_for_inlined_calls(void **state) {
    (void)state;
    Study *study = load_example("mixed");
    assert_int_equal(count_rows(open_view("profile", study, NULL), "total_samples!=null"), 0);
    Table *lines = open_view("lines", study, NULL);
    assert_value(lines, "symbol=two_loops line=21", "total_samples", "470");
    assert_value(lines, "symbol=two_loops line=21", "samples", "0");
    assert_int_equal(profile_samples(open_view("hotspots", study, NULL)), 1985);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_sample_is_on_an_instruction),
        TEST(the_browser_has_sources_verdicts_and_stops),
        TEST(enter_follows_a_jump_to_its_instruction),
        TEST(code_that_only_moved_is_the_same),
        TEST(totals_need_call_chains_except_for_inlined_calls),
    };
    return RUN_TESTS(tests);
}
