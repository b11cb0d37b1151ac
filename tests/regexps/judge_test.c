/* Patterns judged by their text. The classes were confirmed by timing V8; the parts are
 * model-labelled. */
#include "regexps/read/caller_text.h"
#include "tests/support/samples.h"

/* A capture of one pattern, written as /source/flags. */
static const char *capture_of(const char *literal, const char *file) {
    Text text = text_of(literal);
    size_t slash = text_find_last(text, "/");
    Buffer lines = {0};
    buffer_printf(&lines, COVERAGE_START "patterns\n" CALLER_START "%s 1 1 %s ",
                  literal + slash + 1, file);
    percent_add(&lines, text_from(text_head(text, slash), 1));
    buffer_add_char(&lines, '\n');
    return arena_keep(test_arena(), &lines).data;
}

static Study *load_pattern(const char *literal) {
    return load_string(capture_of(literal, "a.js"));
}

static const char *cells_of(const char *literal, const char *columns) {
    return table_text(open_view("patterns", load_pattern(literal), NULL), columns);
}

static const char *advice_on(const char *literal) {
    Table *overview = open_view("overview", load_pattern(literal), NULL);
    return value_at(overview, only_row(overview, "rule=slow-regexp"), "advice");
}

static void check_cases(const char *const (*cases)[2], size_t count, const char *columns) {
    for (size_t i = 0; i < count; i++)
        assert_string_equal(test_printf("%s %s", cases[i][0], cells_of(cases[i][0], columns)),
                            test_printf("%s %s\n", cases[i][0], cases[i][1]));
}

static void each_kind_of_ambiguity_has_its_class_and_part(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/^(\\w+\\s?)+$/", "exponential,(\\w+\\s?)+"},
        {"/^x(?:y(a+)+)*$/", "exponential,(a+)+"},
        {"/^'(?:\\\\.|[^'])*'$/", "exponential,(?:\\\\.|[^'])*"},
        {"/^(?:[a-f]{2,4}-?)+$/", "exponential,(?:[a-f]{2,4}-?)+"},
        {"/^(a|a){1,60}$/", "exponential,(a|a){1,60}"},
        {"/^(?=(a+)+b)/", "exponential,(a+)+"},
        {"/^((((((((a+)+)+)+)+)+)+)+)+$/", "exponential,((((((((a+)+)+)+)+)+)+)+)+"},
        {"/^k *(.*) *;$/", "cubic, *(.*) *"},
        {"/^(?:x\\d+)\\d*;/", "quadratic,(?:x\\d+)\\d*"},
        {"/^(?:<[^>]*>|<)*;/y", "exponential,(?:<[^>]*>|<)*"},
        {"/^(?:(?!a*;)a)*b/", "quadratic,(?:(?!a*;)a)*"},
        {"/ +$/", "quadratic, +"},
        {"/\\B(?=(\\d{3})+(?!\\d))/g", "quadratic,(\\d{3})+"},
        {"/(?=.*\\d)abc/", "quadratic,.*"},
        {"/(?<=<[^>]*)\\s=/", "quadratic,[^>]*"},
        {"/^(\\w+)\\w*-\\1$/", "quadratic,(\\w+)\\w*"},
        {"/\\s{0,100000}=/", "quadratic,\\s{0,100000}"},
    };
    check_cases(cases, COUNT_OF(cases), "worst_growth hot_part");
}

static void what_only_looks_slow_is_linear(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/(\\w+\\s?)+/", "linear"},     {"/^(a+)+(?:$|[^])/", "linear"},
        {"/\\s{0,256}=/", "linear"},     {"/^(?:[a-f]{32})+$/", "linear"},
        {"/(?<!\\s)\\s+$/", "linear"},   {"/\\b\\w+;/", "linear"},
        {"/^(?:a|b|a)+$/", "linear"},    {"/^(?:\\w+(?!\\w) ?)+$/", "linear"},
        {"/([\"'])[^]*?\\1/", "linear"}, {"/^(\\w+)-\\1$/", "linear"},
        {"/\"[^\"]*\"/g", "linear"},     {"/^(?:a*)?b/", "linear"},
    };
    check_cases(cases, COUNT_OF(cases), "worst_growth");
}

