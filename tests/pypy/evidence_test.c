/* What the operations of traces show: callers, the causes of chains, and hidden costs. */
#include "pypy/analysis/jit_callers.h"
#include "pypy/sre_code.h"
#include "tests/support/jit_text.h"
#include "tests/support/support.h"

static Study *load_capture(const char *name) {
    return load_path(fixture(test_printf("pypy/%s.log.gz", name)));
}

static const char *detail_of(Table *table, const char *filter) {
    Detail detail = table_describe(table, only_row(table, filter));
    Buffer text = {0};
    ARRAY_EACH(paragraph, detail.paragraphs)
        buffer_printf(&text, "%.*s\n", TEXT_ARGS(paragraph->text));
    detail_free(&detail);
    return arena_keep(test_arena(), &text).data;
}

static void only_strings_that_keep_growing_or_shrinking_are_findings(void **state) {
    (void)state;
    Table *table = open_view("overview", load_capture("copies"), NULL);
    assert_int_equal(count_rows(table, "severity=problem"), 4);
    assert_int_equal(count_rows(table, "finding~More"), 0);
    assert_contains(value_at(table, only_row(table, "where~:9$ severity=problem"), "finding"),
                    "local copies a whole string to add to it");
    assert_contains(value_at(table, only_row(table, "where~:20$ severity=problem"), "advice"),
                    "join");
    assert_contains(value_at(table, only_row(table, "where~:27$ severity=problem"), "finding"),
                    "seldom copies");
    assert_contains(value_at(table, only_row(table, "where~:33$ severity=problem"), "advice"),
                    "keep an index");
}

static void a_chain_is_explained_by_what_its_guard_tests(void **state) {
    (void)state;
    static const struct {
        const char *function, *explanation;
    } chains[] = {
        {"by_function", "many different functions"},
        {"by_method", "each with its own method"},
        {"by_class", "many classes or attribute layouts"},
        {"by_construction", "many different classes are called"},
        {"by_regexp", "many different regexps"},
        {"by_type", "many built-in types"},
        {"by_container", "different kinds of items"},
        {"by_generator", "many different generators"},
        {"by_name", "many different attribute names"},
    };
    Table *table = open_view("jit-guards", load_capture("chains"), NULL);
    for (size_t i = 0; i < COUNT_OF(chains); i++)
        assert_contains(
            detail_of(table, test_printf("function=%s longest_chain>2", chains[i].function)),
            chains[i].explanation);
}

static void a_chain_lists_what_its_bridges_run(void **state) {
    (void)state;
    Table *table = open_view("jit-guards", load_capture("chains"), NULL);
    assert_contains(detail_of(table, "function=by_function longest_chain>4"),
                    " × seven (chains.py:10)");
    assert_contains(detail_of(table, "function=by_regexp longest_chain>4"), " × re /key6=/");
    assert_lacks(detail_of(table, "function=by_class longest_chain>4"), "Then runs");
}

static void a_built_in_loop_names_python_code(void **state) {
    (void)state;
    Table *table = open_view("jit-loops", load_capture("chains"), NULL);
    assert_value(table, "function=all", "caller", "<genexpr> (chains.py:44)");
    assert_contains(detail_of(table, "function=all"), " × built_ins (chains.py:44)");
    assert_value(table, "function~tuple.hash", "caller", "built_ins (chains.py:45)");
    assert_int_equal(table_place(table, only_row(table, "function~tuple.hash")).line, 45);
    assert_value(table, "function~key3", "caller", "by_regexp (chains.py:36)");
    assert_value(table, "function=by_type", "caller", "null");
}

