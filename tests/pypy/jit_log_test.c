/* Reading a PYPYLOG: locations, the join of counts to traces, and damage. */
#include "tests/support/jit_text.h"
#include "tests/support/support.h"

#include "pypy/jit_location.h"

static const char *rows_of(const char *view, Study *study, const char *columns) {
    return table_text(open_view(view, study, NULL), columns);
}

static const char *parts_of(const char *location) {
    JitLocation at;
    jit_location_parse(text_of(location), &at);
    return test_printf("%.*s|%.*s|%d|%d|%d|%.*s", TEXT_ARGS(at.function), TEXT_ARGS(at.file),
                       at.first_line, at.line, at.offset, TEXT_ARGS(at.opcode));
}

static void locations_are_read_from_the_right(void **state) {
    (void)state;
    assert_string_equal(parts_of("f;a; b:1-2~#.py:3-14~#8 FOR_ITER"),
                        "f|a; b:1-2~#.py|3|14|8|FOR_ITER");
    assert_string_equal(parts_of("f;a.py:3--1~#8 NOP"), "f|a.py|3|-1|8|NOP");
    assert_string_equal(parts_of("<code object f, file 'a.py', line 4> #13 SLICE+1"),
                        "f|a.py|4|-1|13|SLICE+1");
    assert_string_equal(parts_of("<code object f. file 'a.py'. line 4> #13 NOP"),
                        "f|a.py|4|-1|13|NOP");
    assert_string_equal(parts_of("<code object f, file \"a.py\", line 4> <generator>"),
                        "f|a.py|4|-1|-1|");
    assert_string_equal(parts_of("tuple.contains [str]"), "tuple.contains [str]||-1|-1|-1|");
}

static void a_real_log_lacks_only_the_warm_up(void **state) {
    (void)state;
    Study *study = load_path(fixture("pypy/counted.log"));
    assert_string_equal(
        rows_of("jit-loops", study, "kind function line compilations iterations bridges"),
        "loop,flat,4,1,776735,1\n");
    assert_string_equal(rows_of("jit-guards", study, "line guard runs"), "5,guard_false,193984\n");
    assert_string_equal(problems_of(study), "");
}

#define TWO_LOOPS_NUMBERED_1 LOOP(1, AT(f, 2, 0), LABEL(10)) LOOP(1, AT(g, 2, 0), LABEL(20))

static void repeated_numbers_join_in_order(void **state) {
    (void)state;
    Study *study = load_string(TWO_LOOPS_NUMBERED_1 COUNTS(
        "entry -1:9\nentry 1:5\nTargetToken(10):70\nentry 1:6\nTargetToken(20):60\n"));
    assert_string_equal(rows_of("jit-loops", study, "function entries iterations"),
                        "f,5,70\ng,6,60\n");
}

static void a_child_does_not_take_the_counts_of_its_parent(void **state) {
    (void)state;
    Study *study = load_string(LOOP(1, AT(g, 2, 0), LABEL(20)) COUNTS(
        "entry 1:5\nTargetToken(10):70\nentry 1:6\nTargetToken(20):60\n"));
    assert_string_equal(rows_of("jit-loops", study, "function entries iterations"), "g,6,60\n");
}

static void counts_that_are_cut_off_leave_the_rest_unknown(void **state) {
    (void)state;
    Study *study = load_string(TWO_LOOPS_NUMBERED_1
                               "[1] {jit-backend-counts\nentry 1:5\nTargetToken(10):70\nentry 1:6");
    assert_string_equal(rows_of("jit-loops", study, "function entries iterations"),
                        "f,5,70\ng,null,null\n");
    assert_contains(problems_of(study),
                    "text:14: skipped a line of jit-backend-counts: the file is cut off here");
}

static void a_bridge_leaves_the_latest_guard_at_its_address(void **state) {
    (void)state;
    Study *study = load_string(LOOP(1, AT(f, 2, 0), GUARD(true, a)) LOOP(
        2, AT(g, 2, 0), GUARD(false, a)) BRIDGE(a, "") LOOP(4, AT(h, 2, 0), GUARD(value, a)));
    assert_string_equal(rows_of("jit-guards", study, "function guard runs"),
                        "g,guard_false,null\n");
}

static void processes_in_one_stream_are_not_added_up(void **state) {
    (void)state;
    Study *study =
        load_string(LOOP(1, AT(f, 2, 0), LABEL(10)) COUNTS("entry 1:1\nTargetToken(10):70\n")
                        LOOP(1, AT(f, 2, 0), LABEL(10)) COUNTS("entry 1:1\nTargetToken(10):30\n"));
    assert_string_equal(rows_of("jit-loops", study, "process compilations iterations"),
                        "1,1,70\n2,1,30\n");
}