static void flags_change_the_answer(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/^(?:[a-z]|[A-Z])+;/", "linear"},
        {"/^(?:[a-z]|[A-Z])+;/i", "exponential"},
        {"/^(?:[a-z]|(?i:[A-Z]))+;/", "exponential"},
        {"/^(?:é|É)+;/i", "exponential"},
        {"/^(?:.|\\n)+;/", "linear"},
        {"/^(?:.|\\n)+;/s", "exponential"},
        {"/^\\s*#/", "linear"},
        {"/^\\s*#/m", "quadratic"},
        {"/\\s+$/y", "linear"},
        {"/\\[[^\\]]*\\]|./s", "linear"},
        {"/\\[[^\\]]*\\]|./gs", "quadratic"},
        {"/^(?:\\p{Lu}|\\p{Ll})+;/u", "linear"},
        {"/^(?:\\p{Letter}|\\p{Script=Greek})+;/u", "exponential"},
        {"/^(?:\\p{Co}|\\u{f1234})+;/u", "exponential"},
        {"/^(?:\\p{Co}|\\u{ffffe})+;/u", "linear"},
        {"/^(?:\\p{Cn}|\\u{51234})+;/u", "exponential"},
        {"/^(?:\\p{Cn}|\\u{e01ef})+;/u", "linear"},
        {"/^(?:[\\w--\\d]|\\d)+;/v", "linear"},
        {"/^(?:[\\w&&\\d]|\\d)+;/v", "exponential"},
        {"/^(?:😀|.)+;/u", "exponential"},
    };
    check_cases(cases, COUNT_OF(cases), "worst_growth");
}

static void the_slow_subject_is_plain_and_has_its_figure(void **state) {
    (void)state;
    const char *columns = "slow_prefix slow_repeat slow_suffix slow_length";
    assert_string_equal(cells_of("/^id=(\\w+\\s?)+$/", columns), "id=,a,!,31\n");
    /* V8 fails at once on a Latin-1 subject, since none can have the euro sign. */
    assert_string_equal(cells_of("/\\d+€/", "slow_repeat slow_suffix"), "0,\u4e00\n");
    assert_contains(table_text(open_view("overview", load_pattern("/^(a+)+$/"), NULL), "finding"),
                    "take 1 s (\"a\" repeated, then \"b\")  ▁▁▁▁▁▁▁▁");
}

static void a_rewrite_is_one_that_matches_the_same(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"/^(a+)+$/", "^(a+)$"},
        {"/^(\\w+\\s?)+$/", "^(\\w+(?!\\w)\\s?)+$"},
        {"/^\\d+\\.?\\d*px$/", "^\\d+(?:\\.\\d*)?px$"},
        {"/^\\s+|\\s+$/g", "^\\s+|(?<!\\s)\\s+$"},
        /* (?<!\s) before it would miss the second match in "a = = b". */
        {"/\\s*=\\s+/g", "(?:\\s(?<!\\s\\s)\\s*)?=\\s+"},
        {"/^'(?:\\\\.|[^'])*'$/", "null"},
    };
    check_cases(cases, COUNT_OF(cases), "rewrite");
}

static void a_remedy_that_changes_the_matches_says_where(void **state) {
    (void)state;
    assert_contains(advice_on("/^'(?:\\\\.|[^'])*'$/"),
                    "/^'(?:\\\\.|[^\\\\'])*'$/ is linear on the slow subject, but changes what "
                    "matches, as in \"'\\\\'\".");
    assert_contains(advice_on("/on.+off/"),
                    "/on.{1,256}off/ is linear on the slow subject, but "
                    "changes what matches, as in \"on\" + \"a\" × 257 + \"off\"");
    const char *advice = advice_on("/,(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)/g");
    assert_true(strstr(advice, "changes what matches, as in") || strstr(advice, "no rewrite"));
}

static void the_cause_is_named_in_whole_quoted_pieces(void **state) {
    (void)state;
    assert_contains(advice_on("/^ + *;/"), "Neighbours: / +/ and / */ match");
    assert_contains(advice_on("/^(?:(?:[a-z]|\\d)+,?)+;/"),
                    "Nested repetition: /(?:[a-z]|\\d)+/ and");
    assert_contains(
        advice_on("/^(?:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa|bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb|c|[cd])+;/"),
        "the rounds of the part at offset 1 can");
}

/* Repeats the format, with each copy's number in place of "#". */
static const char *numbered(const char *format, size_t times) {
    Buffer text = {0};
    for (size_t i = 0; i < times; i++)
        buffer_add_string(&text, replaced(text_of(format), "#", test_printf("%zu", i)).data);
    return arena_keep(test_arena(), &text).data;
}

