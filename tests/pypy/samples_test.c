/* How samples reach a log's traces. The recordings are written here, and name a PyPy that is not
 * installed, so their stacks are searched. One tick of the log is one nanosecond of perf's. */
#include "input/owners.h"
#include "tests/support/jit_text.h"
#include "tests/support/recording.h"

enum {
    CODE = 0x10000,
    LIBRARY = 0x900000,
    STACK = 0x7000000,
    PERIOD = 1000000,
    FIRST = 7,
    CHILD = 8
};
/* Places in a loop's code. */
enum { IN_ADD = 0x21, AFTER_CALL = 0x50, IN_SLOW_PATH = 0x120 };

#define POP "+64: call_n(ConstClass(ll_pop_zero__listPtr), p0, descr=<Callv 0 r EF=5>)\n"
#define NEW "+64: p2 = new_with_vtable(descr=<SizeDescr 8>)\n"

static Buffer text;

static void add_section(uint64_t from, uint64_t to, const char *name, const char *body) {
    buffer_printf(&text, "[%llx] {%s\n%s[%llx] %s}\n", (unsigned long long)from, name, body,
                  (unsigned long long)to, name);
}

static void add_mark(unsigned process, unsigned time, const char *capture) {
    add_section(time, time, "jit-clock",
                test_printf("process %u tick %u time %u%s\n", process, time, time, capture));
}

/* Line 2 adds, and line 3 has the operation. */
static void add_loop(unsigned time, unsigned number, const char *function, unsigned address,
                     const char *operation) {
    const char *header = test_printf("Loop %u (%s;app.py:1-2~#0 FOR_ITER)", number, function);
    add_section(time, time, "jit-backend-addr",
                test_printf("%s has address 0x%x to 0x%x (bootstrap 0x%x)\n  end: 0x%x\n", header,
                            address + 16, address + 256, address, address + 512));
    add_section(
        time, time, "jit-log-opt-loop",
        test_printf(
            "# %s : loop with 0 ops\n[p0]\n+16: label(p0, descr=TargetToken(%u))\n"
            "debug_merge_point(0, 0, '%s;app.py:1-2~#0 FOR_ITER')\n+32: i1 = int_add(i0, 1)\n"
            "debug_merge_point(0, 0, '%s;app.py:1-3~#2 CALL_METHOD')\n%s"
            "+96: jump(p0, descr=TargetToken(%u))\n+256: --end of the loop--\n",
            header, number, function, function, operation, number));
}

static void save_log(const char *name) {
    scratch_file(name, buffer_text(&text));
    buffer_free(&text);
    text = (Buffer){0};
}

static void start_recording(void) {
    enum {
        FIELDS = 1 << 16 | 1 << 13 | 1 << 12 | 1 << 8 | 7,
        SAMPLE_ID_ALL = 1 << 18,
        SIZE = 96,
        BP_SP_IP = 7 << 6
    };
    recording_start_pipe();
    recording_begin(PERF_ATTR, 0);
    recording_put(PERF_SOFTWARE, 4);
    recording_put(SIZE, 4);
    recording_put(PERF_CPU_CLOCK, 16);
    recording_put(FIELDS, 16);
    recording_put(SAMPLE_ID_ALL, 40);
    recording_put(BP_SP_IP, 16);
    recording_put(1, 8);
    recording_end();
    recording_add_mapping((RecordedMapping){1, FIRST, CODE, CODE}, "//anon");
    recording_add_mapping((RecordedMapping){1, FIRST, LIBRARY, CODE}, "/gone/libpypy3.9-c.so");
}

