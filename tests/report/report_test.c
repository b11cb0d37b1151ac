/* The program as a script sees it: reports, messages and exit statuses. */
#include "base/path.h"
#include "tests/support/samples.h"

static const char *remarks_file(const char *name, const char *kind, const char *message) {
    return scratch_file(name, text_of(sample_remark(kind, "p", 1, message)));
}

static const char *cut_file(void) {
    return scratch_file("cut",
                        joined(text_of(sample_remark("Missed", "p", 1, "m")), TEXT("--- !Mis")));
}

static const char *exported(const char *format, const char *message) {
    Ran ran = RUN("--report", "remarks", "--format", format, remarks_file("a", "Missed", message));
    assert_int_equal(ran.status, 0);
    return ran.out;
}

static void text_is_aligned_and_marks_what_is_unknown(void **state) {
    (void)state;
    assert_string_equal(RUN("--report", "passes", remarks_file("a", "Missed", "m")).out,
                        "pass  records  distinct  percent  passed  missed  analysis  hotness  "
                        "samples  time_percent\n"
                        "p           1         1   100.00       0       1         0        -       "
                        " -             -\n");
}

static void json_has_its_schema_nulls_and_warnings(void **state) {
    (void)state;
    const char *path = cut_file();
    Ran ran = RUN("--report", "passes", "--format", "json", path);
    assert_contains(
        ran.out, test_printf("{\"schema\": 1, \"view\": \"passes\", \"rows\": [\n"
                             "{\"pass\": \"p\", \"records\": 1, \"distinct\": 1, \"percent\": 100, "
                             "\"passed\": 0, \"missed\": 1, \"analysis\": 0, \"hotness\": null, "
                             "\"samples\": null, \"time_percent\": null}\n"
                             "], \"warnings\": [\n\"%s:9: skipped a remark",
                             path));
    assert_contains(ran.err, test_printf("optscope: warning: %s:9: ", path));
}

static void no_format_lets_a_control_sequence_through(void **state) {
    (void)state;
    const char *message = "\"\\e[2J\\x9b\\\"\\\\\\n\xff\"";
    assert_contains(exported("text", message), "\\x1b[2J\\u009b\"\\\\n\\xff");
    assert_contains(exported("csv", message), ",\"\\x1b[2J\\x9b\"\"\\\n\xef\xbf\xbd\",");
    assert_contains(exported("json", message), "\"\\u001b[2J\\u009b\\\"\\\\\\n\xef\xbf\xbd\"");
    check_error(RUN("no\x1b[2Jfile"), "no\\x1b[2Jfile");
}

static void csv_holds_no_formula(void **state) {
    (void)state;
    assert_contains(exported("csv", "'=1+1'"), ",'=1+1,");
    assert_contains(exported("csv", "' @a'"), ",' @a,");
    assert_contains(exported("csv", "'-a,b'"), ",\"'-a,b\",");
    assert_contains(exported("csv", "a=1"), ",a=1,1,,,,f,\r\n");
}

static void filter_sort_and_limit_combine(void **state) {
    (void)state;
    Ran ran = RUN("--report", "passes", "--format=csv", "--filter", "kind=Passed", "--sort",
                  "pass:desc", "--limit", "1", fixture("plain/small.opt.yaml"));
    assert_contains(ran.out, "time_percent\r\nloop-vectorize,1,1,");
    assert_lacks(ran.out, "licm");
}

