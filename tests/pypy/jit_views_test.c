/* What the JIT views and the Overview make of a log, alone and against another. */
#include "pypy/views/views.h"
#include "tests/support/jit_text.h"
#include "tests/support/support.h"

#define HEAD AT(f, 2, 0)
#define THRICE(text) text text text

/* Of 100 passes 20 leave on line 3, and 40 of the other 80 on line 4; 10 of those fail again. */
#define FIELD_READ "+1: p1 = getfield_gc_r(p0, descr=<FieldP a.Frame.inst_code 8>)\n"
#define FIRST_PASS FIELD_READ LABEL(1) BYTECODE(0, HEAD)
#define LINE_3 BYTECODE(0, AT(f, 3, 2)) GUARD(true, a)
#define LINE_4 BYTECODE(0, AT(f, 4, 4)) BYTECODE(0, AT(f, 4, 6)) GUARD(value, b)
#define APPEND                                                                                     \
    "+1: p2 = new_with_vtable(descr=<SizeDescr 8>)\n"                                              \
    "+1: call_n(ConstClass(ll_append), p2, descr=<Callv 0 r EF=5>)\n"
#define INLINED "+1: enter_portal_frame(1, 2)\n" BYTECODE(1, AT(g, 9, 0)) APPEND
#define BRANCHING_LOOP LOOP(1, HEAD, FIRST_PASS LABEL(2) LINE_3 LINE_4 INLINED JUMP(2))
#define BRANCHING_BRIDGES BRIDGE(a, JUMP(2)) BRIDGE(b, GUARD(value, c) JUMP(2)) BRIDGE(c, JUMP(1))
#define LOOP_COUNTS "entry 1:1\nTargetToken(1):11\nTargetToken(2):100\n"
#define BRIDGE_COUNTS "bridge 10:20\nbridge 11:40\nbridge 12:10\n"
#define BRANCHING BRANCHING_LOOP BRANCHING_BRIDGES COUNTS(LOOP_COUNTS BRIDGE_COUNTS)

static const char *labels_of(Table *table, size_t deepest) {
    Buffer text = {0};
    for (Row row = 0; row < table->row_count; row++) {
        if (table_depth(table, row) > deepest)
            continue;
        buffer_repeat(&text, ".", table_depth(table, row));
        table_add_readable(table, row, table->label_column, &text);
        buffer_add_char(&text, '\n');
    }
    return arena_keep(test_arena(), &text).data;
}

static Table *browse_ops(bool hide_noise) {
    return open_query(
        &(Query){.view = &jit_ops_view,
                 .sides = {{.study = load_string(BRANCHING), .selection.focus = TEXT("one loop")}},
                 .side_count = 1,
                 .browsing = true,
                 .hide_noise = hide_noise},
        NULL);
}

static const char *findings_of(Study *study) {
    return table_text(open_view("overview", study, NULL), "where finding");
}

static void iterations_are_the_labels_alone(void **state) {
    (void)state;
    assert_string_equal(table_text(open_view("jit-loops", load_string(BRANCHING), NULL),
                                   "compilations entries iterations bridges"),
                        "1,1,111,3\n");
}

static void a_chain_has_the_rate_of_its_first_guard(void **state) {
    (void)state;
    assert_string_equal(table_text(open_view("jit-guards", load_string(BRANCHING), NULL),
                                   "line guard bridges runs fail_percent longest_chain"),
                        "3,guard_true,1,20,20,1\n4,guard_value,2,50,50,2\n");
}

static void a_report_has_every_operation_with_its_line(void **state) {
    (void)state;
    Table *table = open_view("jit-ops", load_string(BRANCHING), NULL);
    assert_int_equal(table->row_count, 13);
    assert_value(table, "calls=1 function=g line=9 depth=1 part=body", "runs", "40");
    assert_value(table, "operation=guard_value part=body", "leads_to", "bridge 2");
}

static void the_browser_unfolds_traces_into_lines(void **state) {
    (void)state;
    Table *table = browse_ops(false);
    assert_string_equal(
        labels_of(table, 1),
        "loop 1, first pass\n.on entry\n.line 2\nloop 1, body\n.line 2\n.line 3\n.line 4\n.  "
        "g:9\nbridge 1 from guard_true, line 3\n.line 3\n2 bridges from guard_value, line "
        "4\n.bridge 2 from guard_value, line 4\n.bridge 3 from guard_value, line 4\n");
    assert_contains(labels_of(table, 3), "..p1 = getfield_gc_r(p0) Frame.code\n");
    assert_int_equal(count_rows(table, "function=g offset=null operations=3 calls=1 allocations=1"),
                     1);
    assert_string_equal(value_at(table, table->hottest, "line"), "9");
}

static void noise_is_bookkeeping_and_bytecodes_that_cost_nothing(void **state) {
    (void)state;
    Table *all = browse_ops(false), *quiet = browse_ops(true);
    assert_int_equal(quiet->noise_hidden, 2);
    assert_int_equal(all->row_count, quiet->row_count + 2);
    assert_lacks(labels_of(quiet, 3), "enter_portal_frame");
}

