#include "remarks/analysis/loop_text.h"
#include "tests/support/cases.h"

static const char *advice_of(const char *name) {
    Table *table = open_view("overview", load_case(name), NULL);
    return value_at(table, only_row(table, "finding~vectorized"), "advice");
}

/* For a loop at the start of the second line, which LLVM refused for this reason. */
static const char *advice_on(const char *file, const char *source, const char *reason) {
    scratch_file(file, text_of(source));
    const char *yaml = test_printf("--- !Analysis\nPass: loop-vectorize\nName: %s\nDebugLoc: { "
                                   "File: %s, Line: 2, Column: 1 }\nFunction: f\n...\n",
                                   reason, file);
    Table *table =
        open_view("overview", load_path(scratch_file("a.opt.yaml", text_of(yaml))), NULL);
    return value_at(table, only_row(table, "finding~vectorized"), "advice");
}

/* The statements stand in a function, unless they are Rust's. */
static const char *loop_around(const char *source, uint32_t line, uint32_t column) {
    bool is_rust = text_starts(text_of(source), "fn ");
    Text lines[8], rest = text_of(is_rust ? source : test_printf("void f() {\n%s\n}", source));
    SourceFile file = {.path = "a", .name = text_of(is_rust ? "a.rs" : "a.c"), .lines = lines};
    while (rest.length)
        lines[file.line_count++] = text_take_field(&rest, "\n");
    CodeOutline outline;
    code_outline_make(&outline, &file);
    LoopText loop;
    const char *found = loop_text_find(&loop, &outline, line + !is_rust, column)
                            ? test_printf("%.*s", TEXT_ARGS(loop.whole))
                            : "none";
    buffer_free(&loop.code);
    code_outline_free(&outline);
    return found;
}

static void one_message_of_gccs_has_the_remedy_that_the_loop_needs(void **state) {
    (void)state;
    assert_contains(advice_of("gcc-select/gcc12.c.opt-record.json.gz"), "-fno-trapping-math");
    assert_contains(advice_of("gcc-select/gcc16.c.opt-record.json.gz"), "-fno-trapping-math");
    assert_contains(advice_of("gcc-sqrt"), "-fno-math-errno");
    assert_lacks(advice_of("gcc-sqrt"), "trapping");
}

static void an_interposable_callee_is_not_helped_by_lto(void **state) {
    (void)state;
    const char *advice = table_text(
        open_comparison("overview", load_case("gcc-pic/old"), load_case("gcc-pic/new")), "advice");
    assert_contains(advice, "-fno-semantic-interposition");
    assert_lacks(advice, "-flto");
}

static void a_sum_that_gcc_adds_in_order_needs_more_than_another_cost_model(void **state) {
    (void)state;
    assert_contains(advice_of("gcc-levels/O2"), "-O3 -fassociative-math");
    Table *table = open_view("vectorization", load_case("gcc-levels/O3"), NULL);
    for (Row row = 0; row < table->row_count; row++) {
        Detail detail = table_describe(table, row);
        bool is_advised = false;
        ARRAY_EACH(paragraph, detail.paragraphs)
            is_advised |= text_contains(paragraph->text, "-fassociative-math");
        assert_int_equal(is_advised, row == only_row(table, "symbol=sum"));
        detail_free(&detail);
    }
}

static void cold_code_is_not_told_to_raise_its_level(void **state) {
    (void)state;
    const char *advice = case_text("cold-loops", "overview", "advice");
    assert_contains(case_text("cold-loops", "overview", "finding"), "Not vectorized in rare");
    assert_lacks(advice, "-O2");
    assert_lacks(advice, "pragma");
}

static void one_loop_of_the_source_is_one_finding(void **state) {
    (void)state;
    Table *table = open_view("overview", load_case("one-loop-five-times"), NULL);
    Row copy = only_row(table, "where=a.c:3");
    assert_contains(value_at(table, copy, "finding"), "in f1 and 4 more functions");
    assert_string_equal(value_at(table, copy, "advice"), "null");
    assert_value(table, "finding~dot", "where", "a.c:7");
}

static void a_dependence_says_more_than_its_symptom(void **state) {
    (void)state;
    assert_contains(advice_of("unrolled"), "depends on memory");
}

static void a_search_has_the_same_advice_in_both_clangs(void **state) {
    (void)state;
    assert_contains(advice_of("search-loop/clang-22.opt.yaml.gz"), "64 elements at a time");
    assert_contains(advice_of("search-loop/clang-23.opt.yaml.gz"), "64 elements at a time");
}

static void rust_gets_its_own_remedies(void **state) {
    (void)state;
    const char *advice = case_text("rust-loops", "overview", "advice");
    assert_contains(advice, "chunks_exact");
    assert_lacks(advice, "pragma");
    assert_contains(advice_on("a.rs", "fn f() {\nfor i in 0..n { s += a[i]; }\n}",
                              "RecurrencesInEarlyExitLoop"),
                    "bounds check");
}

static void without_evidence_there_is_no_advice(void **state) {
    (void)state;
    const char *reason = "NonReductionValueUsedOutsideLoop";
    assert_contains(
        advice_on("a.c", "void f(float m) {\nfor (;;) if (a[i] > m) m = a[i]; }", reason),
        "-ffast-math");
    assert_string_equal(
        advice_on("a.c", "void f(short m) {\nfor (;;) if (a[i] > m) m = a[i]; }", reason), "null");
    assert_string_equal(advice_on("a.c", "", reason), "null");
    assert_string_equal(advice_on("a.c", "void f() {\nfor (;;) { a; b; c; if (d) break; } }",
                                  "PotentiallyFaultingLoadsNotSupported"),
                        "null");
    assert_string_equal(advice_on("a.zig", "", "CantReorderFPOps"), "null");
}