#define CALL(name) "+1: call_n(ConstClass(" name "), p0, descr=<Callv 0 r EF=5>)\n"
#define BUSY_LOOP(operations, count)                                                               \
    LOOP(1, AT(f, 2, 0), LABEL(1) BYTECODE(0, AT(f, 3, 2)) operations JUMP(1))                     \
    COUNTS("entry 1:1\nTargetToken(1):" #count "\n")

static const char *findings_of(const char *log) {
    return table_text(open_view("overview", load_string(log), NULL), "where finding advice");
}

static void the_busiest_loop_has_its_calls_and_allocations_told(void **state) {
    (void)state;
    const char *findings = findings_of(BUSY_LOOP(CALL("ll_pop_zero__listPtr"), 900000));
    assert_contains(
        findings,
        "app.py:3,f ran the most compiled operations (100%), with 1.0 residual calls an iteration");
    assert_contains(findings, "collections.deque");
    assert_contains(findings_of(BUSY_LOOP(CALL("ll_kvi__GcStruct_listLlT"), 900000)),
                    "on this line, is list(dict),null");
    assert_contains(findings_of(BUSY_LOOP(CALL("replace_count__SomeString"), 900000)),
                    "on this line, is str.replace,null");
    assert_lacks(findings_of(BUSY_LOOP(CALL("novel_trampoline__v12___x"), 900000)), "novel");
    assert_contains(findings_of(BUSY_LOOP("+1: p1 = new(descr=<SizeDescr 8>)\n", 900000)),
                    "with 1.0 allocations an iteration");
    assert_lacks(findings_of(BUSY_LOOP(CALL("ll_pop_zero__listPtr"), 900)), "ran the most");
    assert_lacks(findings_of(BUSY_LOOP("+1: i2 = int_add(i1, 1)\n", 900000)), "ran the most");
}

static const char *pattern_of(const char *code) {
    Buffer pattern = {0};
    bool is_code = sre_code_add_pattern(&pattern, text_of(code));
    const char *kept = arena_keep(test_arena(), &pattern).data;
    return is_code ? kept : "no code";
}

static void a_regexps_code_reads_as_its_pattern(void **state) {
    (void)state;
    assert_string_equal(
        pattern_of(
            "[15, 4, 0, 3, 4294967295, 6, 2, 17, 35, 17, 33, 25, 5, 1, 4294967295, 2, 1, 6, 6, 1]"),
        "/\\A#!.+$/");
    assert_string_equal(
        pattern_of(
            "[15. 4. 0. 1. 4294967295. 25. 12. 1. 4294967295. 14. 7. 22. 9. 13. 17. 10. 0. 1. 1]"),
        "/[^\\S\\n]+/");
    assert_string_equal(pattern_of("[15, 4, 0, 3, 9, 17, 97, 17, 98, 17, 9..."), "/ab…/");
    assert_string_equal(pattern_of("[15, 4294967295, 0]"), "/…/");
    assert_string_equal(pattern_of("[fifteen]"), "no code");
}

#define CUT_CODE " [15, 4, 0, 3, 9, 17, 97, 17, 9..."
#define REGEXP(match, repeat)                                                                      \
    LOOP(repeat, "re RepeatOne at 7" CUT_CODE, "")                                                 \
    LOOP(match, "re Match" CUT_CODE, "+1: i1 = call_assembler_i(p0, descr=<Loop" #repeat ">)\n")

static void regexps_that_are_logged_alike_are_not_recompilations(void **state) {
    (void)state;
    assert_string_equal(
        table_text(open_view("jit-loops", load_string(REGEXP(2, 1) REGEXP(4, 3)), NULL),
                   "function compilations"),
        "re /a…/ (1),1\nre /a…/ (2),1\n");
}

#define TWICE(text) text text

static void aborts_before_any_line_are_told_in_plain_words(void **state) {
    (void)state;
    const char *findings = findings_of(TWICE(TWICE(TWICE(ABORT(ESCAPE, "")))));
    assert_contains(findings, "8 attempts aborted (vable_escape) before they reached a line");
    assert_lacks(findings, "unknown place");
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void a_cancelled_search_for_callers_is_not_kept(void **state) {
    (void)state;
    Buffer log = {0};
    buffer_repeat(&log, LOOP(1, "tuple.hash", BYTECODE(1, AT(f, 2, 0))), 300);
    Study *study = load_text(arena_keep(test_arena(), &log));
    assert_null(jit_callers(study, &(Cancel){.requested = always}));
    assert_string_equal(table_text(open_view("jit-loops", study, NULL), "caller"),
                        "f (app.py:2)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_strings_that_keep_growing_or_shrinking_are_findings),
        TEST(a_chain_is_explained_by_what_its_guard_tests),
        TEST(a_chain_lists_what_its_bridges_run),
        TEST(a_built_in_loop_names_python_code),
        TEST(the_busiest_loop_has_its_calls_and_allocations_told),
        TEST(a_regexps_code_reads_as_its_pattern),
        TEST(regexps_that_are_logged_alike_are_not_recompilations),
        TEST(aborts_before_any_line_are_told_in_plain_words),

        TEST(a_cancelled_search_for_callers_is_not_kept),
    };
    return RUN_TESTS(tests);
}
