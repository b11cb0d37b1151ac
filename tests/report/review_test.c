/* The reports for a pull request or an editor, and what a failed gate says. */
#include "report/export.h"
#include "report/markdown_text.h"
#include "tests/support/samples.h"

#include <unistd.h>

#define LOST "verdict_a=vectorized verdict_b=missed"

static Ran lost_loop(const char *option, const char *value) {
    assert_int_equal(chdir(source_path("data")), 0);
    return RUN("--report", "vectorization", "--filter", LOST, option, value,
               "demo/after/kernels.opt.yaml.gz", "--vs", "demo/before/kernels.opt.yaml.gz");
}

/* The text is in YAML's double quotes, and names the function, the file and the message. */
static Ran hostile(const char *format, const char *text) {
    const char *remark =
        test_printf(REMARK_START("Missed", "p", "N",
                                 "\"%s\"") "DebugLoc:        { File: \"%s\", Line: 2, "
                                           "Column: 4 }\nArgs:\n  - String:          \"%s\"\n...\n",
                    text, text, text);
    return RUN("--report", "remarks", "--format", format, "--fail-if", "line=2",
               scratch_file("a", text_of(remark)));
}

static void a_diagnostic_has_the_place_the_change_the_reason_and_the_advice(void **state) {
    (void)state;
    const char *line = lost_loop("--format", "diagnostics").out;
    assert_contains(line, "demo/before/kernels.c:51:3: warning: scale_counted: was vectorized, now "
                          "missed: ");
    assert_true(text_starts(text_of(line), "demo/"));
    assert_contains(line, "uncountable loop. Try: ");
    assert_string_equal(strchr(line, '\n'), "\n");
}

static void a_failed_gate_says_the_same(void **state) {
    (void)state;
    const char *line =
        replaced(text_of(lost_loop("--format", "diagnostics").out), "warning: ", "").data;
    assert_string_equal(
        lost_loop("--fail-if", "line>0").err,
        test_printf("optscope: --fail-if: %soptscope: --fail-if matched 1 row\n", line));
}

static void a_gate_tells_the_measure_that_it_tested(void **state) {
    (void)state;
    Ran ran = RUN("--demo=compare", "--report", "functions", "--fail-if", "instructions_delta>20");
    assert_contains(ran.err, "kernels.c:51: scale_counted: ");
    assert_contains(ran.err, "instructions rose from 12 to 104 (+766.7%)");
}

static void sarif_has_a_rule_and_a_place_for_each_row(void **state) {
    (void)state;
    const char *log = lost_loop("--format", "sarif").out;
    assert_contains(log, "{\"ruleId\": \"vectorization/missed\", \"level\": \"warning\"");
    assert_contains(log, "{\"id\": \"vectorization/missed\"");
    assert_contains(log, "{\"uri\": \"demo/before/kernels.c\"}, \"region\": {\"startLine\": 51, "
                         "\"startColumn\": 3}");
    scratch_file("é é", TEXT("\néx = 1;\n"));
    assert_contains(hostile("sarif", "é é").out,
                    "/%C3%A9%20%C3%A9\"}, \"region\": {\"startLine\": 2, \"startColumn\": 3}");
    assert_contains(hostile("sarif", "{0} [a](1)").out, "{{0}} \\\\[a\\\\](1)");
}

static void rows_without_a_place_are_counted(void **state) {
    (void)state;
    Ran ran = RUN("--report", "counters", "--format", "diagnostics", "--limit", "3",
                  fixture("plain/summary.log"));
    assert_string_equal(ran.out, "");
    assert_contains(ran.err, "leaves out 3 rows with no place");
}

static void markdown_is_narrow_and_explains_its_problems(void **state) {
    (void)state;
    const char *page = lost_loop("--format", "markdown").out;
    assert_contains(page, "**Vectorization**: 1 row of ");
    assert_contains(page, "\n| `scale_counted` | `kernels.c` | 51 |");
    assert_contains(page, "| vectorized | missed |");
    assert_lacks(page, "Symbol");
    assert_contains(page, "\n- `demo/before/kernels.c:51:3` in `scale_counted`\n  - Why: ");
    assert_contains(page, "\n  - Try: ");
}

static void markdown_renders_nothing_of_the_input(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"ask @all, see #1.", "ask `@all`, see `#1`."},
        {"<img src=x> a|b", "`<img src=x> a\\|b`"},
        {"put #pragma clang loop unroll(2) on the loop",
         "put `#pragma clang loop unroll(2)` on the loop"},
        {"`x` ``", "``` `x` `` ```"},
        {"at www.a.b or http://a :x: $a$ *b* &lt;", "at `www.a.b` or `http://a :x: $a$ *b* &lt;`"},
        {"a\n\n# b", "`a\\n\\n#` b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer out = {0};
        markdown_add_words(&out, text_of(cases[i][0]), MARKDOWN_IN_TABLE);
        assert_string_equal(arena_keep(test_arena(), &out).data, cases[i][1]);
    }
    assert_contains(hostile("markdown", "@a|b").out, "| `@a\\|b` | `@a\\|b` | 2 |");
}

static void no_line_is_a_runners_command(void **state) {
    (void)state;
    static const char *const formats[] = {"text", "json", "markdown", "diagnostics", "sarif"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Ran ran = hostile(formats[i], " ::error::a ###vso[b]\\n::stop::\\r##[c] ##teamcity[d]");
        const char *lines =
            replaced(text_of(test_printf("\n%s%s", ran.out, ran.err)), " ", "").data;
        assert_contains(lines, "teamcity");
        static const char *const commands[] = {"\n::", "\r", "##vso[", "##[", "##teamcity["};
        for (size_t j = 0; j < COUNT_OF(commands); j++)
            assert_lacks(lines, commands[j]);
    }
}

static void nor_is_a_line_of_a_scripts_layout(void **state) {
    (void)state;
    const char *record =
        scratch_file("a", text_of(sample_remark("Missed", "'##[error]x'", 1, "m")));
    assert_contains(RUN("--report", "opt-stats", record).out, "\n  #\\x23[error]x ");
    record = scratch_file("a", text_of(sample_remark("Missed", "'::error::x'", 1, "m")));
    assert_contains(RUN("--report", "opt-stats", record).out, "\n  \\x3a:error::x ");
    const char *trace = scratch_file(
        "t", TEXT(TRACE_HEADER("a", "") TRACE_STEP("00", "A##[error]x") TRACE_STEP("08", "Fail")));
    const char *layout = RUN("--report", "regexp-sequences", trace).out;
    assert_contains(layout, "\nA");
    assert_lacks(layout, "##[");
}

static void a_files_name_chooses_its_format(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a.md", "markdown"},     {"a.sarif", "sarif"}, {"a.sarif.json", "sarif"},
        {"a.err", "diagnostics"}, {"a.json", "json"},   {"a.txt", "text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(export_format_of_path(text_of(cases[i][0]))->name, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_diagnostic_has_the_place_the_change_the_reason_and_the_advice),
        TEST(a_failed_gate_says_the_same),
        TEST(a_gate_tells_the_measure_that_it_tested),
        TEST(sarif_has_a_rule_and_a_place_for_each_row),
        TEST(rows_without_a_place_are_counted),
        TEST(markdown_is_narrow_and_explains_its_problems),
        TEST(markdown_renders_nothing_of_the_input),
        TEST(no_line_is_a_runners_command),
        TEST(nor_is_a_line_of_a_scripts_layout),
        TEST(a_files_name_chooses_its_format),
    };
    return RUN_TESTS(tests);
}
