/* Build logs give the remarks that the records of the same build would. */
#include "tests/support/compile.h"
#include "tests/support/samples.h"

#define MISSED ": remark: loop not vectorized [-Rpass-missed=loop-vectorize]\n"
#define WHY(words) ": remark: loop not vectorized: " words " [-Rpass-analysis=loop-vectorize]\n"
#define CALL WHY("call instruction cannot be vectorized")
#define BOUNDS WHY("cannot identify array bounds")
#define VECTORIZED                                                                                 \
    ": remark: vectorized loop (vectorization width: 4, interleaved count: 2) "                    \
    "[-Rpass=loop-vectorize]\n"
#define INLINED ": remark: 'f' inlined into 'g' with (cost=5, threshold=225) [-Rpass=inline]\n"
#define NOT_INLINED                                                                                \
    ": remark: 'h' not inlined into 'g' because too costly to inline (cost=300, threshold=225) "   \
    "[-Rpass-missed=inline]\n"
#define HOISTED ": remark: hoisting add [-Rpass=licm]\n"

static const char *remarks_of(const char *log, const char *columns) {
    Study *study = load_string(log);
    assert_string_equal(problems_of(study), "");
    return table_text(open_view("remarks", study, NULL), columns);
}

static const char *loops_of(const char *log) {
    return table_text(open_view("vectorization", load_string(log), NULL),
                      "file line verdict reasons");
}