/* This is what LLVM 22's own script prints for the file. */
static void opt_stats_keeps_its_layout(void **state) {
    (void)state;
    assert_string_equal(RUN("--report", "opt-stats", fixture("plain/small.opt.yaml")).out,
                        "Total number of remarks          24\n"
                        "\n"
                        "\n"
                        "Top 10 remarks by pass:\n"
                        "  asm-printer                    50%\n"
                        "  loop-vectorize                 12%\n"
                        "  inline                          8%\n"
                        "  licm                            8%\n"
                        "  regalloc                        8%\n"
                        "  prologepilog                    8%\n"
                        "  loop-unroll                     4%\n"
                        "\n"
                        "Top 10 remarks:\n"
                        "  asm-printer/InstructionMix     42%\n"
                        "  regalloc/SpillReloadCopies      8%\n"
                        "  prologepilog/StackSize          8%\n"
                        "  asm-printer/InstructionCount    8%\n"
                        "  inline/NoDefinition             4%\n"
                        "  inline/Inlined                  4%\n"
                        "  licm/LoadWithLoopInvariantAddressCondExecuted  4%\n"
                        "  licm/Hoisted                    4%\n"
                        "  loop-vectorize/Vectorized       4%\n"
                        "  loop-vectorize/CantReorderFPOps  4%\n");
}

static void regexp_sequences_keeps_its_layout(void **state) {
    (void)state;
    Text trace = TEXT(TRACE_HEADER("a", "") TRACE_STEP("00", "A") TRACE_STEP("08", "B")
                          TRACE_STEP("00", "A") TRACE_STEP("10", "Fail"));
    assert_string_equal(
        RUN("--report", "regexp-sequences", "--length", "2", scratch_file("a", trace)).out,
        "\nMost common of length 1\n\n"
        "A: 2 (50.00 %) - Loops: 0 (0.00 %)\n"
        "B: 1 (25.00 %) - Loops: 0 (0.00 %)\n"
        "\nMost common of length 2\n\n"
        "A --> B: 2 (50.00 %) - Loops: 1 (50.00 %)\n");
}

static void piped_input_gives_the_overview(void **state) {
    (void)state;
    Ran ran =
        run_program(text_of(sample_remark("Missed", "p", 1, "m")), (const char *const[]){NULL});
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "finding");
}

static void usage_errors_exit_with_2(void **state) {
    (void)state;
    const char *path = remarks_file("a", "Missed", "m");
    check_error(RUN("--rep", "passes", path), "unknown option '--rep'");
    check_error(RUN(path, "--report"), "--report needs a value");
    check_error(RUN("--report", "nothing", path), "no view 'nothing'");
    check_error(RUN("--length", "17", path), "from 1 to 16");
    check_error(RUN("--format", "xml", path), "--format is text, csv");
    check_error(RUN("--sort", "nothing", path), "nothing");
    check_error(RUN("--fail-if", "a", path), "needs --report");
    check_error(RUN(path, "--vs"), "needs paths after it");
    check_error(RUN("-", "--vs", "-"), "only once");
    assert_int_equal(RUN("--help").status, 0);
}

static void a_named_file_must_be_usable_unless_it_is_empty(void **state) {
    (void)state;
    const char *good = remarks_file("a", "Missed", "m"), *empty = scratch_file("empty", TEXT(""));
    check_error(RUN(good, "missing"), "missing: cannot open it");
    check_error(RUN(good, scratch_file("notes", TEXT("hello\n"))), "notes: no known format");
    check_error(RUN(empty), "nothing usable");
    check_error(RUN(good, "--vs", fixture("plain/summary.log")), "nothing in common");
    Ran ran = RUN("--strict", good, empty);
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "empty: it is empty");
}

static void strict_makes_a_skipped_record_an_error(void **state) {
    (void)state;
    assert_int_equal(RUN(cut_file()).status, 0);
    check_error(RUN("--strict", cut_file()), "cut:9: skipped a remark");
}

static void a_gate_names_its_rows_whatever_the_limit(void **state) {
    (void)state;
    const char *a = remarks_file("a", "Passed", "m"), *b = remarks_file("b", "Missed", "m");
    Ran ran =
        RUN(a, "--vs", b, "--report", "passes", "--limit", "0", "--fail-if", "missed_delta>0");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "--fail-if: p: missed rose from 0 to 1.\n");
    assert_int_equal(RUN(b, "--vs", a, "--report", "passes", "--fail-if", "missed_delta>0").status,
                     0);
}