static void only_a_place_without_code_never_compiled(void **state) {
    (void)state;
    Study *study = load_string(ABORT(TOO_LONG, HEAD "\n") ABORT(BAD_LOOP, AT(f, 3, 2) "\n")
                                   THRICE(ABORT(ESCAPE, AT(h, 7, 4) "\n")) BRANCHING);
    assert_string_equal(table_text(open_view("jit-loops", study, NULL),
                                   "kind function compilations iterations aborts"),
                        "loop,f,1,111,1\naborted,h,0,null,3\n");
}

#define ONE_LOOP(location) LOOP(1, location, "")

static void loops_pair_by_their_position_in_the_function(void **state) {
    (void)state;
    Study *a =
        load_string(ONE_LOOP("f;old.py:1-2~#4 NOP") THRICE(ONE_LOOP("f;old.py:1-6~#40 NOP"))
                        ONE_LOOP("join [at 0x7f01]") ABORT(ESCAPE, "g;old.py:9-10~#4 NOP\n"));
    Study *b = load_string(THRICE(ONE_LOOP("f;new.py:21-22~#4 NOP")) ONE_LOOP(
        "f;new.py:21-26~#40 NOP") ONE_LOOP("join [at 0x55aa]") ONE_LOOP("g;new.py:30-35~#18 NOP"));
    Table *table = open_comparison("jit-loops", a, b);
    assert_int_equal(table->row_count, 4);
    assert_value(table, "line_a=2 line_b=22", "compilations_delta", "2");
    assert_value(table, "line_a=6 line_b=26", "compilations_delta", "-2");
    assert_value(table, "function~join", "change", "same");
    assert_value(table, "kind_a=aborted kind_b=loop", "function", "g");
}

static void aborts_that_only_moved_are_the_same(void **state) {
    (void)state;
    Study *a = load_string(ABORT(ESCAPE, "f;a.py:1-2~#4 NOP\ng;a.py:5-6~#0 NOP\n"));
    Study *b = load_string(ABORT(ESCAPE, "f;b.py:11-12~#4 NOP\ng;b.py:25-26~#0 NOP\n"));
    assert_string_equal(table_text(open_comparison("jit-aborts", a, b), "change"), "same\n");
}

#define INVALIDATED                                                                                \
    SECTION(                                                                                       \
        "jit-invalidate-quasi-immutable",                                                          \
        "fieldname FieldDescr(GcStruct a.Function { super }, 'mutate_defs_w') invalidated 1\n")
#define RECOMPILED ONE_LOOP(HEAD) THRICE(INVALIDATED ONE_LOOP(HEAD) ONE_LOOP(HEAD))

static void a_recompiled_loop_is_traced_to_the_assignment(void **state) {
    (void)state;
    scratch_file(
        "app.py",
        TEXT("def f():\n  for i in x:\n    if g.__defaults__ == y:\n      g.__defaults__ = i\n"));
    assert_contains(findings_of(load_path(scratch_file("run.log", TEXT(RECOMPILED)))),
                    "app.py:2,f was compiled 7 times: its code is thrown away when a function's "
                    "__defaults__ is assigned, as on line 4");
}

#define ESCAPES THRICE(ABORT(ESCAPE, HEAD "\n" AT(g, 9, 0) "\n"))
#define SUMMARY SECTION("jit-summary", "Tracing: \t6\t0.1\nguards: \t1\nabort: vable escape:\t6\n")

static void aborts_are_told_once_and_by_line(void **state) {
    (void)state;
    const char *findings = findings_of(load_string(ESCAPES ESCAPES SUMMARY));
    assert_contains(findings, "app.py:2,f never compiled: 6 aborts (vable_escape)");
    assert_contains(findings, "in g (app.py:9)");
    assert_lacks(findings, "Aborts: frame escaped");
    assert_contains(findings_of(load_string(SUMMARY)), "Aborts: frame escaped");
}

#define LINK(from, to) BRIDGE(from, GUARD(value, to))
#define FIVE_LINKS LINK(1, 2) LINK(2, 3) LINK(3, 4) LINK(4, 5) LINK(5, 6)
#define LINK_COUNTS "bridge 1:90000\nbridge 2:9000\nbridge 3:900\nbridge 4:90\nbridge 5:10\n"
#define CHAIN(location)                                                                            \
    LOOP(1, location, GUARD(value, 1)) FIVE_LINKS COUNTS("entry 1:100000\n" LINK_COUNTS)

static void a_long_chain_is_a_finding_unless_it_resumes_a_generator(void **state) {
    (void)state;
    assert_contains(findings_of(load_string(CHAIN(HEAD))),
                    "app.py:2,f needs 5 bridges for one guard_value, which fails 90% of the time");
    assert_lacks(
        findings_of(load_string(CHAIN("<code object f, file 'a.py', line 1> <generator>"))),
        "bridges");
}

#define LONGEST                                                                                    \
    SECTION("jit-abort-longest-function", "found new longest: big;<string>:1-2~#0 NOP 99\n")