static void each_producers_line_is_a_remark(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a.c:3:5" HOISTED, "Passed,licm,Hoisted,a.c,3,5,hoisting add"},
        {"C:\\src\\a.c(3,5)" HOISTED, "Passed,licm,Hoisted,C:\\src\\a.c,3,5,hoisting add"},
        {"a.c:3:5: remark: hoisting add\n", "Passed,licm,Hoisted,a.c,3,5,hoisting add"},
        {"remark: a.c:3:5: hoisting add\n", "Passed,licm,Hoisted,a.c,3,5,hoisting add"},
        {"a.c:3:5: hoisting add\n", "Passed,licm,Hoisted,a.c,3,5,hoisting add"},
        {"remark: <unknown>:0:0: hoisting add\n",
         "Passed,licm,Hoisted,null,null,null,hoisting add"},
        {"note: a.rs:3:5 licm (success): hoisting add\n\n",
         "Passed,licm,Hoisted,a.rs,3,5,hoisting add"},
        {"a.c:3:5: remark: fused 2 loops [-Rpass=fuse]\n",
         "Passed,fuse,fused N loops,a.c,3,5,fused 2 loops"},
        {"a.c:3:5: warning: loop not unrolled: the optimizer was unable "
         "[-Wpass-failed=transform-warning]\n",
         "Failure,transform-warning,FailedRequestedUnrolling,a.c,3,5,loop not unrolled: the "
         "optimizer was unable"},
        {"ld.lld: warning: a.c:3:5: loop not unrolled: the optimizer was unable\n",
         "Failure,transform-warning,FailedRequestedUnrolling,a.c,3,5,loop not unrolled: the "
         "optimizer was unable"},
        {"a.c:3:5: optimized: loop split\n", "Passed,lsplit,loop split,a.c,3,5,loop split"},
        {"a.c:3:5: missed: odd store: x = y;\n", "Missed,null,odd store,a.c,3,5,odd store: x = y;"},
        {"./a.go:3:5: moved to heap: x\n", "Missed,escape,MovedToHeap,./a.go,3,5,moved to heap: x"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(remarks_of(cases[i][0], "kind pass name file line column message"),
                            test_printf("%s\n", cases[i][1]));
    assert_string_equal(
        remarks_of("a.c:1:1: what is this\na.c:2:1: hoisting add\na.c:3:1: fused loops\n",
                   "line pass"),
        "2,licm\n3,null\n");
}

static void ordinary_diagnostics_are_no_remarks(void **state) {
    (void)state;
    static const char others[] = "b.c:1:1: warning: unused variable 'i' [-Wunused-variable]\n"
                                 "    1 | puts(\"b.c:1:2: missed: it\");\n"
                                 "b.c:9:1: note: declared here\n"
                                 "b.c:1:1: remark: building module 'm' [-Rmodule-build]\n"
                                 "./b.go:3:2: undefined: x\n"
                                 "{\"rendered\":\"note: a.rs:3:5 licm (success): hoisting add\"}\n"
                                 "missed: 3 deadlines\n";
    assert_contains(problems_of(load_string(others)), "output with no remarks");
    assert_string_equal(remarks_of(test_printf("a.c:1:1: optimized: loop split\n"
                                               "a.c:2:1: note: a step of the analysis\n"
                                               "b.c:3:1: note: of another compiler's warning\n"
                                               "    3 | int i;\n%s",
                                               others),
                                   "file line"),
                        "a.c,1\na.c,2\n");
}

static void prefixes_are_dropped_and_paths_are_whole(void **state) {
    (void)state;
    static const char *const prefixes[] = {"",
                                           "2026-01-02T10:15:02.1234567Z ",
                                           "build\tcompile it\t2026-01-02T10:15:02Z ",
                                           "#12 3.456 ",
                                           "web-1  | ",
                                           "[10:15:02] ",
                                           "> ",
                                           "1>",
                                           "    ",
                                           "Jan 02 10:15:02 host make[12]: ",
                                           "cargo:warning=",
                                           "warning: ring@0.17.8: ",
                                           "INFO ",
                                           "[1/2] Building a.o\r"};
    static const char *const paths[] = {"a.c", "my src/a b.c", "/home/x 2/a.c", "../a.c",
                                        "<source>"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        for (size_t j = 0; j < COUNT_OF(paths); j++) {
            const char *p = prefixes[i], *file = paths[j];
            const char *log = test_printf("%s%s:1:1" HOISTED "%s    1 | i++;\n"
                                          "%s%s:2:1: remark: one\n%stwo [-Rpass=p]\n",
                                          p, file, p, p, file, p);
            assert_string_equal(remarks_of(log, "file line"),
                                test_printf("%s,1\n%s,2\n", file, file));
        }
    }
}

static void a_pasted_log_is_the_same(void **state) {
    (void)state;
    const char *log = "a.c:1:1: remark: \nFunction: f [-Rpass-analysis=stack-frame-layout]\n"
                      "a.c:2:1" HOISTED "a.c:3:1" CALL;
    const char *const pastes[][2] = {{"\n", "  \n"}, {" \n", "\n"}, {"not ", "not\u00a0"}};
    for (size_t i = 0; i < COUNT_OF(pastes); i++)
        assert_string_equal(
            remarks_of(replaced(text_of(log), pastes[i][0], pastes[i][1]).data, "name"),
            "StackLayout\nHoisted\nCantVectorizeLibcall\n");
}

static void a_message_can_have_several_lines(void **state) {
    (void)state;
    static const char *const logs[] = {
        "a.c:1:1: remark: loop not vectorized: unsafe dependent memory operations\n"
        "Unknown data dependence. [-Rpass-analysis=loop-vectorize]\nmake: done\n",
        "remark: a.c:1:1: loop not vectorized: unsafe dependent memory operations\n"
        "Unknown data dependence.\nmake: done\n",
        "note: a.rs:1:1 loop-vectorize (analysis): loop not vectorized: unsafe dependent memory "
        "operations\n"
        "      Unknown data dependence.\n\n"};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        const char *remark = remarks_of(logs[i], "name message");
        assert_contains(remark, "UnsafeDep,");
        assert_true(text_ends(text_of(remark), "Unknown data dependence.\n"));
    }
}

