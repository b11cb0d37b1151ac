/* --runs, and what is kept with a profile. */
#include "tests/support/samples.h"
#include "tests/support/tools.h"

#include "capture/source_copies.h"

#define FILES "--report", "inputs", "--format", "csv", "--columns", "path"
#define LINES "--report", "lines", "--format", "csv", "--columns", "symbol,line", "--strict"

/* A Node.js that runs its script with the shell, and then writes a trace. */
static const char *write_node(void) {
    enter_scratch_folder();
    scratch_file("trace", TEXT(TRACE_HEADER("a+", "a") TRACE_STEP("00", "Succeed")));
    return write_tool("node", "[ $1 = --version ] && exec echo v26.1.0\n"
                              "for script; do :; done; cat trace; sh $script");
}

static void each_run_has_its_own_file_and_keeping_replaces_all(void **state) {
    (void)state;
    const char *node = write_node();
    scratch_file("a.js", TEXT("true"));
    assert_int_equal(RUN(FILES, "--keep", "k", "--runs", "3", "--run", node, "a.js").status, 0);
    assert_string_equal(shell_output("ls k | grep -c trace"), "3\n");
    RUN(FILES, "--keep", "k", "--runs", "2", "--run", node, "a.js");
    assert_string_equal(shell_output("ls k | grep -c trace"), "2\n");
}

static void two_commands_take_turns_and_get_the_same_input(void **state) {
    (void)state;
    const char *node = write_node();
    scratch_file("a.js", TEXT("echo a $(cat) >> log"));
    scratch_file("b.js", TEXT("echo b $(cat) >> log"));
    shell_output(test_printf("echo in | %s --runs 2 --run %s a.js --vs --run %s b.js 2>&1",
                             program_path(), node, node));
    assert_string_equal(read_whole("log").data, "a in\nb in\na in\nb in\n");
}

static void a_command_keeps_a_vs_that_no_other_command_follows(void **state) {
    (void)state;
    const char *clang = write_tool("clang", "printf '<%s>' \"$@\"");
    assert_contains(RUN("--run", clang, "--vs", "b").err, "<--vs><b>");
    assert_contains(RUN("--run", "--", clang, "--vs", "--run", "b").err, "<--vs><--run><b>");
}

static void a_run_that_ends_otherwise_is_left_out(void **state) {
    (void)state;
    const char *node = write_node();
    scratch_file("a.js", TEXT("echo >> log; [ $(wc -l < log) -lt 3 ]"));
    Ran ran = RUN(FILES, "--keep", "k", "--runs", "5", "--run", node, "a.js");
    assert_contains(ran.err, "in run 3 of 5, node exited with status 1");
    assert_string_equal(shell_output("ls k | grep -c trace; wc -l < log"), "2\n3\n");
}

static void the_runs_of_pypy_are_repeats(void **state) {
    (void)state;
    needs_tool("pypy3");
    enter_scratch_folder();
    scratch_file("a.py", TEXT("n = 0\nfor i in range(99999): n += i\n"));
    Ran ran = RUN("--report", "jit-loops", "--format", "csv", "--columns", "repeats", "--filter",
                  "file~a.py", "--runs", "2", "--run", "pypy3", "a.py");
    assert_contains(ran.out, "\n2");
}

#define SPIN                                                                                       \
    "long spin(long n) {\n    volatile long s = 0;\n    while (n--) s += n;\n    return s;\n}\n"
#define BUILD                                                                                      \
    "gcc -O2 -shared -fPIC spin.c -o libspin.so %s && gcc -O2 main.c -L. -lspin -Wl,-rpath,$PWD "  \
    "-o app %s"

static const char *write_program(const char *flags) {
    needs_tool("gcc");
    needs_tool("perf");
    enter_scratch_folder();
    skip_unless("perf record -B -N -e cpu-clock -o /dev/null true");
    scratch_file("spin.c", TEXT(SPIN));
    scratch_file("main.c", TEXT("long spin(long);\nint main(void) { return !spin(50000000); }\n"));
    return test_printf(BUILD, flags, flags);
}

static void check_whole(const char *flags, const char *then) {
    shell_output(test_printf("%s && %s", write_program(flags), then));
    assert_contains(RUN(LINES, "--keep", "k", "--run", "./app").out, "spin,3");
    scratch_file("spin.c", TEXT("\n\n" SPIN));
    shell_output(test_printf(BUILD, flags, flags));
    assert_contains(RUN(LINES, "k").out, "spin,3");
    shell_output("mkdir far && mv k far && tar cf k.tar -C far k && rm -f app libspin* *.c");
    static const char *const copies[] = {"far/k", "k.tar"};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        Ran ran = RUN(LINES, copies[i]);
        assert_int_equal(ran.status, 0);
        assert_contains(ran.out, "spin,3");
        SourceFiles files = source_copies_list(load_path(copies[i]));
        arena_adopt(test_arena(), files.items);
        bool has_old_text = false;
        ARRAY_EACH(file, files)
            has_old_text |= text_starts((*file)->lines[0], "long spin(long n)");
        assert_true(has_old_text);
    }
    assert_string_equal(shell_output("find far -name 'libc*'"), "");
}

