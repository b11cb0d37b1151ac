#include "tests/support/support.h"

typedef struct {
    const char *kind, *name, *function;
    unsigned line;
    const char *pass, *words; /* the vectorizer and nothing, if NULL */
} Said;

#define LOOPS(...) loops_of((const Said[]){__VA_ARGS__, {0}})

static const char *loops_of(const Said *records) {
    const char *yaml = "";
    for (const Said *said = records; said->kind; said++)
        yaml = test_printf("%s--- !%s\nPass: '%s'\nName: %s\n"
                           "DebugLoc: { File: a.c, Line: %u, Column: 3 }\nFunction: %s\n"
                           "Args:\n  - String: '%s'\n...\n",
                           yaml, said->kind, said->pass ? said->pass : "loop-vectorize", said->name,
                           said->line, said->function, said->words ? said->words : "");
    return table_text(open_view("vectorization", load_string(yaml), NULL),
                      "symbol line verdict reasons");
}

static void reasons_belong_to_the_verdict_that_follows(void **state) {
    (void)state;
    assert_string_equal(LOOPS({"Analysis", "Call", "f", 9}, {"AnalysisFPCommute", "Order", "f", 3},
                              {"Missed", "MissedDetails", "f", 8},
                              {"Passed", "Interleaved", "f", 20}),
                        "f,8,missed,Call, Order\nf,20,interleaved,null\n");
}

static void a_loop_can_fail_at_home_and_succeed_where_it_is_inlined(void **state) {
    (void)state;
    assert_string_equal(LOOPS({"Missed", "MissedDetails", "f", 8}, {"Passed", "Vectorized", "g", 8},
                              {"Passed", "Vectorized", "g", 8}),
                        "f,8,missed,null\ng,8,vectorized,null\n");
}

static void a_final_reason_is_a_verdict_unless_one_follows_for_its_place(void **state) {
    (void)state;
    assert_string_equal(LOOPS({"Analysis", "TooManyMemoryRuntimeChecks", "f", 2},
                              {"Analysis", "TooManyMemoryRuntimeChecks", "f", 5},
                              {"Missed", "MissedDetails", "f", 5},
                              {"Passed", "Vectorized", "f", 9}),
                        "f,2,missed,TooManyMemoryRuntimeChecks\n"
                        "f,5,missed,TooManyMemoryRuntimeChecks\nf,9,vectorized,null\n");
}

static void reasons_left_at_the_end_of_a_function_are_a_miss(void **state) {
    (void)state;
    assert_string_equal(LOOPS({"Analysis", "Call", "f", 2}, {"Passed", "Vectorized", "g", 9}),
                        "f,2,missed,Call\ng,9,vectorized,null\n");
}

static void only_the_vectorizer_gives_reasons_under_the_empty_pass(void **state) {
    (void)state;
    assert_string_equal(LOOPS({"Analysis", "Other", "f", 2, "", "loop not distributed: no"},
                              {"Analysis", "Hoist", "f", 2, "licm"},
                              {"Analysis", "Call", "f", 3, ""},
                              {"Missed", "MissedDetails", "f", 2}),
                        "f,2,missed,Call\n");
}

static void a_second_look_at_a_vectorized_loop_is_no_miss(void **state) {
    (void)state;
    assert_string_equal(LOOPS({"Passed", "Vectorized", "f", 2}, {"Analysis", "AllDisabled", "f", 2},
                              {"Analysis", "AllDisabled", "f", 7}),
                        "f,2,vectorized,null\nf,7,missed,AllDisabled\n");
}

static Study *load_producer(const char *name) {
    return load_path(fixture(test_printf("producers/%s", name)));
}

static void gcc_gives_one_row_for_a_loop_and_its_epilogue(void **state) {
    (void)state;
    Study *study = load_producer("gcc-O3.json.gz");
    assert_int_equal(count_rows(open_view("remarks", study, NULL), "symbol=fill name~^loop.vec"),
                     2);
    assert_string_equal(table_text(open_view("vectorization", study, NULL),
                                   "symbol line column verdict width reasons"),
                        "fill,14,23,vectorized,null,null\n"
                        "chase,19,23,missed,null,possible alias involving gather/scatter\n"
                        "grid,24,23,missed,null,complicated access pattern\n"
                        "grid,24,51,vectorized,null,null\n");
}

static void gccs_reason_is_that_of_its_first_try(void **state) {
    (void)state;
    assert_value(open_view("vectorization", load_producer("gcc-O2.json.gz"), NULL), "symbol=fill",
                 "reasons", "some scalar iterations would need to be peeled");
}

static void clang_and_gcc_pair_by_function_and_line_and_innermost_loop(void **state) {
    (void)state;
    Table *table = open_comparison("vectorization", load_producer("clang22.opt.bitstream"),
                                   load_producer("gcc-O3.json.gz"));
    assert_string_equal(table_text(table, "symbol column verdict_a verdict_b"),
                        "fill,23,vectorized,vectorized\nchase,23,missed,missed\n"
                        "grid,23,null,missed\ngrid,51,vectorized,vectorized\n");
}

static void a_clone_made_by_gcc_pairs_with_its_original(void **state) {
    (void)state;
    Table *table = open_comparison("vectorization", load_producer("shapes-clang.opt.bitstream"),
                                   load_producer("shapes-gcc.json.gz"));
    assert_string_equal(table_text(table, "symbol verdict_a verdict_b"),
                        "_ZN6shapesL5shiftEPiii.constprop.0,vectorized,vectorized\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(reasons_belong_to_the_verdict_that_follows),
        TEST(a_loop_can_fail_at_home_and_succeed_where_it_is_inlined),
        TEST(a_final_reason_is_a_verdict_unless_one_follows_for_its_place),
        TEST(reasons_left_at_the_end_of_a_function_are_a_miss),
        TEST(only_the_vectorizer_gives_reasons_under_the_empty_pass),
        TEST(a_second_look_at_a_vectorized_loop_is_no_miss),
        TEST(gcc_gives_one_row_for_a_loop_and_its_epilogue),
        TEST(gccs_reason_is_that_of_its_first_try),
        TEST(clang_and_gcc_pair_by_function_and_line_and_innermost_loop),
        TEST(a_clone_made_by_gcc_pairs_with_its_original),
    };
    return RUN_TESTS(tests);
}