static void merged_inputs_keep_their_own_links(void **state) {
    (void)state;
    scratch_file("a.log", TEXT(LOOP(1, AT(f, 2, 0), LABEL(1) GUARD(true, a)) BRIDGE(a, JUMP(1))
                                   COUNTS("entry 1:1\nTargetToken(1):10\nbridge 10:5\n")));
    scratch_file("b.log",
                 TEXT(ABORT(ESCAPE, AT(h, 3, 0) "\n") LOOP(7, AT(g, 2, 0), LABEL(1) GUARD(class, a))
                          BRIDGE(a, JUMP(1)) COUNTS("entry 7:1\nTargetToken(1):8\nbridge 10:2\n")));
    Study *first = load_path(test_printf("%s/a.log", scratch_folder()));
    run_merge(first->run, load_path(test_printf("%s/b.log", scratch_folder()))->run);
    assert_string_equal(rows_of("jit-guards", first, "process function guard fail_percent"),
                        "1,f,guard_true,50\n2,g,guard_class,25\n");
    assert_string_equal(rows_of("jit-aborts", first, "process function"), "2,h\n");
    assert_value(open_view("jit-ops", first, NULL), "process=2 operation=jump", "leads_to",
                 "loop 7");
}

static void only_optimized_traces_count(void **state) {
    (void)state;
    Study *study = load_string(LOOP(1, AT(f, 2, 0), GUARD(true, a)) SECTION(
        "jit-log-rewritten-bridge", "# bridge out of Guard 0xa with 1 ops\n" JUMP(1))
                                   BRIDGE(a, JUMP(1)));
    assert_string_equal(rows_of("jit-loops", study, "bridges"), "1\n");
}

static void names_get_their_commas_back(void **state) {
    (void)state;
    Study *study = load_string(LOOP(
        1, "f;a,b.py:1-2~#0 NOP", BYTECODE(1, "g;a.b.py:5-6~#0 NOP") GUARD(true, a)) BRIDGE(a, ""));
    assert_value(open_view("jit-guards", study, NULL), "function=g", "file", "a,b.py");
}

static void attempts_nest_and_ignore_other_output(void **state) {
    (void)state;
    Study *study = load_string(ABORT(
        ESCAPE, "JIT starting (x86)\n" AT(f, 2, 0) "\n" AT(g, 5, 0) "\nhello\n" ABORT(
                    NOVEL, "unpackiterable [list]\n") "vable escaped during a call in f to 0x1\n"));
    assert_string_equal(
        rows_of("jit-aborts", study, "reason function line last_function last_line"),
        "ABORT_NOVEL,unpackiterable [list],null,unpackiterable [list],null\n"
        "vable_escape,f,2,g,5\n");
    assert_string_equal(problems_of(study), "");
}

static void a_trace_needs_no_markers(void **state) {
    (void)state;
    Study *study = load_string("Look at this:\n> # Loop 3 (" AT(
        f, 2, 0) ") : loop with 2 ops\n> [p0]\n> " LABEL(1) "> " JUMP(1) "print(1)\n");
    assert_string_equal(rows_of("jit-ops", study, "trace operation"),
                        "loop 3,label\nloop 3,jump\n");
    assert_int_equal(study->run->inputs.items[0].skipped, 0);
}

static void an_elided_paste_gives_what_it_has(void **state) {
    (void)state;
    Study *study =
        load_string("...\n" GUARD(true, a) "[...] jit-log-opt-loop}\n[...] {jit-log-opt-bridge\n# "
                                           "bridge out of Guard 0xa with 9 ops\n...\n" JUMP(1));
    assert_string_equal(rows_of("jit-loops", study, "kind iterations bridges"),
                        "fragment,null,1\n");
    assert_contains(problems_of(study), "text:2: the beginning of this trace is missing");
    assert_contains(problems_of(study), "text:6: skipped a line of a trace");
    assert_contains(problems_of(study), "text:4: this jit-log-opt-bridge section is cut off");
}

static void a_trace_that_lost_its_labels_has_unknown_iterations(void **state) {
    (void)state;
    Study *study = load_string(
        SECTION("jit-log-opt-loop", "# Loop 1 (" AT(f, 2, 0) ") : loop with 5 ops\n" LABEL(1))
            COUNTS("entry 1:1\nTargetToken(1):1\nTargetToken(2):999\n"));
    assert_string_equal(rows_of("jit-loops", study, "entries iterations"), "1,null\n");
    assert_contains(problems_of(study), "text:2: this trace has only 1 of its 5 operations");
}