/* `caller` is the place in a trace to which it returns, or 0. */
static void add_samples(unsigned count, unsigned process, unsigned time, unsigned address,
                        unsigned caller) {
    enum { WORDS = 32, CALL_SLOT = 1, TRACE_SLOT = 25 };
    for (unsigned i = 0; i < count; i++) {
        recording_begin(PERF_SAMPLE, PERF_IN_USER);
        const uint64_t fields[] = {1, address, process, time + i, PERIOD,
                                   2, 0,       STACK,   address,  (uint64_t)WORDS * 8};
        for (size_t field = 0; field < COUNT_OF(fields); field++)
            recording_put(fields[field], 8);
        uint64_t words[WORDS] = {[CALL_SLOT] = caller, [TRACE_SLOT] = LIBRARY + 1};
        for (size_t word = 0; word < WORDS; word++)
            recording_put(words[word], 8);
        recording_put((uint64_t)WORDS * 8, 8);
        recording_end();
    }
}

static Study *load_both(void) {
    scratch_file("run/perf.data", recording_take());
    return load_path(test_printf("%s/run", scratch_folder()));
}

static const char *samples_by_loop(Study *study) {
    return table_text(open_view("jit-loops", study, NULL), "function samples");
}

/* drain spends 70 ms in pop(0), and spin 20 ms in its own code. */
static Study *load_two_loops(unsigned calls) {
    add_mark(FIRST, 100, "");
    add_loop(200, 1, "spin", CODE, "");
    add_loop(300, 2, "drain", CODE + 0x1000, POP);
    add_mark(FIRST, 9000, "");
    add_section(
        9000, 9000, "jit-backend-counts",
        test_printf("entry 1:1\nTargetToken(1):900000000\nentry 2:1\nTargetToken(2):%u\n", calls));
    save_log("run/pypy.log");
    start_recording();
    add_samples(20, FIRST, 1000, CODE + IN_ADD, 0);
    add_samples(70, FIRST, 2000, LIBRARY + 0x40, CODE + 0x1000 + AFTER_CALL);
    add_samples(10, FIRST, 3000, LIBRARY + 0x800, 0);
    return load_both();
}

static void a_residual_call_has_its_time_in_every_view(void **state) {
    (void)state;
    Study *study = load_two_loops(7000);
    assert_string_equal(samples_by_loop(study), "spin,20\ndrain,70\n");
    Table *loops = open_view("jit-loops", study, NULL);
    assert_int_equal(loops->order.column, table_column(loops, "time_percent"));
    Table *ops = open_view("jit-ops", study, NULL);
    assert_value(ops, "time_percent>50", "callee", "list.pop(0)");
    assert_value(ops, "samples=20", "operation", "int_add");
    assert_value(open_view("jit-lines", study, NULL), "function=drain", "line", "3");
    Table *overview = open_view("overview", study, NULL);
    assert_value(overview, "severity=problem", "where", "app.py:3");
    assert_value(overview, "severity=problem", "rule", "library-call");
    const char *findings = table_text(overview, "finding");
    assert_contains(findings, "(10 µs a call)");
    assert_contains(findings,
                    "compiled code 20.0%, calls from compiled code 70.0%, the interpreter 10.0%");
    assert_contains(findings, "is not installed here");
    assert_lacks(findings, "libpypy");
}

static void the_same_call_on_a_short_list_is_no_problem(void **state) {
    (void)state;
    Table *overview = open_view("overview", load_two_loops(7000000), NULL);
    assert_int_equal(count_rows(overview, "severity=problem"), 0);
    assert_value(overview, "rule=library-call", "advice", "null");
}

static Study *load_reused_code(bool has_clock) {
    if (has_clock)
        add_mark(FIRST, 100, "");
    add_loop(200, 1, "freed", CODE, "");
    add_loop(300, 2, "kept", CODE + 0x1000, "");
    add_loop(5000, 3, "later", CODE, "");
    if (has_clock)
        add_mark(FIRST, 9000, "");
    save_log("run/pypy.log");
    start_recording();
    add_samples(10, FIRST, 1000, CODE + IN_ADD, 0);
    add_samples(5, FIRST, 2000, CODE + 0x1000 + IN_ADD, 0);
    add_samples(30, FIRST, 6000, CODE + IN_ADD, 0);
    return load_both();
}