static void figures_and_functions_come_from_the_words(void **state) {
    (void)state;
    Study *study = load_string(
        "a.c:5:3: remark: '_Z1gv' not inlined into 'f' because too costly to inline (cost=400, "
        "threshold=-25) (hotness: 7) [-Rpass-missed=inline]\n"
        "a.c:4:1: remark: 4 spills 4.2e+01 total spills cost 2 reloads 1.0e+00 total reloads cost "
        "generated in function [-Rpass-missed=regalloc]\n"
        "a.c:4:1: remark: 56 stack bytes in function 'f' [-Rpass-analysis=prologepilog]\n"
        "a.c:4:1: remark: 90 instructions in function [-Rpass-analysis=asm-printer]\n"
        "a.c:9:1: remark: 12 instructions in function [-Rpass-analysis=asm-printer]\n"
        "b.cc:2:1: missed:   not inlinable: int h(A<1, 2>)/3 -> void k(int, int)/4, call is "
        "unlikely\n"
        "./c.go:1:6: cannot inline m: function too complex: cost 90 exceeds budget 80\n");
    assert_string_equal(
        table_text(open_view("inlining", study, NULL), "line function cost threshold hotness"),
        "1,m,90,80,null\n5,f,400,-25,7\n2,h(A<1, 2>),null,null,null\n");
    Table *functions = open_view("functions", study, NULL);
    assert_int_equal(
        count_rows(functions, "function=f spills=4 reloads=2 stack_bytes=56 instructions=90"), 1);
    assert_value(functions, "function=null", "instructions", "null");
}

static void a_place_that_clang_takes_back_is_corrected(void **state) {
    (void)state;
    assert_string_equal(remarks_of("a.c:9:13" HOISTED "a.c:9:13: note: could not determine the "
                                   "original source location for b.h:0:0\n",
                                   "file line"),
                        "b.h,0\n");
}

static void reasons_find_their_loops_among_parallel_compilers(void **state) {
    (void)state;
    static const char *const logs[] = {
        "a.c:4:1" CALL "b.c:8:1" BOUNDS "a.c:3:1" MISSED "b.c:7:1" MISSED,
        "a.c:4:1" CALL "b.c:8:1" BOUNDS "b.c:7:1" MISSED "a.c:3:1" MISSED,
        "x.h:4:1" CALL "a.c:3:1" MISSED "y.h:8:1" BOUNDS "b.c:7:1" MISSED};
    for (size_t i = 0; i < COUNT_OF(logs); i++)
        assert_string_equal(
            loops_of(logs[i]),
            "a.c,3,missed,CantVectorizeLibcall\nb.c,7,missed,CantIdentifyArrayBounds\n");
    assert_string_equal(loops_of("a.c:4:1" CALL "b.c:7:1" VECTORIZED "a.c:3:1" MISSED),
                        "a.c,3,missed,CantVectorizeLibcall\nb.c,7,vectorized,null\n");
    assert_string_equal(
        loops_of("a.c:3:1: missed: couldn't vectorize loop\n"
                 "b.c:7:1: missed: couldn't vectorize loop\n"
                 "b.c:8:1: missed: not vectorized: control flow in loop.\n"
                 "a.c:4:1: missed: statement clobbers memory: f ();\n"),
        "a.c,3,missed,statement clobbers memory\nb.c,7,missed,control flow in loop\n");
}

static void a_reason_without_its_verdict_is_not_the_next_loops(void **state) {
    (void)state;
    assert_string_equal(loops_of("a.c:4:1" CALL "a.c:8:1" BOUNDS "a.c:12:1" VECTORIZED),
                        "a.c,4,missed,CantVectorizeLibcall\na.c,8,missed,CantIdentifyArrayBounds\n"
                        "a.c,12,vectorized,null\n");
}

#define ENTER(folder) "make[1]: Entering directory '" folder "'\n"
#define LEAVE(folder) "make[1]: Leaving directory '" folder "'\n"