#define TIMED(attempts)                                                                            \
    "[100] {jit-tracing\n[110] {jit-optimize\n[130] jit-optimize}\n[140] jit-tracing}\n[200] "     \
    "{jit-summary\nTracing: \t" #attempts                                                          \
    "\t0.1\nTOTAL: \t\t2.0\nguards: \t1\n[200] jit-summary}\n"

static void a_summary_turns_ticks_into_seconds(void **state) {
    (void)state;
    assert_string_equal(
        rows_of("jit-time", load_string(TIMED(1)), "phase section seconds percent total_percent"),
        "program,null,1.5,75,75\noptimizer,jit-optimize,0.25,12.5,12.5\ntracing,jit-tracing,0.25,"
        "12.5,25\nlogging,jit-summary,0,0,0\n");
}

static void the_summary_of_a_forked_child_calibrates_nothing(void **state) {
    (void)state;
    Table *table = open_view("jit-time", load_string(TIMED(4)), NULL);
    assert_value(table, "phase=program", "seconds", "null");
    assert_value(table, "phase=program", "percent", "75");
}

static void a_recursive_call_is_in_its_function(void **state) {
    (void)state;
    Study *study = load_string(
        ABORT(ESCAPE, AT(down, 5, 44) "\nrecursive function (not inlined): " AT(down, 3, 0) "\n"));
    assert_string_equal(rows_of("jit-aborts", study, "last_function last_line"), "down,3\n");
}

static void a_loop_pasted_after_an_open_section_is_read(void **state) {
    (void)state;
    static const char *const sections[] = {"gc-minor", "jit-tracing", "jit-backend-counts"};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        Study *study =
            load_string(test_printf("[1] {%s\n\nand the loop:\n\n%s", sections[i],
                                    LABEL(1) BYTECODE(0, AT(f, 2, 0)) GUARD(true, a) JUMP(1)));
        assert_string_equal(rows_of("jit-ops", study, "operation"), "label\nguard_true\njump\n");
        assert_string_equal(rows_of("jit-loops", study, "function"), "f\n");
    }
}

static void empty_counts_at_the_start_are_no_exit(void **state) {
    (void)state;
    Study *study = load_string(
        SECTION("jit-tracing", COUNTS("") LOOP(1, AT(f, 2, 0), LABEL(10)) "compiled new loop\n")
            COUNTS("entry 1:1\nTargetToken(10):70\n"));
    assert_string_equal(rows_of("jit-loops", study, "process iterations"), "1,70\n");
    assert_string_equal(problems_of(study), "");
}

static void the_limit_on_nesting_is_named(void **state) {
    (void)state;
    Buffer log = {0};
    for (int i = 0; i < 257; i++)
        buffer_printf(&log, "[1] {jit-%d\n", i);
    buffer_add_string(&log, "[2] jit-256}\n");
    const char *problems = problems_of(load_text(arena_keep(test_arena(), &log)));
    assert_contains(problems, "257: sections are nested past the limit of 256");
    assert_lacks(problems, "cut off");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(locations_are_read_from_the_right),
        TEST(a_real_log_lacks_only_the_warm_up),
        TEST(repeated_numbers_join_in_order),
        TEST(a_child_does_not_take_the_counts_of_its_parent),
        TEST(counts_that_are_cut_off_leave_the_rest_unknown),
        TEST(a_bridge_leaves_the_latest_guard_at_its_address),
        TEST(processes_in_one_stream_are_not_added_up),
        TEST(merged_inputs_keep_their_own_links),
        TEST(only_optimized_traces_count),
        TEST(names_get_their_commas_back),
        TEST(attempts_nest_and_ignore_other_output),
        TEST(a_trace_needs_no_markers),
        TEST(an_elided_paste_gives_what_it_has),
        TEST(a_trace_that_lost_its_labels_has_unknown_iterations),
        TEST(a_summary_turns_ticks_into_seconds),
        TEST(the_summary_of_a_forked_child_calibrates_nothing),
        TEST(a_recursive_call_is_in_its_function),
        TEST(a_loop_pasted_after_an_open_section_is_read),
        TEST(empty_counts_at_the_start_are_no_exit),
        TEST(the_limit_on_nesting_is_named),
    };
    return RUN_TESTS(tests);
}
