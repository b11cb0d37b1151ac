/* Reports for other people hold none of the captured program's data. */
#include "regexps/views/subject_shape.h"
#include "tests/support/samples.h"

#define SECRET "hunter2SECRET"
#define PIN "987654321"

static const char *const formats[] = {"markdown", "html", "sarif", "diagnostics"};

/* A quadratic search over the subject, with a caller so that its rows have a place. */
static const char *slow_trace(const char *name, const char *ending) {
    enum { LENGTH = 60 };
    Buffer trace = {0};
    buffer_add_string(&trace,
                      "regexp-caller: / 1 1 app.js x%2By\n" TRACE_HEADER("x+y", SECRET "!"));
    for (int32_t start = 0; start < LENGTH; start++) {
        sample_add_step(&trace, 0, start, "PushBacktrack");
        for (int32_t position = start; position < LENGTH; position++) {
            sample_add_step(&trace, 8, position, "CheckNotChar");
            sample_add_step(&trace, 16, position, "AdvanceCpAndGoto");
        }
    }
    sample_add_step(&trace, 24, LENGTH, ending);
    return scratch_file(name, arena_keep(test_arena(), &trace));
}

static const char *jit_log(void) {
    return scratch_file("jit.log", TEXT("[1] {jit-log-opt-loop\n"
                                        "# Loop 0 (f;a.py:1-2~#0 FOR_ITER) : loop with 3 ops\n"
                                        "[i0]\n"
                                        "debug_merge_point(0, 0, 'f;a.py:1-2~#0 FOR_ITER')\n"
                                        "+10: i1 = int_add(i0, " PIN ")\n"
                                        "+20: i2 = call_i(ConstClass(ll_hash), -" PIN
                                        ".5, descr=<Calli 8 r EF=0>)\n"
                                        "+30: jump(i1, descr=TargetToken(1))\n"
                                        "+40: --end of the loop--\n"
                                        "[2] jit-log-opt-loop}\n"));
}

static void check_silent(Ran ran) {
    assert_int_not_equal(ran.status, 2);
    assert_lacks(test_printf("%s%s", ran.out, ran.err), "hunter");
    assert_lacks(test_printf("%s%s", ran.out, ran.err), PIN);
}

static void no_view_quotes_a_subject(void **state) {
    (void)state;
    static const char *const views[] = {"overview", "patterns",  "loops",  "bytecode",
                                        "tree",     "sequences", "cycles", "inputs"};
    const char *slow = slow_trace("slow", "Fail"), *hung = slow_trace("hung", "GoTo");
    const char *calm = scratch_file(
        "calm", TEXT(TRACE_HEADER("x+y", SECRET) TRACE_STEP("00", "A") TRACE_STEP("08", "Fail")));
    const char *const runs[][3] = {
        {slow}, {hung}, {calm}, {slow, "--vs", calm}, {calm, "--vs", slow}};
    for (size_t view = 0; view < COUNT_OF(views); view++)
        for (size_t format = 0; format < COUNT_OF(formats); format++)
            for (size_t i = 0; i < COUNT_OF(runs); i++)
                check_silent(RUN("--report", views[view], "--format", formats[format], runs[i][0],
                                 runs[i][1], runs[i][2]));
}

static void the_subject_is_described_instead(void **state) {
    (void)state;
    const char *slow = slow_trace("slow", "Fail");
    const char *shape = "14 characters (6 letters, then 1 digit, then 6 letters, then 1 symbol)";
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        assert_contains(RUN("--report", "overview", "--format", formats[i], slow).out, shape);
    assert_contains(RUN("--report", "patterns", "--format", "sarif", slow).out, shape);
    assert_contains(RUN("--report", "overview", "--format", "json", slow).out, "on '" SECRET "!'");
}

static void a_failed_gate_quotes_no_subject(void **state) {
    (void)state;
    const char *slow = slow_trace("slow", "Fail");
    static const char *const gates[][2] = {{"patterns", "superlinear=true"},
                                           {"patterns", "worst_subject~2"},
                                           {"overview", "severity=problem"},
                                           {"loops", "steps>0"}};
    for (size_t i = 0; i < COUNT_OF(gates); i++) {
        Ran ran = RUN("--report", gates[i][0], "--fail-if", gates[i][1], slow);
        assert_int_equal(ran.status, 1);
        assert_lacks(ran.err, "hunter");
    }
}

static void only_naming_its_column_quotes_a_subject(void **state) {
    (void)state;
    const char *slow = slow_trace("slow", "Fail");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_contains(RUN("--report", "patterns", "--format", formats[i], "--columns",
                            "pattern,worst_subject", slow)
                            .out,
                        SECRET);
        check_silent(RUN("--report", "overview", "--format", formats[i], "--columns",
                         "where,finding", slow));
    }
}

static void the_constants_of_a_jit_trace_are_left_out(void **state) {
    (void)state;
    const char *log = jit_log();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        check_silent(RUN("--report", "jit-ops", "--format", formats[i], log));
        check_silent(RUN("--report", "jit-ops", "--format", formats[i], log, "--vs", log));
        check_silent(RUN("--report", "jit-ops", "--format", formats[i], "--repeats", log, log));
        assert_contains(
            RUN("--report", "jit-ops", "--format", formats[i], "--columns", "arguments", log).out,
            PIN);
    }
    const char *lines = RUN("--report", "jit-ops", "--format", "diagnostics", log).out;
    assert_contains(lines, "i1 = int_add(i0, <const>)");
    assert_contains(lines, "call_i(ConstClass(ll_hash), <const>)");
}

static void a_shape_tells_length_and_classes(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "0 characters"},
        {"aaaa!", "5 characters (4 letters, then 1 symbol)"},
        {" \t\U0001f600", "4 characters (2 whitespace characters, then 2 non-ASCII characters)"},
        {"a1b2c3", "6 characters (letters, digits)"},
        {test_printf("%064d", 0), "at least 64 characters (64 digits)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer shape = {0};
        subject_add_shape(&shape, text_of(cases[i][0]));
        assert_string_equal(arena_keep(test_arena(), &shape).data, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_view_quotes_a_subject),
        TEST(the_subject_is_described_instead),
        TEST(a_failed_gate_quotes_no_subject),
        TEST(only_naming_its_column_quotes_a_subject),
        TEST(the_constants_of_a_jit_trace_are_left_out),
        TEST(a_shape_tells_length_and_classes),
    };
    return RUN_TESTS(tests);
}