static void a_remedy_needs_a_loop_that_it_can_help(void **state) {
    (void)state;
    static const char search[] = "PotentiallyFaultingLoadsNotSupported";
    static const struct {
        const char *file, *reason, *advice, *helped, *look_alike;
    } cases[] = {
        {"a.c", "CantIdentifyArrayBounds", "address", "for (;;) p->bins[i]++;",
         "for (;;) bins[data[i]]++;"},
        {"a.c", "UnsafeDep", "their own", "for (;;) { a[i] += a[i - 1]; b[i] /= 3; }",
         "for (;;) a[i] += a[i - 1];"},
        {"a.c", "UnsafeDep", "their own", "for (;;) { a[i] += a[i - 1]; b[i] /= 3; }",
         "for (;;) { a[b[i]]++; c[i] = 0; }"},
        {"a.c", "CantReorderFPOps", "pragma", "for (i = 0;;) s += m[j][i];",
         "for (i = 0;;) s += m[i][j];"},
        {"a.c", "CantReorderFPOps", "pragma", "for (i = 0;;) s += m[j * n + i] * i;",
         "for (i = 0;;) s += m[i * n + j];"},
        {"a.c", search, "64 elements", "for (;;) if (s[i] == x) return i;",
         "for (;;) if (table[s[i]]) return i;"},
        {"a.rs", search, "chunks(64)", "for v in s { if *v == x { return; } }",
         "for v in s { if TABLE[*v as usize] > 0 { return; } }"},
        {"a.cc", "CantVectorizeLibcall", "resize()", "for (;;) v.push_back(i);",
         "for (;;) ring.push(i);"},
        {"a.cc", "CantVectorizeLibcall", "resize()", "for (;;) v.emplace_back(i);",
         "for (;;) if (i % 3) v.push_back(i);"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *file = cases[i].file, *reason = cases[i].reason;
        const char *start = text_ends(text_of(file), ".rs") ? "fn" : "void";
        assert_contains(
            advice_on(file, test_printf("%s f() {\n%s\n}", start, cases[i].helped), reason),
            cases[i].advice);
        assert_string_equal(
            advice_on(file, test_printf("%s f() {\n%s\n}", start, cases[i].look_alike), reason),
            "null");
    }
}

/* It was compiled with -O3 -fno-trapping-math, and its sqrt lies in an inlined function. */
static void the_first_version_of_kept_flags_is_read(void **state) {
    (void)state;
    Table *table = open_view("overview", load_path(fixture("kept/flags1")), NULL);
    const char *advice = value_at(table, only_row(table, "finding~vectorized"), "advice");
    assert_contains(advice, "Compile with -fno-math-errno, so");
    assert_lacks(advice, "trapping");
}

static void a_loop_is_found_by_its_brackets(void **state) {
    (void)state;
    assert_string_equal(loop_around("for (;;) {\n  for (i;j;k) a(\"}\"); // for\n}", 2, 15),
                        "for (i;j;k) a();");
    assert_string_equal(loop_around("do {\n x;\n} while (y);\nz;", 3, 10),
                        "do {\n x;\n} while (y);");
    assert_string_equal(loop_around("while (x) if (a) b; else c; d;", 1, 1),
                        "while (x) if (a) b; else c;");
    assert_string_equal(loop_around("for (;;) a;\nb;", 2, 1), "none");
    assert_string_equal(loop_around("for (;;) {\nEACH(x) { y; }\n}", 2, 1), "none");
    assert_string_equal(loop_around("fn f<'a>(v: &'a [u8]) {\nfor x in v { g(x) }\n}", 1, 0),
                        "for x in v { g(x) }");
}

static void a_small_frame_gets_no_advice(void **state) {
    (void)state;
    static const char *const sizes[] = {"8", "8192"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Study *study = load_string(
            test_printf("--- !Analysis\nPass: prologepilog\nName: StackSize\nFunction: f\n"
                        "DebugLoc: { File: a.c, Line: 1, Column: 0 }\n"
                        "Args:\n  - NumStackBytes: '%s'\n...\n",
                        sizes[i]));
        Detail detail = table_describe(open_view("remarks", study, NULL), 0);
        assert_int_equal(text_starts(ARRAY_LAST(detail.paragraphs).text, "Try: "), i);
        detail_free(&detail);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_small_frame_gets_no_advice),
        TEST(one_message_of_gccs_has_the_remedy_that_the_loop_needs),
        TEST(an_interposable_callee_is_not_helped_by_lto),
        TEST(a_sum_that_gcc_adds_in_order_needs_more_than_another_cost_model),
        TEST(cold_code_is_not_told_to_raise_its_level),
        TEST(one_loop_of_the_source_is_one_finding),
        TEST(a_dependence_says_more_than_its_symptom),
        TEST(a_search_has_the_same_advice_in_both_clangs),
        TEST(rust_gets_its_own_remedies),
        TEST(without_evidence_there_is_no_advice),
        TEST(a_remedy_needs_a_loop_that_it_can_help),
        TEST(the_first_version_of_kept_flags_is_read),
        TEST(a_loop_is_found_by_its_brackets),
    };
    return RUN_TESTS(tests);
}
