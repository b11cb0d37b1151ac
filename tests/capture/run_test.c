#include "tests/support/samples.h"
#include "tests/support/tools.h"

#define VERDICTS "--report", "vectorization", "--format", "csv", "--columns", "function,verdict"

static const char *source(const char *name, const char *function) {
    Text records =
        replaced(loop_records(false), "        f\n", test_printf("        %s\n", function));
    return scratch_file(name, records);
}

static void each_source_has_its_records_read(void **state) {
    (void)state;
    Ran ran =
        RUN(VERDICTS, "--run", write_clang(), "-O2", source("a.src", "f"), source("b.src", "g"));
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "f,missed");
    assert_contains(ran.out, "g,missed");
    assert_contains(ran.err, " -Xclang -opt-record-file ");
}

static void a_clang_that_lists_no_jobs_is_given_the_usual_flags(void **state) {
    (void)state;
    const char *clang = write_tool("clang", "[ $1 = '-###' ] || cat \"$3\" > \"${2#*=}\"");
    assert_contains(RUN(VERDICTS, "--run", clang, source("a.src", "f")).out, "f,missed");
}

static void no_shell_sees_the_words_and_output_goes_to_standard_error(void **state) {
    (void)state;
    Ran ran = RUN("--run", write_tool("clang", "printf '<%s>' \"$@\""), "$HOME; *", "--help");
    assert_contains(ran.err, "<$HOME; *><--help>");
    assert_contains(ran.err, "clang succeeded, but nothing was captured");
    assert_string_equal(ran.out, "");
    assert_int_equal(ran.status, 2);
}

static void what_a_failing_command_captured_opens_but_passes_no_gate(void **state) {
    (void)state;
    const char *clang = write_clang(), *good = source("a.src", "f");
    Ran ran = RUN(VERDICTS, "--run", clang, good, "missing.src");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "f,missed");
    assert_contains(ran.err, "clang exited with status 1, so this is only");
    assert_int_equal(RUN(VERDICTS, "--strict", "--run", clang, good, "missing.src").status, 2);
    assert_int_equal(RUN(VERDICTS, "--fail-if", "line=9", "--run", clang, good).status, 0);
    assert_int_equal(
        RUN(VERDICTS, "--fail-if", "line=9", "--run", clang, good, "missing.src").status, 2);
}

static void kept_captures_open_later_and_can_be_compared(void **state) {
    (void)state;
    const char *kept = test_printf("%s/kept/old", scratch_folder()), *clang = write_clang();
    assert_int_equal(RUN("--keep", kept, "--run", clang, source("a.src", "f")).status, 0);
    Ran ran =
        RUN(VERDICTS, kept, "--vs", "--run", clang, scratch_file("a.src", loop_records(true)));
    assert_contains(ran.out, "f,missed,vectorized");
}

static void after_a_path_a_build_tool_need_not_compile(void **state) {
    (void)state;
    const char *records = scratch_file("build/a.opt.yaml", loop_records(false));
    Ran ran = RUN(VERDICTS, records, "--run", write_tool("make", "cp \"$1\" \"$2\""),
                  scratch_file("new", loop_records(true)), records);
    assert_contains(ran.out, "f,vectorized");
}

#define ONE_RUN(pattern) TRACE_HEADER(pattern, "secret\nlines") TRACE_STEP("00", "Succeed")

static void a_pattern_has_its_flags_and_caller(void **state) {
    (void)state;
    const char *node = write_tool("node", "[ $1 = --version ] && exec echo v26.1.0\n"
                                          "cat \"$2\"; cat \"$3\" > \"$OPTSCOPE_CALLERS\"");
    const char *trace = scratch_file("trace", TEXT(ONE_RUN("a/+") "hello\n" ONE_RUN("b+")));
    const char *callers =
        scratch_file("callers", TEXT("regexp-caller: /gi 7 2 my%20app.js a%5C%2F%2B\n"
                                     "regexp-caller: /u 9 2 b.js a%5C%2F%2B\n"));
    Ran ran = RUN("--report", "patterns", "--format", "csv", "--columns", "pattern,flags,caller",
                  "--run", node, trace, callers);
    assert_contains(ran.out, "a/+,\"gi,u\",my app.js:7");
    assert_contains(ran.out, "b+,,");
    assert_contains(ran.err, "\nhello\n");
    assert_lacks(ran.err, "lines");
}

static void a_damaged_caller_is_skipped_with_a_warning(void **state) {
    (void)state;
    assert_contains(problems_of(load_string(ONE_RUN("a+") "regexp-caller: /g 7\n")),
                    "skipped a regexp's caller");
}

static void the_errors_of_go_are_shown_and_its_remarks_are_not(void **state) {
    (void)state;
    const char *go = write_tool("go", "echo \"$LINE\" >&2; exit 1");
    Ran ran = RUN("--run", "LINE=./a.go:3:6: undefined: x", go, "build");
    assert_contains(ran.err, "\n./a.go:3:6: undefined: x\n");
    assert_contains(ran.err, "go exited with status 1, and nothing was captured");
    assert_lacks(RUN("--run", "LINE=./a.go:3:6: can inline f", go, "build").err, "\n./a.go");
}

static void mistakes_are_named(void **state) {
    (void)state;
    assert_contains(RUN("--run").err, "--run needs a value");
    assert_contains(RUN("--run", "--keep", "x", "gcc").err, "so it comes last");
    assert_contains(RUN("--keep", "x", "a").err, "--keep needs --run");
    assert_contains(RUN("--runs", "3", "a").err, "--runs needs --run");
    assert_contains(RUN("--runs", "3", "--run", write_clang(), "a").err, "but clang builds one");
    assert_contains(RUN("--build", "--run", "a").err, "--build needs a line of shell");
    assert_contains(RUN("--build", "a", "--build", "b").err, "join commands with &&");
    assert_contains(RUN("--keep", "k", "--run", "a", "--vs", "--keep", "./k", "--run", "b").err,
                    "folders of their own");
    assert_contains(RUN("--watch", "a").err, "--watch is for the browser");
    assert_contains(RUN("--run", "no-such-tool").err, "it is not on the PATH");
    assert_contains(RUN("--keep", scratch_file("file", TEXT("")), "--run", write_clang()).err,
                    "is not a folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_source_has_its_records_read),
        TEST(a_clang_that_lists_no_jobs_is_given_the_usual_flags),
        TEST(no_shell_sees_the_words_and_output_goes_to_standard_error),
        TEST(what_a_failing_command_captured_opens_but_passes_no_gate),
        TEST(kept_captures_open_later_and_can_be_compared),
        TEST(after_a_path_a_build_tool_need_not_compile),
        TEST(a_pattern_has_its_flags_and_caller),
        TEST(a_damaged_caller_is_skipped_with_a_warning),
        TEST(the_errors_of_go_are_shown_and_its_remarks_are_not),
        TEST(mistakes_are_named),
    };
    return RUN_TESTS(tests);
}