static void a_gate_on_what_was_not_recorded_cannot_judge(void **state) {
    (void)state;
    const char *path = remarks_file("a", "Passed", "m");
    check_error(RUN(path, "--report", "remarks", "--fail-if", "hotness>0"), "unknown in every row");
    check_error(
        RUN(path, "--vs", path, "--report", "functions", "--fail-if", "stack_bytes_delta>0"),
        "unknown in every row");
    check_error(RUN(path, "--report", "functions", "--fail-if", "spills>0"),
                "unknown in every row");
}

static void a_limit_changes_no_figure_of_a_script_layout(void **state) {
    (void)state;
    const char *remarks =
        test_printf("%s%s%s", sample_remark("Missed", "p", 1, "m"),
                    sample_remark("Missed", "p", 2, "m"), sample_remark("Missed", "q", 3, "m"));
    Ran ran =
        RUN(scratch_file("a.yaml", text_of(remarks)), "--report", "opt-stats", "--limit", "1");
    assert_contains(ran.out, " 3\n");
    assert_contains(ran.out, " 67%\n\nTop");
    Text trace = TEXT(TRACE_HEADER("a", "") TRACE_STEP("00", "A") TRACE_STEP("08", "B")
                          TRACE_STEP("00", "A") TRACE_STEP("10", "Fail"));
    ran = RUN(scratch_file("a.trace", trace), "--report", "regexp-sequences", "--limit", "1");
    assert_contains(ran.out, "A --> B: 2 (50.00 %)");
    assert_lacks(ran.out, "\nB: 1");
}

static void a_file_of_a_named_folder_is_read_once(void **state) {
    (void)state;
    const char *path = remarks_file("a", "Passed", "m");
    const char *folder = test_printf("%.*s", TEXT_ARGS(path_folder(text_of(path))));
    assert_string_equal(RUN(folder, path, "--report", "passes").out,
                        RUN(path, "--report", "passes").out);
}

static void a_gate_never_passes_for_lack_of_evidence(void **state) {
    (void)state;
    const char *path = remarks_file("a", "Passed", "m");
    check_error(RUN(path, "--report", "counters", "--fail-if", "value>0"), "has no data");
    check_error(RUN(path, "--vs", cut_file(), "--report", "passes", "--fail-if", "records>9"),
                "run B is cut off");
    check_error(RUN(path, "--report", "passes", "--fail-if", "mised>0"), "no column 'mised'");
}

static void no_format_lets_a_direction_control_through(void **state) {
    (void)state;
    const char *message =
        "\"a\\u202e\\u2066\\u200f\\u061c\\u2028\\u2029\\ufeff\\U000e0041\\u05d0\"";
    const char *escaped = "a\\u202e\\u2066\\u200f\\u061c\\u2028\\u2029\\ufeff";
    assert_contains(exported("text", message), test_printf("%s\\U000e0041\u05d0", escaped));
    assert_contains(exported("csv", message), test_printf("%s\\U000e0041\u05d0", escaped));
    assert_contains(exported("json", message), test_printf("%s\\udb40\\udc41\u05d0", escaped));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(text_is_aligned_and_marks_what_is_unknown),
        TEST(json_has_its_schema_nulls_and_warnings),
        TEST(no_format_lets_a_control_sequence_through),
        TEST(csv_holds_no_formula),
        TEST(filter_sort_and_limit_combine),
        TEST(opt_stats_keeps_its_layout),
        TEST(regexp_sequences_keeps_its_layout),
        TEST(piped_input_gives_the_overview),
        TEST(usage_errors_exit_with_2),
        TEST(a_named_file_must_be_usable_unless_it_is_empty),
        TEST(strict_makes_a_skipped_record_an_error),
        TEST(a_gate_names_its_rows_whatever_the_limit),
        TEST(a_gate_on_what_was_not_recorded_cannot_judge),
        TEST(a_limit_changes_no_figure_of_a_script_layout),
        TEST(a_file_of_a_named_folder_is_read_once),
        TEST(a_gate_never_passes_for_lack_of_evidence),
        TEST(no_format_lets_a_direction_control_through),
    };
    return RUN_TESTS(tests);
}
