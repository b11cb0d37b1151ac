/* Remarks beside real profiles. The counts are sums of the lines in perf report --sort srcline. */
#include "tests/support/profiles.h"

static Study *load_example(const char *name) {
    return load_path(fixture(test_printf("perf/%s", name)));
}

static const char *overview_of(const char *name, const char *filter) {
    Ran ran = RUN("--report", "overview", "--format", "csv", "--columns", "where,finding",
                  "--filter", filter, fixture(name));
    assert_int_equal(ran.status, 0);
    return ran.out;
}

static void a_loop_has_its_body_in_one_function(void **state) {
    (void)state;
    Table *table = open_view("vectorization", load_example("clang"), NULL);
    assert_value(table, "symbol=measure", "samples", "836");
    assert_value(table, "symbol=calibrate", "samples", "0");
    assert_value(table, "symbol=fold", "samples", "403");
    assert_value(table, "symbol=bucket", "samples", "232"); /* 121 of them on line 0 */
    assert_int_equal(table->order.column, table_column(table, "time_percent"));
}

static void loops_of_one_function_are_told_apart(void **state) {
    (void)state;
    Table *table = open_view("vectorization", load_example("mixed"), NULL);
    assert_value(table, "symbol=two_loops line=15", "samples", "470");
    assert_value(table, "symbol=two_loops line=23", "samples", "474");
    assert_value(table, "symbol=another_copy", "samples", "214");
    assert_value(table, "symbol=crowded", "samples", "0"); /* the time is in the loop around it */
}

static void gccs_outer_loop_holds_its_inner_one_and_is_no_finding(void **state) {
    (void)state;
    Study *study = load_example("gcc");
    Table *table = open_view("vectorization", study, NULL);
    assert_value(table, "symbol=measure line=3", "samples", "825");
    assert_value(table, "symbol=measure line=25", "samples", "825");
    assert_value(open_view("overview", study, NULL), "finding~measure", "where", "stats.h:4");
}

static void a_remark_has_the_time_of_what_it_is_about(void **state) {
    (void)state;
    Study *study = load_example("mixed");
    Table *calls = open_view("inlining", study, NULL);
    assert_value(calls, "symbol=two_loops callee=chain", "samples", "470");
    assert_value(calls, "symbol=chain callee=scramble", "samples", "350"); /* in both its copies */
    assert_value(calls, "symbol=main callee=caller", "samples", "1");
    Table *remarks = open_view("remarks", study, NULL);
    assert_value(remarks, "symbol=step name=InstructionCount", "samples", "436");
    assert_value(remarks, "symbol=two_loops name=UnsupportedUncountableLoop", "samples", "474");
    assert_value(remarks, "symbol=crowded name=LoopSpillReloadCopies line=49", "samples", "326");
}

static void functions_have_their_code_and_files_their_lines(void **state) {
    (void)state;
    Study *study = load_example("clang");
    Table *functions = open_view("functions", study, NULL);
    assert_value(functions, "symbol=measure", "samples", "836");
    assert_value(functions, "symbol=load_table", "samples", "0");
    assert_value(open_view("files", study, NULL), "file~stats.h", "samples", "836");
    assert_value(open_view("names", study, NULL), "name=CantReorderFPOps", "samples", "836");
}

static void time_that_cannot_be_known_is_null(void **state) {
    (void)state;
    const char *folder = COPY_PROFILE_FILES("clang/app.opt.yaml.gz", "clang/fold.opt.yaml.gz");
    assert_int_equal(
        count_rows(open_view("vectorization", load_path(folder), NULL), "samples!=null"), 0);

    COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so", "fixed/app");
    Table *table = open_view("vectorization", load_path(folder), NULL);
    assert_value(table, "symbol=measure", "samples", "null");
    assert_value(table, "symbol=fold", "samples", "403");
}

