/* Repeats of one experiment, alone and against others, and comparisons of single runs. */
#include "pypy/views/views.h"
#include "tests/support/jit_text.h"
#include "tests/support/support.h"

typedef struct {
    unsigned bridges, aborts, iterations;
} Figures;

#define SUMMARY                                                                                    \
    "Tracing: \t6\t0.1\nBackend: \t1\t0.1\nTOTAL: \t\t9.0\nops: \t1\nguards: \t1\nopt ops: \t1\n"  \
    "abort: trace too long:\t0\nabort: vable escape:\t%u\nnvirtuals: \t0\nTotal # of loops:\t50\n" \
    "Total # of bridges:\t%u\nFreed # of bridges:\t0\n"

/* With 0 iterations, f has no trace. */
static Text log_of(Figures figures) {
    Buffer log = {0};
    buffer_add_string(&log, SECTION("jit-tracing", AT(g, 9, 0) "\ncompiled new loop\n")
                                LOOP(2, AT(g, 9, 0), ""));
    for (unsigned i = 0; i < figures.aborts; i++)
        buffer_add_string(&log, ABORT(ESCAPE, AT(f, 2, 4) "\n"));
    if (figures.iterations)
        buffer_printf(&log,
                      LOOP(1, AT(f, 2, 4), LABEL(1))
                          COUNTS("entry 2:1\nentry 1:1\nTargetToken(1):%u\n"),
                      figures.iterations);
    else
        buffer_add_string(&log, COUNTS("entry 2:1\n"));
    buffer_printf(&log, SECTION("jit-summary", SUMMARY), figures.aborts, figures.bridges);
    return arena_keep(test_arena(), &log);
}

static const char *write_side(const char *name, const Figures *repeats, size_t count) {
    for (size_t i = 0; i < count; i++)
        scratch_file(test_printf("%s/%zu.log", name, i), log_of(repeats[i]));
    return test_printf("%s/%s", scratch_folder(), name);
}

#define SIDE(name, ...)                                                                            \
    write_side(name, (const Figures[]){__VA_ARGS__},                                               \
               sizeof((const Figures[]){__VA_ARGS__}) / sizeof(Figures))

static const char *usual(void) {
    return SIDE("usual", {8, 2, 900}, {9, 7, 950}, {9, 3, 1000}, {10, 8, 980}, {12, 1, 990});
}

static Study *load_repeats(const char *path) {
    Study *study = load_path(path);
    run_pypy(study->run)->has_repeats = true;
    return study;
}

/* `b` is NULL for one side alone. */
static Table *open_repeats(const char *view, const char *a, const char *b) {
    return b ? open_comparison(view, load_repeats(a), load_repeats(b))
             : open_view(view, load_repeats(a), NULL);
}

/* Those columns of the one row that the filter keeps. */
static const char *row_of(const char *view, const char *columns, const char *filter, const char *a,
                          const char *b) {
    Table *table = open_repeats(view, a, b);
    Buffer values = {0};
    for (Text rest = text_of(columns); rest.length;) {
        const char *column = arena_copy(test_arena(), text_take_field(&rest, ",")).data;
        buffer_separate(&values, ",");
        buffer_add_string(&values, value_at(table, only_row(table, filter), column));
    }
    return arena_keep(test_arena(), &values).data;
}

static const char *findings_of(const char *a, const char *b) {
    return table_text(open_repeats("overview", a, b), "severity finding");
}

static void a_measure_is_the_median_between_its_ends(void **state) {
    (void)state;
    assert_string_equal(row_of("counters", "value,value_low,value_high,repeats",
                               "name=total_compiled_bridges", usual(), NULL),
                        "9,8,12,5");
    assert_string_equal(row_of("jit-loops", "iterations,iterations_low,iterations_high",
                               "function=f", usual(), NULL),
                        "980,900,1000");
}

static void a_repeat_without_the_row_counts_as_none(void **state) {
    (void)state;
    const char *side = SIDE("a", {1, 0, 5}, {1, 4, 5}, {1, 7, 5}, {1, 0, 5});
    assert_string_equal(
        row_of("jit-aborts", "count,count_low,count_high,repeats", "function=f", side, NULL),
        "2,0,7,2");
}

static void a_median_can_lie_between_two_counts(void **state) {
    (void)state;
    Table *table = open_repeats("counters", SIDE("a", {1034, 0, 5}, {1035, 0, 5}), NULL);
    Buffer text = {0};
    table_add_readable(table, only_row(table, "name=total_compiled_bridges"),
                       table_column(table, "value"), &text);
    assert_string_equal(arena_keep(test_arena(), &text).data, "1,034.5");
}

static void only_ranges_that_lie_apart_are_a_change(void **state) {
    (void)state;
    const char *touching =
        SIDE("b", {12, 0, 900}, {13, 0, 900}, {14, 0, 900}, {15, 0, 900}, {30, 1, 900});
    const char *apart = SIDE("c", {3, 0, 900}, {3, 0, 900}, {4, 0, 900}, {4, 0, 900}, {5, 0, 900});
    const char *columns = "value_a_high,value_b_low,change",
               *filter = "name=total_compiled_bridges";
    assert_string_equal(row_of("counters", columns, filter, usual(), touching), "12,12,same");
    assert_string_equal(row_of("counters", columns, filter, usual(), apart), "12,3,changed");
    assert_string_equal(row_of("jit-aborts", "change", "function=f", usual(), apart), "removed");
    assert_string_equal(row_of("jit-aborts", "change", "function=f", touching, apart), "same");
    assert_int_equal(count_rows(open_repeats("overview", usual(), touching), "change!=same"), 0);
    assert_contains(findings_of(usual(), apart), "Total bridges: 9 (8–12) to 4 (3–5)");
}