static void too_long_a_trace_is_laid_to_its_longest_function(void **state) {
    (void)state;
    assert_contains(
        findings_of(load_string(THRICE(ABORT(TOO_LONG, HEAD "\n" AT(g, 9, 0) "\n" LONGEST)))),
        "app.py:2,big is too long to trace: 3 attempts");
}

static void an_ordinary_warm_up_is_no_finding(void **state) {
    (void)state;
    Table *table = open_view("overview", load_string(ESCAPES BRANCHING), NULL);
    assert_string_equal(table_text(table, "topic"), "loaded\nhint\n");
    assert_contains(table_text(table, "finding"), "in the order of counts");
}

static void a_missing_category_is_named(void **state) {
    (void)state;
    const char *findings = findings_of(load_string(BRANCHING_LOOP));
    assert_contains(findings, "still running, was killed, or had no jit-backend-counts");
    assert_contains(findings, "not seen without jit-tracing. Use " JIT_LOG_SETTING);
    assert_contains(findings_of(load_string(ESCAPES)), "No loops are known without jit-log-opt");
}

static void a_new_loop_that_only_aborts_counts_its_aborts_as_new(void **state) {
    (void)state;
    Study *traced =
        load_string(SECTION("jit-tracing", "compiled new loop\n") ONE_LOOP("g;b.py:5-6~#0 NOP"));
    assert_value(open_comparison("jit-loops", traced, load_string(ESCAPES ESCAPES)), "change=added",
                 "aborts_delta", "6");
}

static void aborts_are_not_gone_where_they_were_not_logged(void **state) {
    (void)state;
    Study *a = load_string(ESCAPES ESCAPES),
          *traced = load_string(SECTION("jit-tracing", HEAD "\ncompiled new loop\n") BRANCHING);
    assert_contains(table_text(open_comparison("overview", a, traced), "finding"),
                    "f: aborts for vable_escape, 6 to 0");
    assert_lacks(table_text(open_comparison("overview", a, load_string(BRANCHING)), "finding"),
                 "6 to 0");
}

static int gate(const char *log, const char *view, const char *condition) {
    return RUN("--report", view, "--fail-if", condition, scratch_file("run.log", text_of(log)))
        .status;
}

static void a_gate_passes_only_on_evidence(void **state) {
    (void)state;
    assert_int_equal(gate(SECTION("jit-tracing", "compiled new loop\n"), "jit-aborts", "count>0"),
                     0);
    assert_int_equal(gate(BRANCHING, "jit-aborts", "count>0"), 2);
    assert_int_equal(gate(BRANCHING, "jit-guards", "fail_percent>60"), 0);
    assert_int_equal(gate(BRANCHING_LOOP BRANCHING_BRIDGES, "jit-guards", "fail_percent>60"), 2);
    assert_int_equal(gate(BRANCHING_LOOP BRANCHING_BRIDGES, "jit-guards", "bridges>1"), 1);
}

static void a_misspelt_value_is_an_error(void **state) {
    (void)state;
    const char *log = ESCAPES BRANCHING;
    assert_int_equal(gate(log, "jit-loops", "kind=aborted"), 0);
    assert_int_equal(gate(log, "jit-loops", "kind=abortd"), 2);
    assert_int_equal(gate(log, "jit-time", "phase=tracng"), 2);
    assert_int_equal(gate(log, "jit-ops", "part=bdy"), 2);
    assert_int_equal(gate(log, "jit-guards", "guard=guard_valu"), 2);
    assert_int_equal(gate(log, "jit-aborts", "reason=vable_escap"), 2);
    assert_int_equal(gate(ABORT(NEW, HEAD "\n"), "jit-aborts", "reason=ABORT_NEW"), 1);
    const char *summary = fixture("plain/summary.log");
    assert_int_equal(RUN("--report", "counters", "--fail-if", "name=guard", summary).status, 2);
    assert_int_equal(RUN("--report", "counters", "--fail-if", "name=guards", summary).status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(iterations_are_the_labels_alone),
        TEST(a_chain_has_the_rate_of_its_first_guard),
        TEST(a_report_has_every_operation_with_its_line),
        TEST(the_browser_unfolds_traces_into_lines),
        TEST(noise_is_bookkeeping_and_bytecodes_that_cost_nothing),
        TEST(only_a_place_without_code_never_compiled),
        TEST(loops_pair_by_their_position_in_the_function),
        TEST(aborts_that_only_moved_are_the_same),
        TEST(a_recompiled_loop_is_traced_to_the_assignment),
        TEST(aborts_are_told_once_and_by_line),
        TEST(a_long_chain_is_a_finding_unless_it_resumes_a_generator),
        TEST(too_long_a_trace_is_laid_to_its_longest_function),
        TEST(an_ordinary_warm_up_is_no_finding),
        TEST(a_missing_category_is_named),
        TEST(a_new_loop_that_only_aborts_counts_its_aborts_as_new),
        TEST(aborts_are_not_gone_where_they_were_not_logged),
        TEST(a_gate_passes_only_on_evidence),
        TEST(a_misspelt_value_is_an_error),
    };
    return RUN_TESTS(tests);
}