static void reused_addresses_go_by_the_time_of_the_sample(void **state) {
    (void)state;
    assert_string_equal(samples_by_loop(load_reused_code(true)), "freed,10\nkept,5\nlater,30\n");
}

static void without_a_clock_reused_addresses_go_to_no_loop(void **state) {
    (void)state;
    Study *study = load_reused_code(false);
    assert_string_equal(samples_by_loop(study), "freed,null\nkept,5\nlater,null\n");
    assert_contains(table_text(open_view("overview", study, NULL), "finding"),
                    "not told apart 88.9%");
}

static void a_forked_process_has_its_own_traces_and_its_parents_earlier_ones(void **state) {
    (void)state;
    add_mark(FIRST, 100, "");
    add_loop(200, 1, "shared", CODE, "");
    add_loop(3000, 2, "of_parent", CODE + 0x1000, "");
    add_mark(FIRST, 9000, "");
    save_log("run/pypy.log");
    add_mark(CHILD, 2000, "");
    add_loop(2500, 2, "of_child", CODE + 0x1000, "");
    save_log("run/pypy_002.log");
    start_recording();
    add_samples(1, FIRST, 1000, CODE + IN_ADD, 0);
    recording_begin(PERF_FORK, PERF_IN_USER);
    recording_put(CHILD | (uint64_t)FIRST << 32, 24);
    recording_end_at(CHILD, 1900);
    add_samples(2, CHILD, 2100, CODE + IN_ADD, 0);
    add_samples(10, FIRST, 4000, CODE + 0x1000 + IN_ADD, 0);
    add_samples(20, CHILD, 4000, CODE + 0x1000 + IN_ADD, 0);
    assert_string_equal(samples_by_loop(load_both()), "shared,3\nof_parent,10\nof_child,20\n");
}

static void a_collection_goes_to_the_line_that_allocates(void **state) {
    (void)state;
    add_mark(FIRST, 100, "");
    add_loop(200, 1, "build", CODE, NEW);
    add_section(1000, 2000, "gc-minor", "");
    add_section(3000, 4000, "jit-tracing", AT(other, 9, 0) "\ncompiled new loop\n");
    add_mark(FIRST, 9000, "");
    save_log("run/pypy.log");
    start_recording();
    add_samples(10, FIRST, 10, LIBRARY + 0x800, 0);
    add_samples(50, FIRST, 1100, LIBRARY + 0x40, CODE + IN_SLOW_PATH);
    add_samples(40, FIRST, 3100, LIBRARY + 0x900, 0);
    Table *overview = open_view("overview", load_both(), NULL);
    assert_value(overview, "rule=allocation", "where", "app.py:3");
    assert_value(overview, "rule=allocation", "finding",
                 "build: allocates objects; 100% of that time is in the collector");
    assert_int_equal(only_row(overview, "rule=jit-compiling"),
                     only_row(overview, "rule=allocation") + 1);
    assert_contains(table_text(overview, "finding"),
                    "the collector 50.0%, compiling 40.0%, starting PyPy 10.0%");
    assert_true(cell_at(overview, only_row(overview, "rule=jit-overhead"), "time_percent").real ==
                10);
}

static Table *overview_of_aborts(unsigned samples_between) {
    add_mark(FIRST, 100, "");
    add_loop(200, 1, "spin", CODE, "");
    for (unsigned time = 1000; time <= 8000; time += 1000)
        add_section(time, time + 10, "jit-tracing",
                    AT(audit, 9, 0) "\n~~~ ABORTING TRACING ABORT_ESCAPE\n");
    add_mark(FIRST, 20000, "");
    save_log("run/pypy.log");
    start_recording();
    add_samples(samples_between, FIRST, 2100, LIBRARY + 0x800, 0);
    add_samples(200, FIRST, 10000, CODE + IN_ADD, 0);
    return open_view("overview", load_both(), NULL);
}