static void what_is_beyond_the_budget_is_unknown_and_never_linear(void **state) {
    (void)state;
    const char *const hostile[] = {
        test_printf("/%sa+%s$/", repeated("(", 5000), repeated(")", 5000)),
        "/(?:(?:(?:a{1000}){1000}){1000})*b*b*c/",
        "/^(?:\\p{Nonesuch}|a)+$/u",
        "/(a/",
    };
    for (size_t i = 0; i < COUNT_OF(hostile); i++)
        assert_string_equal(cells_of(hostile[i], "worst_growth"), "null\n");
    const char *const slow[] = {
        test_printf("/^(?:%sz+)+$/", numbered("w#[a-z]*|", 3000)),
        test_printf("/^%s(a+)+$/", repeated("(?:b*|c*)", 60)),
        "/[ab]{40}a(?:[ab]+)+$/",
    };
    for (size_t i = 0; i < COUNT_OF(slow); i++)
        assert_string_not_equal(cells_of(slow[i], "worst_growth"), "linear\n");
    assert_string_equal(cells_of(test_printf("/^%sb/", repeated("a*", 20)), "worst_growth"),
                        "cubic\n");
    assert_string_equal(cells_of("/^(.*,){11}P/", "worst_growth"), "cubic\n");
    assert_string_equal(cells_of(test_printf("/^%sb/", repeated("a?", 40)), "worst_growth"),
                        "exponential\n");
    assert_value(open_view("overview", load_pattern(hostile[0]), NULL), "rule=undecided-regexp",
                 "severity", "note");
}

static void only_an_exponential_is_a_problem_unseen_and_the_project_comes_first(void **state) {
    (void)state;
    Study *study = load_string(test_printf(
        "%s%s%s%s", capture_of("/^(b+)+$/", "node_modules/dep/b.js"), capture_of("/x/", "a.js"),
        capture_of("/ +$/", "a.js"), capture_of("/^(a+)+$/", "a.js")));
    Table *overview = open_view("overview", study, NULL);
    assert_contains(table_text(overview, "where severity"),
                    "^(a+)+$,problem\n^(b+)+$,problem\n +$,note\n");
    assert_contains(table_text(overview, "finding"), "(dep/b.js:1)");
}

static void a_comparison_tells_of_a_slow_pattern_that_came_or_went(void **state) {
    (void)state;
    Study *slow = load_pattern("/^(a+)+$/"), *quick = load_pattern("/^(a+)$/");
    assert_value(open_comparison("overview", quick, slow), "topic=regexps", "severity", "problem");
    assert_value(open_comparison("overview", slow, quick), "topic=regexps", "severity", "good");
}

static void an_untraced_pattern_has_no_counts(void **state) {
    (void)state;
    assert_string_equal(cells_of("/a+b/", "runs steps growth superlinear"),
                        "null,null,null,null\n");
}

/* Without flags the two are the same, but with i the second alternative matters. */
static void a_rewrite_for_a_trace_holds_under_any_flags(void **state) {
    (void)state;
    Table *table =
        open_view("patterns",
                  load_string(TRACE_HEADER("^(?:[^A]|a)+;", "x") TRACE_STEP("00", "Fail")
                                  TRACE_HEADER("^(?:\\w|\\d)+;", "x") TRACE_STEP("00", "Fail")),
                  NULL);
    assert_string_equal(table_text(table, "worst_growth rewrite"),
                        "exponential,null\nexponential,^(?:\\w)+;\n");
}

static void a_syntax_error_is_pointed_at(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"x(a", "this group is not closed, at offset 1: x ▶(a"},
        {"a**", "nothing to repeat, at offset 2: a* ▶*"},
        {"[b-a]", "[ ▶b-a]"},
        {"/\\-/u", "do not allow this escape"},
        {"/a/gg", "the flags 'gg'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = RUN("--report", "patterns", "--pattern", cases[i][0]);
        assert_int_equal(ran.status, 2);
        assert_contains(ran.err, cases[i][1]);
    }
    assert_contains(RUN("--subject", "a").err, "--subject needs a --pattern");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_kind_of_ambiguity_has_its_class_and_part),
        TEST(what_only_looks_slow_is_linear),
        TEST(flags_change_the_answer),
        TEST(the_slow_subject_is_plain_and_has_its_figure),
        TEST(a_rewrite_is_one_that_matches_the_same),
        TEST(a_remedy_that_changes_the_matches_says_where),
        TEST(the_cause_is_named_in_whole_quoted_pieces),
        TEST(what_is_beyond_the_budget_is_unknown_and_never_linear),
        TEST(only_an_exponential_is_a_problem_unseen_and_the_project_comes_first),
        TEST(a_comparison_tells_of_a_slow_pattern_that_came_or_went),
        TEST(an_untraced_pattern_has_no_counts),
        TEST(a_rewrite_for_a_trace_holds_under_any_flags),
        TEST(a_syntax_error_is_pointed_at),
    };
    return RUN_TESTS(tests);
}