static void paths_start_where_make_says(void **state) {
    (void)state;
    assert_string_equal(
        remarks_of(ENTER("/p/a") "u.c:1:1" HOISTED ENTER(
                       "/p/a/b") "../u.c:2:1" HOISTED
                                 "u.c:3:1" HOISTED LEAVE("/p/a/b") "u.c:4:1" HOISTED LEAVE(
                                     "/p/a") "u.c:5:1" HOISTED,
                   "file line"),
        "/p/a/b/u.c,3\n/p/a/u.c,1\n/p/a/u.c,2\n/p/a/u.c,4\nu.c,5\n");
    assert_string_equal(remarks_of("ninja: Entering directory `out'\n../a.c:1:1" HOISTED, "file"),
                        "a.c\n");
}

static void of_several_open_folders_none_is_guessed(void **state) {
    (void)state;
    const char *top = scratch_folder(), *found = scratch_file("a/u.c", TEXT(""));
    const char *log =
        test_printf(ENTER("%s/a") ENTER("%s/b") "u.c:1:1" HOISTED "v.c:1:1" HOISTED, top, top);
    assert_string_equal(remarks_of(log, "file"), test_printf("%s\nv.c\n", found));
}

static void lines_written_at_once_are_a_loss(void **state) {
    (void)state;
    static const char *const mixtures[] = {"a.c:7:5: b.c:9:2: missed: couldn't vectorize loop\n",
                                           "a.c:7:5: missed: missed: it\n",
                                           ":87:32" HOISTED,
                                           "    9 | intb.c:3:1" HOISTED,
                                           "add [-Rpass=licm]\n",
                                           "a.c:2:1: remark: b.c:3:1" HOISTED};
    for (size_t i = 0; i < COUNT_OF(mixtures); i++) {
        Study *study = load_string(test_printf("a.c:1:1" HOISTED "%s", mixtures[i]));
        assert_contains(problems_of(study),
                        "text:2: skipped 1 line that compilers wrote at the same time");
        assert_true(run_has_problem(study->run, PROBLEM_LOSS));
        assert_int_equal(open_view("remarks", study, NULL)->row_count, 1);
    }
    assert_contains(problems_of(load_string("a.c:1:1" HOISTED "a.c:2:1: remark: loop not vec")),
                    "cut off");
}

static const char *all_views(Study *study) {
    return views_as_text(study, "remarks vectorization inlining functions inputs");
}

static void slices_and_threads_change_nothing(void **state) {
    (void)state;
    static const char *const names[] = {"clang22", "make-coloured", "gcc12-vec",
                                        "opt",     "rustc",         "go-verbose"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = fixture(test_printf("logs/%s.txt", names[i]));
        assert_string_equal(problems_of(load_path(path)), "");
        assert_string_equal(all_views(load_sliced(path, 3, 200)), all_views(load_path(path)));
    }
}

static void code_that_moved_is_no_change(void **state) {
    (void)state;
    Study *old = load_string("a.c:3:1" VECTORIZED "a.c:9:1" VECTORIZED "b.c:3:1" MISSED);
    Study *fresh = load_string("a.c:6:1" VECTORIZED "a.c:12:1" MISSED "b.c:3:1" VECTORIZED);
    Table *table = open_comparison("vectorization", old, fresh);
    assert_int_equal(count_rows(table, "change=same"), 1);
    assert_value(table, "verdict_a=vectorized verdict_b=missed", "line", "12");
    assert_value(table, "verdict_a=missed verdict_b=vectorized", "file", "b.c");
    assert_int_equal(
        count_rows(open_comparison("overview", old, fresh), "finding='Now vectorized'"), 1);
}

static const char *findings_of(const char *log) {
    return table_text(open_view("overview", load_string(log), NULL), "finding advice");
}

static void the_overview_says_what_a_log_lacks(void **state) {
    (void)state;
    assert_contains(findings_of("a.c:3:1" VECTORIZED), "no misses: -Rpass-missed");
    assert_contains(findings_of("a.c:3:1" MISSED), "no reasons: -Rpass-analysis");
    assert_contains(findings_of("a.c:3:1" MISSED), "-fsave-optimization-record");
    assert_contains(findings_of("a.c:3:1" HOISTED), "nothing of the vectorizer: add -Rpass=");
    assert_contains(findings_of("./a.go:1:6: can inline f\n"), "-gcflags=-m=2");
}