static void aborts_are_a_problem_only_where_they_cost_time(void **state) {
    (void)state;
    assert_value(overview_of_aborts(200), "severity=problem time_percent=50", "rule", "jit-aborts");
    assert_value(overview_of_aborts(5), "rule=jit-aborts", "severity", "note");
    assert_int_equal(count_rows(overview_of_aborts(0), "rule=jit-aborts"), 0);
}

static void a_librarys_line_leads_to_the_line_that_calls_it(void **state) {
    (void)state;
    add_mark(FIRST, 100, "");
    add_loop(200, 1, "main", CODE,
             BYTECODE(1, "load;/v/site-packages/y.py:1-5~#0 CALL")
                 BYTECODE(2, "fetch;/v/site-packages/y.py:7-8~#0 CALL") POP);
    add_mark(FIRST, 9000, "");
    save_log("run/pypy.log");
    start_recording();
    add_samples(50, FIRST, 1000, LIBRARY + 0x40, CODE + AFTER_CALL);
    Study *study = load_both();
    Table *overview = open_view("overview", study, NULL);
    assert_value(overview, "rule=library-call", "where", "app.py:3");
    assert_contains(table_text(overview, "finding"),
                    "main → load → fetch (y.py:8): calls list.pop(0)");
    assert_value(open_view("jit-lines", study, NULL), "function=main total_percent=100", "samples",
                 "0");
}

static void samples_of_another_run_give_no_time(void **state) {
    (void)state;
    add_loop(200, 1, "spin", CODE + 0x4000, "");
    save_log("run/pypy.log");
    start_recording();
    add_samples(50, FIRST, 1000, CODE + IN_ADD, 0);
    add_samples(1, FIRST, 2000, LIBRARY, 0);
    Study *study = load_both();
    assert_string_equal(samples_by_loop(study), "spin,null\n");
    assert_contains(problems_of(study), "Both must come from one run");
}

static void samples_without_stacks_time_the_compiled_code_alone(void **state) {
    (void)state;
    add_loop(200, 1, "spin", CODE, "");
    save_log("run/pypy.log");
    recording_start_clock();
    recording_add_mapping((RecordedMapping){1, FIRST, CODE, CODE}, "//anon");
    for (unsigned i = 0; i < 4; i++)
        recording_add_sample((RecordedSample){1000 + i, FIRST, i ? LIBRARY : CODE + IN_ADD});
    Study *study = load_both();
    assert_string_equal(samples_by_loop(study), "spin,1\n");
    assert_contains(value_at(open_view("overview", study, NULL),
                             only_row(open_view("overview", study, NULL), "time_percent=75"),
                             "advice"),
                    "--call-graph dwarf");
}

static void save_run(const char *name, const char *capture) {
    add_mark(FIRST, 100, capture);
    add_loop(200, 1, "spin", CODE, "");
    save_log(name);
}

static void the_logs_of_one_capture_are_repeats_and_compare_with_a_single_run(void **state) {
    (void)state;
    save_run("runs/pypy.log", " capture a1");
    save_run("runs/pypy.2.log", " capture a1");
    save_run("two/pypy.log", " capture b1");
    save_run("two/pypy.2.log", " capture c1");
    Study *runs = load_path(test_printf("%s/runs", scratch_folder()));
    assert_string_equal(table_text(open_view("jit-loops", runs, NULL), "repeats"), "2\n");
    assert_int_equal(
        open_view("jit-loops", load_path(test_printf("%s/two", scratch_folder())), NULL)->row_count,
        2);
    Study *single = load_path(test_printf("%s/two/pypy.log", scratch_folder()));
    assert_string_equal(table_text(open_comparison("jit-loops", runs, single), "change"), "same\n");
    assert_string_equal(table_text(open_comparison("jit-loops", single, runs), "change"), "same\n");
}

