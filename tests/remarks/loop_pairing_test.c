#include "tests/support/cases.h"

#define LOST "verdict_a=vectorized verdict_b=missed"

static void add_loop_in(Buffer *yaml, const char *file, const char *function, unsigned line,
                        bool is_vectorized) {
    buffer_printf(yaml,
                  "--- !%s\nPass: loop-vectorize\nName: %s\nDebugLoc: { File: %s, Line: %u, "
                  "Column: 3 }\nFunction: %s\n...\n",
                  is_vectorized ? "Passed" : "Missed",
                  is_vectorized ? "Vectorized" : "MissedDetails", file, line, function);
}

static void add_loop(Buffer *yaml, const char *function, unsigned line, bool is_vectorized) {
    add_loop_in(yaml, "a.c", function, line, is_vectorized);
}

/* A loop on each line from `first`: v is vectorized, m is missed, and a space is no loop. */
static Study *loops(const char *function, unsigned first, const char *verdicts) {
    Buffer yaml = {0};
    for (unsigned i = 0; verdicts[i]; i++)
        if (verdicts[i] != ' ')
            add_loop(&yaml, function, first + i, verdicts[i] == 'v');
    return load_text(arena_keep(test_arena(), &yaml));
}

static const char *overview_of(Study *a, Study *b) {
    return table_text(open_comparison("overview", a, b), "finding");
}

static void loops_pair_in_a_function_of_any_size(void **state) {
    (void)state;
    enum { COUNT = 3000, LOST_AT = 1234 };
    char before[COUNT + 1] = {0}, after[COUNT + 2] = {'m'};
    Chance chance = {1};
    for (size_t i = 0; i < COUNT; i++)
        before[i] = after[i + 1] = i == LOST_AT || chance_below(&chance, 2) ? 'v' : 'm';
    after[LOST_AT + 1] = 'm';
    Table *table = open_comparison("vectorization", loops("f", 10, before), loops("f", 17, after));
    assert_int_equal(count_rows(table, "change=same"), COUNT - 1);
    assert_value(table, LOST, "line_a", "1244");
    assert_value(table, "change=added", "line_b", "17");
}

static void other_parameters_do_not_hide_a_loss(void **state) {
    (void)state;
    Study *a = load_case("new-signature/old"), *b = load_case("new-signature/new");
    assert_string_equal(
        table_text(open_comparison("vectorization", a, b), "change verdict_a verdict_b"),
        "changed,vectorized,missed\n");
}

static void a_guess_is_a_warning_and_no_loss(void **state) {
    (void)state;
    Study *a = loops("old_name", 5, "v m"), *b = loops("new_name", 5, "m m");
    Table *table = open_comparison("vectorization", a, b);
    assert_int_equal(count_rows(table, LOST), 0);
    assert_contains(table->caveat.data,
                    "at a.c:5 still is: B has a missed loop that may be the same");
    assert_value(open_comparison("overview", a, b), "finding~'may no longer be'", "severity",
                 "note");
    assert_contains(overview_of(a, loops("old_name", 9, "m m")),
                    "No longer vectorized in old_name\n");
}

static void a_function_that_both_have_keeps_its_loops(void **state) {
    (void)state;
    Buffer a = {0}, b = {0};
    add_loop(&a, "f", 5, true);
    add_loop(&a, "f", 6, true);
    add_loop(&b, "f", 5, true);
    add_loop(&b, "g", 6, false);
    Table *table = open_comparison("vectorization", load_text(arena_keep(test_arena(), &a)),
                                   load_text(arena_keep(test_arena(), &b)));
    assert_int_equal(count_rows(table, LOST), 0);
}

/* A loop in `file`, beside an unchanged one in `shared`. It is a log if there is no function. */
static Study *build_with(const char *shared, const char *file, const char *function, unsigned line,
                         bool is_vectorized) {
    if (!function)
        return load_string(test_printf(
            "%s:2:3: remark: loop not vectorized [-Rpass-missed=loop-vectorize]\n"
            "%s:%u:3: remark: %s=loop-vectorize]\n",
            shared, file, line,
            is_vectorized ? "vectorized loop (vectorization width: 4, interleaved count: 2) [-Rpass"
                          : "loop not vectorized [-Rpass-missed"));
    Buffer yaml = {0};
    add_loop_in(&yaml, shared, "kept", 2, false);
    add_loop_in(&yaml, file, function, line, is_vectorized);
    return load_text(arena_keep(test_arena(), &yaml));
}

static void a_new_file_does_not_inherit_a_deleted_files_loops(void **state) {
    (void)state;
    static const struct {
        const char *shared, *before, *after;
        unsigned line;
        size_t lost;
    } cases[] = {
        {"main.c", "scale", "length", 7, 0},  {"main.c", NULL, NULL, 7, 0},
        {"main.c", "scale", "scale", 7, 1},   {"main.c", NULL, NULL, 4, 0},
        {"bench.h", "scale", "length", 7, 0}, {"bench.h", NULL, NULL, 7, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Study *a = build_with(cases[i].shared, "old.c", cases[i].before, 4, true);
        Study *b = build_with(cases[i].shared, "new.c", cases[i].after, cases[i].line, false);
        assert_int_equal(count_rows(open_comparison("vectorization", a, b), LOST), cases[i].lost);
        assert_int_equal(count_rows(open_comparison("vectorization", b, a), "change=changed"),
                         cases[i].lost);
    }
}

static void renumbered_lambdas_are_no_change(void **state) {
    (void)state;
    Study *a = load_case("new-lambda/old"), *b = load_case("new-lambda/new");
    assert_string_equal(table_text(open_comparison("vectorization", a, b), "change"),
                        "same\nsame\n");
    assert_lacks(overview_of(a, b), "vectorized");
}

static void copies_pair_by_verdict_across_compilers(void **state) {
    (void)state;
    Table *table = open_comparison("vectorization", load_case("two-copies/clang"),
                                   load_case("two-copies/gcc"));
    assert_string_equal(table_text(table, "change"), "same\nsame\n");
}

static void losing_one_of_two_copies_is_a_loss(void **state) {
    (void)state;
    Buffer a = {0}, b = {0};
    for (size_t copy = 0; copy < 2; copy++) {
        add_loop(&a, "f", 5, true);
        add_loop(&b, "f", 5, copy == 0);
    }
    Table *table = open_comparison("vectorization", load_text(arena_keep(test_arena(), &a)),
                                   load_text(arena_keep(test_arena(), &b)));
    assert_int_equal(count_rows(table, LOST), 1);
}

static void two_compilers_are_compared_by_outcomes_alone(void **state) {
    (void)state;
    const char *found = overview_of(load_case("gcc-width/sse"), load_case("two-copies/clang"));
    assert_lacks(found, "remarks are");
    assert_lacks(found, "Remark by remark");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(loops_pair_in_a_function_of_any_size),
        TEST(other_parameters_do_not_hide_a_loss),
        TEST(a_guess_is_a_warning_and_no_loss),
        TEST(a_function_that_both_have_keeps_its_loops),
        TEST(a_new_file_does_not_inherit_a_deleted_files_loops),
        TEST(renumbered_lambdas_are_no_change),
        TEST(copies_pair_by_verdict_across_compilers),
        TEST(losing_one_of_two_copies_is_a_loss),
        TEST(two_compilers_are_compared_by_outcomes_alone),
    };
    return RUN_TESTS(tests);
}
