#include "tests/support/support.h"

static void both_examples_have_rows_in_every_view(void **state) {
    (void)state;
    static const char *const folders[] = {"data/demo/before", "data/demo/after"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Study *study = load_path(source_path(folders[i]));
        ViewList views = catalog_views();
        ARRAY_EACH(view, views) {
            if ((*view)->needs_focus || strcmp((*view)->name, "jit-lines") == 0)
                continue;
            Table *table = open_view((*view)->name, study, NULL);
            if (!table->row_count && !table->empty_is_an_answer)
                fail_msg("%s has nothing in %s", folders[i], (*view)->name);
        }
    }
}

static void the_sources_are_those_that_were_compiled(void **state) {
    (void)state;
    static const char *const folders[] = {"data/demo/before", "data/demo/after"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Table *table = open_view("vectorization", load_path(source_path(folders[i])), NULL);
        Detail detail = table_describe(table, only_row(table, "symbol=dot"));
        assert_string_equal(detail.place.file->lines[detail.place.line - 1].data,
                            "    s += a[i] * b[i];");
        detail_free(&detail);
    }
}

static void the_demo_has_findings_and_no_warnings(void **state) {
    (void)state;
    Ran ran = RUN("--demo");
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "Runaway backtracking");
    assert_contains(ran.out, "scale_counted: loads");
}

static void the_pair_shows_what_was_mended(void **state) {
    (void)state;
    Ran ran = RUN("--demo=compare");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "Runaway backtracking is gone");
    assert_contains(ran.out, "Now vectorized in scale_counted");
    assert_contains(ran.out, "% less time (");
}

/* It holds whether or not the PyPy that ran is installed. */
static void the_pypy_example_is_ranked_by_time(void **state) {
    (void)state;
    Ran ran = RUN("--demo=pypy", "--filter", "severity=problem", "--columns", "rule,finding");
    assert_contains(ran.out, "unique_customers: searches item by item, with x in list");
    assert_contains(ran.out, "checksum: computes with big integers");
    Table *table = open_view("jit-lines", load_path(source_path("data/demo/pypy")), NULL);
    assert_value(table, "time_percent>40", "text", "if customer not in seen:");
}

static Table *compare_demo(const char *view) {
    return open_comparison(view, load_path(source_path("data/demo/before")),
                           load_path(source_path("data/demo/after")));
}

static void growing_by_being_vectorized_is_no_problem(void **state) {
    (void)state;
    Table *table = compare_demo("overview");
    assert_value(table, "finding~^Instructions", "severity", "note");
    assert_int_equal(count_rows(table, "severity=problem"), 0);
}

static void the_steps_of_a_new_pattern_are_no_loss(void **state) {
    (void)state;
    Table *table = compare_demo("patterns");
    Row row = only_row(table, "steps_b=524");
    assert_int_equal(table_style(table, row, table_column(table, "steps_delta")).tone, TONE_PLAIN);
}

static void a_remark_that_went_took_no_time_with_it(void **state) {
    (void)state;
    Table *table = compare_demo("remarks");
    assert_value(table, "change=removed name=MissedDetails", "samples_delta", "null");
}

static void what_is_not_packed_shows_in_any_build(void **state) {
    (void)state;
    Ran ran = RUN("--demo");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "7 RPython stages and 166 flow graphs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(both_examples_have_rows_in_every_view),
        TEST(the_sources_are_those_that_were_compiled),
        TEST(the_demo_has_findings_and_no_warnings),
        TEST(the_pair_shows_what_was_mended),
        TEST(the_pypy_example_is_ranked_by_time),
        TEST(growing_by_being_vectorized_is_no_problem),
        TEST(the_steps_of_a_new_pattern_are_no_loss),
        TEST(a_remark_that_went_took_no_time_with_it),
        TEST(what_is_not_packed_shows_in_any_build),
    };
    return RUN_TESTS(tests);
}