static void a_build_log_joins_by_place_alone(void **state) {
    (void)state;
    scratch_file("build.log", read_whole(fixture("logs/clang22.txt")));
    Study *study =
        load_path(COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so", "clang/app"));
    Table *table = open_view("vectorization", study, NULL);
    assert_value(table, "line=3", "samples", "836");
    assert_value(table, "line=9", "samples", "0");
}

/* The first two loops are hashes, which no vectorizer could help. The last has spills, but waits
 * for its multiplications. */
static void a_remark_is_no_cause_unless_the_samples_bear_it_out(void **state) {
    (void)state;
    Table *table = open_view("overview", load_example("mixed"), NULL);
    assert_value(table, "where=mixed.c:15", "finding",
                 "chain, in two_loops: nothing stands out in this loop");
    assert_value(table, "finding~crowded", "advice", "null");
    assert_value(table, "severity=problem", "rule", "small-call");
    assert_value(table, "severity=problem", "where", "mixed.c:36");
}

static void the_overviews_shares_add_up(void **state) {
    (void)state;
    static const char *const names[] = {"clang", "gcc", "mixed"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Table *table = open_view("overview", load_example(names[i]), NULL);
        double sum = 0;
        for (Row row = 0; row < table->row_count; row++)
            sum += cell_number(cell_at(table, row, "time_percent"));
        assert_in_range((int)(sum * 100), 9999, 10000);
        assert_int_equal(count_rows(table, "finding~load_table|calibrate"), 0);
    }
}

static void a_filter_on_file_narrows_the_findings(void **state) {
    (void)state;
    const char *out = overview_of("perf/clang", "file~^app");
    assert_contains(out, "amplify: vectorized, 4 wide");
    assert_lacks(out, "stats.h");
    assert_lacks(out, "fold");

    out = overview_of("perf/clang/app.opt.yaml.gz", "file~^stats");
    assert_contains(out, "stats.h:3");
    assert_lacks(out, "app.c");
    assert_contains(overview_of("perf/clang/app.opt.yaml.gz", "topic=hint"), "use --run ./app");
}

static Table *follow(Study *study, Table *table, const char *filter) {
    Links links = {0};
    table->ops->links(table, only_row(table, filter), &links);
    const Link *link = links.list.items;
    assert_false(link->secondary);
    Table *next = open_query(&(Query){catalog_find_view(text_of(link->view)),
                                      {{study, link->selection}},
                                      .side_count = 1},
                             NULL);
    links_free(&links);
    return next;
}

static void a_hot_line_leads_to_its_remarks_and_those_to_the_heated_source(void **state) {
    (void)state;
    Study *study = load_example("clang");
    Table *lines = follow(study, open_view("profile", study, NULL), "symbol=measure");
    Table *said = follow(study, lines, "line=4");
    assert_string_equal(value_at(said, 0, "about"), "loop");
    assert_contains(value_at(said, 0, "message"), "reorder floating-point");
    assert_value(said, "message~instructions.in.function", "about", "function");
    assert_int_equal(count_rows(said, "message~calibrate"), 0);

    Table *source = follow(study, said, "message~reorder");
    assert_value(source, "text~sum.[+]=", "samples", "637");
    assert_value(source, "text~float.sum", "samples", "0");
    assert_string_equal(value_at(source, source->hottest, "line"), "4");
}

static void time_changes_only_beyond_sampling_error(void **state) {
    (void)state;
    Study *a = load_example("clang"), *b = load_example("fixed");
    Table *profile = open_comparison("profile", a, b);
    assert_value(profile, "symbol=measure", "change", "changed");
    assert_value(profile, "symbol=bucket", "change", "same"); /* 232 and 193 samples */
    assert_value(profile, "symbol=main", "change", "same");   /* 1 and none */
    Table *overview = open_comparison("overview", a, b);
    assert_value(overview, "finding~Now.vectorized.in.measure", "finding",
                 "Now vectorized in measure; 85% less time (836 to 124 samples)");
    assert_int_equal(count_rows(overview, "finding~bucket"), 0);
}

static void samples_never_change_a_row_of_remarks(void **state) {
    (void)state;
    Study *a = load_example("clang");
    scratch_file("perf.data", read_whole(fixture("perf/forms/callchain.data.gz")));
    Study *b = load_path(COPY_PROFILE_FILES("clang/app", "clang/libfold.so",
                                            "clang/app.opt.yaml.gz", "clang/fold.opt.yaml.gz"));
    Table *table = open_comparison("vectorization", a, b);
    assert_value(table, "symbol=measure", "samples_delta", "-683");
    assert_int_equal(count_rows(table, "change!=same"), 0);
}

static const char *remark_in(const char *file, const char *function) {
    return test_printf("--- !Passed\nPass: p\nName: N\nDebugLoc: { File: '%s', Line: 1, "
                       "Column: 1 }\nFunction: %s\n...\n",
                       file, function);
}

static bool has_source(const char *view, Study *study, const char *filter) {
    Table *table = open_view(view, study, NULL);
    return table_place(table, only_row(table, filter)).file->path != NULL;
}

/* The profile has /home/user/demo/clang/stats.h. */
static void a_hot_line_does_not_take_the_source_of_a_namesake(void **state) {
    (void)state;
    const char *folder = COPY_PROFILE_FILES("clang/app", "clang/perf.data.gz", "clang/stats.h");
    assert_true(has_source("lines", load_path(folder), "symbol=measure line=4"));
    scratch_file("a.opt.yaml", text_of(remark_in("clang/stats.h", "measure")));
    Study *study = load_path(folder);
    assert_true(has_source("lines", study, "symbol=measure line=4"));
    assert_true(has_source("overview", study, "where=stats.h:4"));

    scratch_file("b.opt.yaml", text_of(remark_in(test_printf("%s/stats.h", folder), "other")));
    study = load_path(folder);
    assert_false(has_source("lines", study, "symbol=measure line=4"));
    assert_false(has_source("overview", study, "where=stats.h:4"));
}

/* The build id stays, so the file is taken for the right one. */
static void a_damaged_binary_loses_no_sample(void **state) {
    (void)state;
    enum { ROUNDS = 60, CHANGES = 40, AFTER_BUILD_ID = 0x400 };
    const char *folder = COPY_PROFILE_FILES("mixed/perf.data.gz", "mixed/mixed.opt.yaml.gz");
    Text whole = read_whole(fixture("perf/mixed/mixed"));
    Chance chance = {14};
    for (size_t round = 0; round < ROUNDS; round++) {
        Buffer copy = {0};
        buffer_add(&copy, whole);
        for (size_t i = 0; i < CHANGES; i++)
            copy.data[AFTER_BUILD_ID +
                      chance_below(&chance, (uint32_t)whole.length - AFTER_BUILD_ID)] =
                (char)chance_below(&chance, 256);
        scratch_file("mixed", arena_keep(test_arena(), &copy));
        Study *study = load_path(folder);
        assert_int_equal(profile_samples(open_view("lines", study, NULL)), 1985);
        assert_true(open_view("overview", study, NULL)->row_count > 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_loop_has_its_body_in_one_function),
        TEST(loops_of_one_function_are_told_apart),
        TEST(gccs_outer_loop_holds_its_inner_one_and_is_no_finding),
        TEST(a_remark_has_the_time_of_what_it_is_about),
        TEST(functions_have_their_code_and_files_their_lines),
        TEST(time_that_cannot_be_known_is_null),
        TEST(a_build_log_joins_by_place_alone),
        TEST(a_remark_is_no_cause_unless_the_samples_bear_it_out),
        TEST(the_overviews_shares_add_up),
        TEST(a_filter_on_file_narrows_the_findings),
        TEST(a_hot_line_leads_to_its_remarks_and_those_to_the_heated_source),
        TEST(time_changes_only_beyond_sampling_error),
        TEST(samples_never_change_a_row_of_remarks),
        TEST(a_hot_line_does_not_take_the_source_of_a_namesake),
        TEST(a_damaged_binary_loses_no_sample),
    };
    return RUN_TESTS(tests);
}