static Study *load_aborting(unsigned aborts, const char *seconds) {
    add_loop(200, 1, "spin", CODE, "");
    add_section(300, 300, "jit-tracing", AT(spin, 2, 0) "\ncompiled new loop\n");
    for (unsigned i = 0; i < aborts; i++)
        buffer_add_string(&text, ABORT(ESCAPE, AT(audit, 9, 0) "\n"));
    add_section(900, 900, "jit-summary",
                test_printf("Tracing:\t1\t0.001\nBackend:\t1\t0.001\nTOTAL:\t\t%s\n", seconds));
    return load_text(arena_keep(test_arena(), &text));
}

static void fewer_aborts_are_not_good_in_a_slower_run(void **state) {
    (void)state;
    Study *before = load_aborting(30, "1.0");
    assert_value(open_comparison("overview", before, load_aborting(0, "0.9")), "rule=jit-change",
                 "severity", "good");
    Table *slower = open_comparison("overview", before, load_aborting(0, "2.0"));
    assert_int_equal(count_rows(slower, "severity=good"), 0);
    assert_true(only_row(slower, "finding~^Total.time") < only_row(slower, "rule=jit-change"));
}

static Study *load_spinning(const char *folder, unsigned first, unsigned second) {
    add_mark(FIRST, 100, "");
    add_loop(200, 1, "first", CODE, "");
    add_loop(300, 2, "second", CODE + 0x1000, "");
    add_mark(FIRST, 9000, "");
    save_log(test_printf("%s/pypy.log", folder));
    start_recording();
    add_samples(first, FIRST, 1000, CODE + IN_ADD, 0);
    add_samples(second, FIRST, 3000, CODE + 0x1000 + IN_ADD, 0);
    scratch_file(test_printf("%s/perf.data", folder), recording_take());
    return load_path(test_printf("%s/%s", scratch_folder(), folder));
}

static void one_slower_function_is_a_problem_and_a_busy_machine_is_not(void **state) {
    (void)state;
    Study *usual = load_spinning("usual", 800, 200);
    Table *slower = open_comparison("overview", usual, load_spinning("slower", 800, 600));
    assert_value(slower, "rule=total-time", "severity", "problem");
    assert_value(slower, "rule=hot-spot-change", "finding", "second: 0.40 s more");
    Table *busy = open_comparison("overview", usual, load_spinning("busy", 1120, 280));
    assert_int_equal(count_rows(busy, "severity!=note"), 0);
}

static void pypy_is_known_by_its_name(void **state) {
    (void)state;
    assert_true(binary_is_pypy(TEXT("/opt/p/bin/libpypy3.10-c.so")));
    assert_true(binary_is_pypy(TEXT("libpypy-c.so")));
    assert_true(binary_is_pypy(TEXT("/home/me/venv/bin/pypy3.9")));
    assert_false(binary_is_pypy(TEXT("/home/me/pypy3/pypyrus")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_residual_call_has_its_time_in_every_view),
        TEST(the_same_call_on_a_short_list_is_no_problem),
        TEST(reused_addresses_go_by_the_time_of_the_sample),
        TEST(without_a_clock_reused_addresses_go_to_no_loop),
        TEST(a_forked_process_has_its_own_traces_and_its_parents_earlier_ones),
        TEST(a_collection_goes_to_the_line_that_allocates),
        TEST(aborts_are_a_problem_only_where_they_cost_time),
        TEST(a_librarys_line_leads_to_the_line_that_calls_it),
        TEST(samples_of_another_run_give_no_time),
        TEST(samples_without_stacks_time_the_compiled_code_alone),
        TEST(the_logs_of_one_capture_are_repeats_and_compare_with_a_single_run),
        TEST(fewer_aborts_are_not_good_in_a_slower_run),
        TEST(one_slower_function_is_a_problem_and_a_busy_machine_is_not),
        TEST(pypy_is_known_by_its_name),
    };
    return RUN_TESTS(tests);
}
