/* What real compilers decided, where their records are easily misread. */
#include "tests/support/cases.h"

static void a_comment_belongs_to_the_verdict_before_it(void **state) {
    (void)state;
    assert_string_equal(case_text("mixed-precision", "vectorization", "line verdict reasons"),
                        "2,vectorized,VectorMixedPrecision\n6,vectorized,VectorMixedPrecision\n8,"
                        "missed,UnsafeDep\n");
}

static void an_early_exit_that_gets_no_verdict_is_a_miss(void **state) {
    (void)state;
    assert_string_equal(case_text("early-exit", "vectorization", "line verdict reasons"),
                        "4,missed,UncountableEarlyExitUnsupported\n6,vectorized,null\n");
}

static void a_scalable_width_is_another_width(void **state) {
    (void)state;
    Table *table = open_comparison("vectorization", load_case("scalable/neon.opt.yaml.gz"),
                                   load_case("scalable/sve.opt.yaml.gz"));
    assert_string_equal(table_text(table, "change width_a width_b scalable_a scalable_b"),
                        "changed,4,4,false,true\n");
}

static void the_spills_of_two_allocators_add_up(void **state) {
    (void)state;
    assert_string_equal(case_text("riscv-spills", "functions", "symbol spills reloads"),
                        "f,13,13\n");
}

static void a_finding_says_how_many_copies_were_vectorized(void **state) {
    (void)state;
    assert_contains(case_text("unrolled", "overview", "finding"),
                    "Only 2 of the loop's 4 copies are vectorized");
}

static void a_silent_vectorizer_is_explained(void **state) {
    (void)state;
    assert_contains(
        open_view("vectorization", load_case("no-vectorizer/thinlto"), NULL)->caveat.data,
        "ThinLTO");
    assert_contains(RUN("--report", "vectorization", fixture("remarks/no-vectorizer/rust")).err,
                    "-Ccodegen-units=1");
    assert_null(open_view("vectorization", load_case("unrolled"), NULL)->caveat.data);
}

static void one_file_that_falls_silent_is_told_of(void **state) {
    (void)state;
    Study *fast = load_case("gcc-levels/O3"), *slow = load_case("gcc-levels/O1");
    assert_value(open_comparison("vectorization", fast, slow),
                 "verdict_a=vectorized verdict_b=missed", "reasons_b", "NoVerdict");
    assert_value(open_comparison("overview", fast, slow), "severity=problem", "where", "a.c:3");
    assert_null(open_comparison("vectorization", slow, fast)->caveat.data);
    /* This build has no records of b.c, whose source is still there. */
    assert_contains(open_comparison("vectorization", fast, load_case("gcc-levels/O2"))->caveat.data,
                    "B has its source, but no records of that file");
}

static void a_function_that_moved_leaves_no_silent_file(void **state) {
    (void)state;
    Text loop = TEXT("--- !Passed\nPass: loop-vectorize\nName: Vectorized\nDebugLoc: { File: a.c, "
                     "Line: 2, Column: 3 }\nFunction: f\n...\n");
    Text other = TEXT("--- !Passed\nPass: licm\nName: Hoisted\nFunction: g\n...\n");
    scratch_file("old/thin.1.yaml", loop);
    scratch_file("old/thin.2.yaml", other);
    scratch_file("new/thin.1.yaml", other);
    scratch_file("new/thin.2.yaml", loop);
    Table *table =
        open_comparison("vectorization", load_path(test_printf("%s/old", scratch_folder())),
                        load_path(test_printf("%s/new", scratch_folder())));
    assert_string_equal(table_text(table, "change"), "same\n");
    assert_null(table->caveat.data);
}

static Study *function_of_size(const char *name, unsigned instructions) {
    return load_string(test_printf("--- !Analysis\nPass: asm-printer\nName: InstructionCount\n"
                                   "Function: %s\nArgs:\n  - NumInstructions: '%u'\n...\n",
                                   name, instructions));
}

static void a_function_that_came_or_went_is_neither_good_nor_bad(void **state) {
    (void)state;
    Study *before = function_of_size("f", 50);
    Table *table = open_comparison("overview", before, function_of_size("g", 80));
    assert_value(table, "finding~'new function'", "severity", "note");
    assert_value(table, "finding~'function is gone'", "severity", "note");
    table = open_comparison("overview", before, function_of_size("f", 80));
    assert_value(table, "finding~^Instructions", "severity", "problem");
}

static void gccs_reason_is_the_cause_of_its_first_try(void **state) {
    (void)state;
    Table *table = open_view("vectorization", load_case("gcc-reasons"), NULL);
    assert_int_equal(count_rows(table, "symbol=find reasons~early.exit"), 1);
    assert_value(table, "symbol=divide", "reasons", "op not supported by target");
    assert_value(table, "symbol=sine", "reasons", "function is not vectorizable");
    assert_value(table, "symbol=walk", "reasons", "Unknown def-use cycle pattern");
}

static void the_inner_loop_of_a_vectorized_outer_loop_is_no_miss(void **state) {
    (void)state;
    assert_string_equal(case_text("gcc-outer-loop", "vectorization", "line verdict"),
                        "2,vectorized\n");
}

static void gcc_16_tells_the_width(void **state) {
    (void)state;
    assert_string_equal(case_text("gcc-width/avx512", "vectorization", "width"), "16\n");
    assert_string_equal(case_text("gcc-width/sse", "vectorization", "width"), "4\n");
}

static void a_call_has_gccs_last_word(void **state) {
    (void)state;
    assert_value(open_view("inlining", load_case("gcc-inlining/early"), NULL), "callee=once",
                 "verdict", "inlined");
    assert_string_equal(case_text("gcc-pic/new", "inlining", "callee verdict"), "bound,missed\n");
    assert_string_equal(case_text("gcc-inlining/lto-none", "inlining", "function callee verdict"),
                        "main,helper,inlined\n");
}

static void gccs_whole_program_step_is_said_to_be_silent(void **state) {
    (void)state;
    Table *table = open_view("inlining", load_case("gcc-inlining/lto"), NULL);
    assert_contains(table->caveat.data, "whole-program step");
    assert_string_equal(table_text(table, "function callee verdict"), "main,helper,inlined\n");
}

static void keyed_arguments_are_told_apart(void **state) {
    (void)state;
    assert_string_equal(
        case_text("mlir", "remarks", "message"),
        "loop left untiled; Reason: extent is dynamic; Suggestion: pad the operand; extent: 7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_comment_belongs_to_the_verdict_before_it),
        TEST(an_early_exit_that_gets_no_verdict_is_a_miss),
        TEST(a_scalable_width_is_another_width),
        TEST(the_spills_of_two_allocators_add_up),
        TEST(a_finding_says_how_many_copies_were_vectorized),
        TEST(a_silent_vectorizer_is_explained),
        TEST(one_file_that_falls_silent_is_told_of),
        TEST(a_function_that_moved_leaves_no_silent_file),
        TEST(a_function_that_came_or_went_is_neither_good_nor_bad),
        TEST(gccs_reason_is_the_cause_of_its_first_try),
        TEST(the_inner_loop_of_a_vectorized_outer_loop_is_no_miss),
        TEST(gcc_16_tells_the_width),
        TEST(a_call_has_gccs_last_word),
        TEST(gccs_whole_program_step_is_said_to_be_silent),
        TEST(keyed_arguments_are_told_apart),
    };
    return RUN_TESTS(tests);
}