static Text caveat_of(const char *view, const char *log) {
    return open_view(view, load_string(log), NULL)->caveat;
}

static void a_log_of_successes_or_misses_alone_says_so(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"vectorization", "a.c:3:1" VECTORIZED,
         "no missed loops. If there are any, -Rpass-missed=loop-"},
        {"vectorization", "a.c:3:1" MISSED, "no vectorized loops. If there are any, -Rpass=loop-"},
        {"vectorization", "a.c:3:1: optimized: loop vectorized using 16 byte vectors\n",
         "no missed loops. If there are any, -fopt-info-vec-optimized-missed"},
        {"inlining", "a.c:3:1" INLINED, "no missed calls. If there are any, -Rpass-missed=inline"},
        {"inlining", "a.c:3:1" NOT_INLINED, "no inlined calls. If there are any, -Rpass=inline"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(caveat_of(cases[i][0], cases[i][1]).data, cases[i][2]);
    assert_null(caveat_of("vectorization", "a.c:3:1" VECTORIZED "a.c:9:1" MISSED).data);
    assert_null(caveat_of("inlining", "a.c:3:1" INLINED "a.c:9:1" NOT_INLINED).data);
    assert_null(caveat_of("inlining", "./a.go:3:5: inlining call to f\n").data);
}

static void a_loop_that_leaves_a_log_of_successes_is_a_finding(void **state) {
    (void)state;
    Study *old = load_string("a.c:3:1" VECTORIZED "b.c:9:1" VECTORIZED);
    Table *table = open_comparison("overview", old, load_string("a.c:3:1" VECTORIZED));
    assert_value(table, "finding~'may no longer be vectorized'", "where", "b.c:9");
    /* A log that has misses would have named it. */
    table = open_comparison("overview", old, load_string("a.c:3:1" VECTORIZED "c.c:1:1" MISSED));
    assert_int_equal(count_rows(table, "finding~'would not tell'"), 0);
}

static void go_has_findings_on_inlining_and_the_heap(void **state) {
    (void)state;
    const char *findings = findings_of(
        "./a.go:1:6: cannot inline f: function too complex: cost 83 exceeds budget 80\n"
        "./a.go:5:6: cannot inline g: function too complex: cost 900 exceeds budget 80\n"
        "./a.go:7:2: moved to heap: x\n");
    assert_contains(findings, "f is not inlined: its cost is only 3 over the budget,If most calls");
    assert_lacks(findings, "g is not inlined");
    assert_contains(findings, "moved to heap: x");
}

static void a_log_against_records_passes_no_gate(void **state) {
    (void)state;
    Ran ran =
        RUN("--report", "remarks", "--fail-if", "change=changed", fixture("plain/small.opt.yaml"),
            "--vs", scratch_file("log", TEXT("small.c:3:1" MISSED)));
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "capture both in the same way");
}

static void sources_in_a_folder_are_no_logs(void **state) {
    (void)state;
    scratch_file("notes.md", TEXT("a.c:1:1" HOISTED));
    scratch_file("config.log", TEXT("conftest.c:1:1" HOISTED));
    scratch_file("build.log", TEXT("a.c:2:1" HOISTED));
    assert_string_equal(table_text(open_view("remarks", load_path(scratch_folder()), NULL), "line"),
                        "2\n");
}

static const char *verdicts(const char *name, const char *columns) {
    return table_text(open_view("vectorization", load_path(fixture(name)), "file=app.c"), columns);
}

static void real_logs_agree_with_their_records(void **state) {
    (void)state;
    static const char columns[] = "line column verdict width reasons";
    assert_string_equal(verdicts("logs/clang22.txt", columns),
                        verdicts("perf/clang/app.opt.yaml.gz", columns));
    const char *gcc = verdicts("perf/gcc/app.c.opt-record.json.gz", "line column verdict");
    assert_string_equal(verdicts("logs/gcc12-vec.txt", "line column verdict"), gcc);
    assert_string_equal(verdicts("logs/gcc16-vec.txt", "line column verdict"), gcc);
}