static void a_kept_profile_opens_after_a_rebuild_and_elsewhere(void **state) {
    (void)state;
    check_whole("-g", "true");
}

static void so_it_does_without_build_ids(void **state) {
    (void)state;
    check_whole("-g -Wl,--build-id=none", "true");
}

static void so_it_does_with_a_separate_debug_file(void **state) {
    (void)state;
    check_whole("-g", "objcopy --only-keep-debug libspin.so libspin.so.debug && strip libspin.so");
}

static void a_new_build_in_the_folder_replaces_the_profile_of_the_old_one(void **state) {
    (void)state;
    const char *build = write_program("");
    assert_contains(RUN(LINES, "--keep", "k", "--build", build, "--run", "./app").out, "spin,3");
    scratch_file("spin.c", TEXT("\n\n" SPIN));
    assert_int_equal(RUN(FILES, "--keep", "k", "--build", build).status, 0);
    assert_string_equal(shell_output("find k -name 'perf*' -o -name 'libspin*'"), "");
}

static void the_program_of_a_runs_before_the_build_of_b_replaces_it(void **state) {
    (void)state;
    const char *build = write_program("");
    scratch_file("next.c", TEXT("\n\n" SPIN));
    Ran ran = RUN(FILES, "--runs", "2", "--keep", "a", "--build", build, "--run", "./app", "--vs",
                  "--keep", "b", "--build", test_printf("cp next.c spin.c && %s", build), "--run",
                  "./app");
    assert_int_equal(ran.status, 0);
    assert_contains(RUN(LINES, "a").out, "spin,3");
    assert_lacks(RUN(LINES, "a").out, "spin,5");
    assert_contains(RUN(LINES, "b").out, "spin,5");
}

static void a_build_that_is_up_to_date_still_has_its_program_profiled(void **state) {
    (void)state;
    shell_output(write_program("-g"));
    Ran ran = RUN(LINES, "--build", "true", "--run", "./app");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "spin,3");
    assert_contains(ran.err, "the build compiled nothing");
    assert_contains(ran.err, "make -B");
    assert_int_equal(RUN(LINES, "--build", "true").status, 2);
}

static void a_line_of_a_vectorized_loop_is_not_called_unvectorized(void **state) {
    (void)state;
    write_program("");
    scratch_file("sum.c",
                 TEXT("__attribute__((noipa)) float sum(float *m, int n) {\n float s = 0;\n"
                      " for (int j = 0; j < n; j++)\n  for (int i = 0; i < n; i++)\n"
                      "   s += m[j * n + i];\n return s;\n}\n"
                      "float m[1 << 16];\nint main(void) {\n"
                      " for (int r = 0; r < 9000; r++) sum(m, 256);\n}\n"));
    RUN("--keep", "k", "--build", "gcc -O3 -ffast-math sum.c -o sum", "--run", "./sum");
    Table *code = open_view("assembly", load_path("k"), NULL);
    Buffer said = {0};
    for (Row row = 0; row < code->row_count; row++) {
        Detail detail = table_describe(code, row);
        ARRAY_EACH(paragraph, detail.paragraphs)
            buffer_printf(&said, "%.*s\n", TEXT_ARGS(paragraph->text));
        detail_free(&detail);
    }
    const char *all = arena_keep(test_arena(), &said).data;
    assert_contains(all, "%: vectorized");
    assert_lacks(all, "vectorized\nLine: not vectorized");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_run_has_its_own_file_and_keeping_replaces_all),
        TEST(two_commands_take_turns_and_get_the_same_input),
        TEST(a_command_keeps_a_vs_that_no_other_command_follows),
        TEST(a_run_that_ends_otherwise_is_left_out),
        TEST(the_runs_of_pypy_are_repeats),
        TEST(a_kept_profile_opens_after_a_rebuild_and_elsewhere),
        TEST(so_it_does_without_build_ids),
        TEST(so_it_does_with_a_separate_debug_file),
        TEST(a_new_build_in_the_folder_replaces_the_profile_of_the_old_one),
        TEST(the_program_of_a_runs_before_the_build_of_b_replaces_it),
        TEST(a_build_that_is_up_to_date_still_has_its_program_profiled),
        TEST(a_line_of_a_vectorized_loop_is_not_called_unvectorized),
    };
    return RUN_TESTS(tests);
}