static void ranges_that_just_miss_are_put_down_to_chance(void **state) {
    (void)state;
    const char *close =
        SIDE("b", {9, 2, 1001}, {9, 2, 1020}, {9, 2, 1050}, {9, 2, 1060}, {9, 2, 1090});
    assert_string_equal(row_of("jit-loops", "change", "function=f", usual(), close), "changed");
    assert_contains(row_of("overview", "change,finding", "topic=jit-loops", usual(), close),
                    "same,Within the noise: of 2 loops, 1 differs");
}

static void a_finding_appears_once_with_its_repeats(void **state) {
    (void)state;
    assert_string_equal(row_of("overview", "finding", "finding~borts", usual(), NULL),
                        "f: 7 aborts (vable_escape), as a call touched the running frame in f "
                        "(app.py:2) (in 2 of 5 repeats)");
}

static const char *aborting(void) {
    return SIDE("aborting", {9, 40, 0}, {9, 41, 0}, {9, 42, 0}, {9, 43, 0}, {9, 50, 0});
}

static void a_loop_that_now_compiles_leads(void **state) {
    (void)state;
    assert_contains(findings_of(aborting(), usual()),
                    "good,f now compiles: aborts for vable_escape, 42 (40–50) to 3 (1–8)");
    assert_contains(findings_of(usual(), aborting()), "problem,f no longer compiles");
}

static void a_first_compilation_is_not_worse(void **state) {
    (void)state;
    Table *table = open_comparison("jit-loops", load_text(log_of((Figures){1, 9, 0})),
                                   load_text(log_of((Figures){1, 0, 900})));
    assert_int_equal(
        table_style(table, only_row(table, "function=f"), table_column(table, "compilations_delta"))
            .tone,
        TONE_GOOD);
}

static void too_few_repeats_are_named(void **state) {
    (void)state;
    const char *findings =
        findings_of(SIDE("a", {20, 0, 5}, {21, 0, 5}), SIDE("b", {23, 0, 5}, {24, 0, 5}));
    assert_contains(findings, "2 against 2 repeats are too few");
    assert_lacks(findings, "Total bridges");
}

static const char *single_runs(Figures a, Figures b) {
    return table_text(open_comparison("overview", load_text(log_of(a)), load_text(log_of(b))),
                      "finding");
}

static void single_runs_headline_only_large_changes(void **state) {
    (void)state;
    const char *small = single_runs((Figures){100, 8, 900}, (Figures){130, 14, 950});
    assert_lacks(small, " to ");
    assert_contains(small, "--repeats");
    assert_contains(single_runs((Figures){100, 0, 900}, (Figures){20, 0, 900}),
                    "Total bridges: 100 to 20 (-80.0%)");
}

static int gate(const char *a, const char *b) {
    return RUN("--repeats", a, "--vs", b, "--report", "counters", "--fail-if",
               "name~^abort change=changed value_delta>10")
        .status;
}

static void the_manuals_gate_bears_noise(void **state) {
    (void)state;
    assert_int_equal(
        gate(usual(), SIDE("b", {9, 8, 5}, {9, 20, 5}, {9, 21, 5}, {9, 22, 5}, {9, 9, 5})), 0);
    assert_int_equal(gate(usual(), aborting()), 1);
    assert_int_equal(gate(aborting(), usual()), 0);
}

static void the_browser_marks_abnormal_counters(void **state) {
    (void)state;
    Table *table = open_query(&(Query){.view = &counters_view,
                                       .sides = {{.study = load_path(usual())}},
                                       .side_count = 1,
                                       .browsing = true},
                              NULL);
    Buffer line = {0};
    Row row = only_row(table, "name=abort.vable_escape");
    table_add_readable(table, table_parent(table, row), table->label_column, &line);
    for (size_t column = table->label_column; column < table->label_column + 7; column++) {
        buffer_add_char(&line, '|');
        table_add_readable(table, row, column, &line);
    }
    assert_string_equal(arena_keep(test_arena(), &line).data,
                        "Aborts|Aborts: frame escaped ✗|2|7|3|8|1|▃▆▃▇▂");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_measure_is_the_median_between_its_ends),
        TEST(a_repeat_without_the_row_counts_as_none),
        TEST(a_median_can_lie_between_two_counts),
        TEST(only_ranges_that_lie_apart_are_a_change),
        TEST(ranges_that_just_miss_are_put_down_to_chance),
        TEST(a_finding_appears_once_with_its_repeats),
        TEST(a_loop_that_now_compiles_leads),
        TEST(a_first_compilation_is_not_worse),
        TEST(too_few_repeats_are_named),
        TEST(single_runs_headline_only_large_changes),
        TEST(the_manuals_gate_bears_noise),
        TEST(the_browser_marks_abnormal_counters),
    };
    return RUN_TESTS(tests);
}