static void a_log_beside_its_records_is_not_counted(void **state) {
    (void)state;
    Text log = read_whole(fixture("logs/clang22.txt"));
    const char *records =
        scratch_file("b/app.opt.yaml", read_whole(fixture("perf/clang/app.opt.yaml.gz")));
    const char *path = scratch_file("b/a.log", log),
               *folder = test_printf("%s/b", scratch_folder());
    Study *both = load_path(folder);
    assert_string_equal(views_as_text(both, "passes"), views_as_text(load_path(records), "passes"));
    assert_contains(views_as_text(both, "inputs"), "log of the same build");
    assert_contains(RUN("--report", "passes", path, records).err, "counted twice");

    scratch_file("b/a.log", joined(log, TEXT("other.c:1:1" HOISTED)));
    both = load_path(folder);
    assert_int_equal(count_rows(open_view("remarks", both, NULL), "file=other.c"), 1);
    assert_contains(problems_of(both), "of its remarks are not counted");

    scratch_file("b/a.log", read_whole(fixture("logs/gcc12-vec.txt")));
    assert_value(open_view("inputs", load_path(folder), NULL), "format=build-log", "records", "29");
}

static void rustc_is_told_its_own_flags_even_without_places(void **state) {
    (void)state;
    const char *findings = findings_of("note: <unknown file>:0:0 licm (success): hoisting add\n");
    assert_contains(findings, "-Ccodegen-units=1");
    assert_lacks(findings, "-Rpass");
    assert_lacks(findings, "-gline-tables-only");
}

static void gcc_is_not_told_to_add_debug_information(void **state) {
    (void)state;
    scratch_file("a.c", TEXT("int one(void) { return 1; }\n"));
    run_in(".", test_printf("%s -O0 -g a.c", gcc_with_records()));
    const char *findings =
        table_text(open_view("overview", load_path(scratch_folder()), NULL), "finding");
    assert_contains(findings, "The vectorizer wrote nothing");
    assert_lacks(findings, "compile with -g");
}

static void the_misses_in_rusts_library_are_counted(void **state) {
    (void)state;
    assert_contains(findings_of("note: /rustc/abc/library/core/src/slice/iter/macros.rs:180:28 "
                                "loop-vectorize (missed): loop not vectorized\n\n"
                                "note: m.rs:3:5 licm (success): hoisting add\n"),
                    "1 loop in Rust's library not vectorized");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(rustc_is_told_its_own_flags_even_without_places),
        TEST(gcc_is_not_told_to_add_debug_information),
        TEST(the_misses_in_rusts_library_are_counted),
        TEST(each_producers_line_is_a_remark),
        TEST(ordinary_diagnostics_are_no_remarks),
        TEST(prefixes_are_dropped_and_paths_are_whole),
        TEST(a_pasted_log_is_the_same),
        TEST(a_message_can_have_several_lines),
        TEST(figures_and_functions_come_from_the_words),
        TEST(a_place_that_clang_takes_back_is_corrected),
        TEST(reasons_find_their_loops_among_parallel_compilers),
        TEST(a_reason_without_its_verdict_is_not_the_next_loops),
        TEST(paths_start_where_make_says),
        TEST(of_several_open_folders_none_is_guessed),
        TEST(lines_written_at_once_are_a_loss),
        TEST(slices_and_threads_change_nothing),
        TEST(code_that_moved_is_no_change),
        TEST(the_overview_says_what_a_log_lacks),
        TEST(a_log_of_successes_or_misses_alone_says_so),
        TEST(a_loop_that_leaves_a_log_of_successes_is_a_finding),
        TEST(go_has_findings_on_inlining_and_the_heap),
        TEST(a_log_against_records_passes_no_gate),
        TEST(sources_in_a_folder_are_no_logs),
        TEST(real_logs_agree_with_their_records),
        TEST(a_log_beside_its_records_is_not_counted),
    };
    return RUN_TESTS(tests);
}
