/* --build, with the real compilers and build tools. */
#include "tests/support/tools.h"

#include "capture/source_copies.h"

#define VERDICTS "--report", "vectorization", "--format", "csv", "--columns", "function,verdict"

#define QUICK "for (int i = 0; i < n; i++) a[i] = a[i] * 2 + 1;"
#define SLOW "for (int i = 0; i < n; i++) a[i] = rand();"

static void write_function(const char *path, const char *name, const char *body) {
    scratch_file(path, text_of(test_printf("int rand(void);\nvoid %s(int *a, int n) {\n%s\n}\n",
                                           name, body)));
}

/* Its Makefile ignores CFLAGS, and strips the program. */
static void write_project(const char *compiler) {
    needs_tool("make");
    enter_scratch_folder();
    write_function("f.c", "f", QUICK);
    write_function("g.c", "g", QUICK);
    scratch_file("main.c", TEXT("int main(void) { return 0; }\n"));
    scratch_file("Makefile", text_of(test_printf("app: f.o g.o main.o\n\t%s -s $^ -o $@\n"
                                                 "%%.o: %%.c\n\t%s -O3 -c $< -o $@\n",
                                                 compiler, compiler)));
}

static const char *full_path(const char *tool) {
    enter_scratch_folder();
    return shell_output(test_printf("printf %%s $(command -v %s)", needs_tool(tool)));
}

/* Make goes by times, which are coarse, so the object is removed. */
static void edit(const char *name, const char *body) {
    write_function(test_printf("%s.c", name), name, body);
    shell_output(test_printf("rm -f %s.o", name));
}

static void assert_both_vectorized(Ran ran) {
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "f,vectorized");
    assert_contains(ran.out, "g,vectorized");
    assert_lacks(ran.err, "optscope: warning");
}

static void check_same_files_and_code(const char *compiler) {
    static const char look[] = "ls -A; objcopy -O binary -j .text app code; cksum code; rm code";
    write_project(full_path(compiler));
    const char *plain = shell_output(test_printf("make >/dev/null; %s; rm app *.o", look));
    assert_both_vectorized(RUN(VERDICTS, "--build", "make -j3"));
    assert_string_equal(shell_output(look), plain);
    const char *producer = shell_output("readelf -wi app | grep DW_AT_producer");
    assert_contains(producer, " -O3");
    assert_lacks(producer, "optscope-");
}

static void gcc_leaves_the_same_files_and_code_with_its_flags_on_record(void **state) {
    (void)state;
    check_same_files_and_code("gcc");
}

static void clang_leaves_the_same_files_and_code_with_its_flags_on_record(void **state) {
    (void)state;
    check_same_files_and_code("clang");
}

static void clang_is_asked_about_a_command_that_is_not_plain(void **state) {
    (void)state;
    write_project(test_printf("%s @flags", needs_tool("clang")));
    scratch_file("flags", TEXT("-fsave-optimization-record -fno-unroll-loops"));
    assert_both_vectorized(RUN(VERDICTS, "--run", "make"));
    assert_contains(read_whole("f.opt.yaml").data, "Vectorized");
    assert_contains(shell_output("readelf -wi f.o | grep DW_AT_producer"), "-fno-unroll-loops");
}

static void a_cache_does_not_answer_for_the_compiler(void **state) {
    (void)state;
    write_project(test_printf("CCACHE_DIR=cache %s %s", needs_tool("ccache"), full_path("gcc")));
    shell_output("make && rm *.o");
    assert_both_vectorized(RUN(VERDICTS, "--build", "make"));
}

static void cmake_is_captured_without_its_probes_also_if_configured_before(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    needs_tool("cmake");
    needs_tool("ninja");
    scratch_file("CMakeLists.txt", TEXT("cmake_minimum_required(VERSION 3.16)\nproject(app C)\n"
                                        "add_executable(app f.c g.c main.c)\n"
                                        "target_precompile_headers(app PRIVATE <stddef.h>)\n"
                                        "target_compile_options(app PRIVATE -O3 -Werror)\n"));
    assert_both_vectorized(
        RUN(VERDICTS, "--keep", "kept", "--build", "cmake -B out -G Ninja && cmake --build out"));
    assert_string_equal(shell_output("find kept -ipath '*compiler*'"), "");
    assert_both_vectorized(RUN(VERDICTS, "--run", "cmake", "--build", "out", "--clean-first"));
}

static void meson_is_captured_without_its_probes(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    needs_tool("meson");
    scratch_file("meson.build",
                 TEXT("project('app', 'c')\nexecutable('app', 'f.c', 'g.c', 'main.c')\n"));
    assert_both_vectorized(RUN(VERDICTS, "--keep", "kept", "--build",
                               "meson setup --buildtype=release out && meson compile -C out"));
    assert_string_equal(shell_output("ls kept | cut -d. -f1"), "f\ng\nmain\n");
}

static void what_a_script_compiles_and_deletes_is_a_probe(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    Ran ran = RUN(VERDICTS, "--build",
                  "sed s/void.f/void\\ probe/ f.c > t.c && gcc -O3 -c t.c && rm t.c t.o && make");
    assert_both_vectorized(ran);
    assert_lacks(ran.out, "probe");
}

static void a_compiler_keeps_its_streams_and_its_status(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    const char *line = "echo 'int x;' | gcc -S -x c - -o - > x.s; gcc -dumpversion > version;"
                       "gcc -c missing.c 2> said; echo $? > status; make";
    Ran ran = RUN(VERDICTS, "--build", line);
    assert_both_vectorized(ran);
    assert_contains(read_whole("x.s").data, ".globl");
    assert_string_equal(read_whole("version").data, shell_output("gcc -dumpversion"));
    assert_contains(read_whole("said").data, "missing.c");
    assert_string_equal(read_whole("status").data, "1\n");
}

static void skipped_files_keep_their_records_and_deleted_ones_do_not(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    RUN(VERDICTS, "--keep", "kept", "--build", "make");
    assert_both_vectorized(RUN(VERDICTS, "--keep", "kept", "--build", "make"));
    edit("f", SLOW);
    Ran ran = RUN(VERDICTS, "--keep", "kept", "--build", "make");
    assert_contains(ran.out, "f,missed");
    assert_lacks(ran.out, "f,vectorized");
    assert_contains(ran.out, "g,vectorized");
    assert_lacks(RUN(VERDICTS, "--keep", "kept", "--build", "rm g.c g.o").out, "g,");
}

static void a_build_that_compiles_too_little_says_what_to_do(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    shell_output("make");
    Ran ran = RUN(VERDICTS, "--build", "make");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "make -B");
    edit("f", SLOW);
    ran = RUN(VERDICTS, "--build", "make");
    assert_contains(ran.out, "f,missed");
    assert_contains(ran.err, "g.o and 1 more were built without optscope");
}

static void a_library_that_came_built_does_not_fail_a_strict_run(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    shell_output("gcc -c g.c && ar rc libg.a g.o && touch -d yesterday libg.a");
    Ran ran = RUN(VERDICTS, "--strict", "--build", "gcc -O3 f.c main.c libg.a");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "libg.a was built without optscope");
}

static void records_do_not_outlive_a_build_without_optscope(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    RUN(VERDICTS, "--keep", "kept", "--build", "make");
    edit("f", SLOW);
    shell_output("make");
    Ran ran = RUN(VERDICTS, "--keep", "kept", "--build", "make");
    assert_lacks(ran.out, "f,vectorized");
    assert_contains(ran.err, "f.o was built without optscope");
    assert_contains(RUN(VERDICTS, "--keep", "kept", "--build", "make").err,
                    "f.o was built without");
    assert_lacks(RUN(VERDICTS, "--keep", "kept", "--build", "make -B").err, "without optscope");
    assert_lacks(RUN(VERDICTS, "--keep", "kept", "--build", "make").err, "without optscope");
}

static void a_failing_build_shows_its_errors_and_loses_nothing(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    RUN(VERDICTS, "--keep", "kept", "--build", "make");
    edit("f", SLOW);
    edit("g", "undeclared++;");
    Ran ran = RUN(VERDICTS, "--keep", "kept", "--build", "make", "--run", "touch", "ran");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "undeclared");
    assert_contains(ran.err, "the build exited with status 2");
    assert_lacks(shell_output("ls"), "ran\n");
    assert_both_vectorized(RUN(VERDICTS, "kept"));
    edit("g", QUICK);
    ran = RUN(VERDICTS, "--keep", "kept", "--build", "make");
    assert_lacks(ran.err, "-c f.c");
    assert_contains(ran.out, "f,missed");
    assert_contains(ran.out, "g,vectorized");
}

static void namesakes_in_a_recursive_build_keep_their_own_text(void **state) {
    (void)state;
    needs_tool("gcc");
    enter_scratch_folder();
    write_function("p/m.c", "f", QUICK);
    write_function("q/m.c", "g", SLOW);
    RUN(VERDICTS, "--keep", "kept", "--build", "for d in p q; do (cd $d; gcc -O3 -c m.c); done");
    shell_output("rm -r p q");
    SourceFiles files = source_copies_list(load_path("kept"));
    arena_adopt(test_arena(), files.items);
    assert_int_equal(files.count, 2);
    assert_contains(files.items[0]->lines[2].data, QUICK);
    assert_contains(files.items[1]->lines[2].data, SLOW);
}

static void records_that_the_build_writes_itself_count_once(void **state) {
    (void)state;
    write_project(test_printf("%s -fsave-optimization-record", needs_tool("gcc")));
    const char *captured = RUN("--report", "passes", ".", "--run", "make").out;
    assert_contains(captured, "vect");
    assert_string_equal(captured, RUN("--report", "passes", ".").out);
}

static void each_side_of_a_comparison_can_have_its_build(void **state) {
    (void)state;
    write_project(needs_tool("gcc"));
    write_function("slow.c", "f", SLOW);
    Ran ran = RUN(VERDICTS, "--build", "make", "--vs", "--build", "cp slow.c f.c; make -B");
    assert_contains(ran.out, "f,vectorized,missed");
}

static void go_and_cargo_are_captured_in_a_line_of_shell(void **state) {
    (void)state;
    needs_tool("go");
    needs_tool("cargo");
    enter_scratch_folder();
    skip_unless("RUSTC_BOOTSTRAP=1 rustc -Zhelp | grep remark-dir");
    scratch_file("go/go.mod", TEXT("module example.com/shop\n"));
    scratch_file("go/c.go", TEXT("package shop\nfunc Fill(n int) *int { return &n }\n"));
    scratch_file("Cargo.toml", TEXT("[package]\nname = 'app'\nversion = '1.0.0'\n[workspace]\n"));
    scratch_file("src/lib.rs", TEXT("#[inline(never)]\n"
                                    "pub fn triple(v: &mut [u32]) { for x in v { *x *= 3 } }"));
    Ran ran = RUN("--report", "remarks", "--build",
                  "go version && cargo build -r --offline && cd go && go build");
    assert_contains(ran.out, "moved to heap: n");
    assert_contains(ran.out, "vectorized loop");
    assert_lacks(ran.err, "optscope: warning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gcc_leaves_the_same_files_and_code_with_its_flags_on_record),
        TEST(clang_leaves_the_same_files_and_code_with_its_flags_on_record),
        TEST(clang_is_asked_about_a_command_that_is_not_plain),
        TEST(a_cache_does_not_answer_for_the_compiler),
        TEST(cmake_is_captured_without_its_probes_also_if_configured_before),
        TEST(meson_is_captured_without_its_probes),
        TEST(what_a_script_compiles_and_deletes_is_a_probe),
        TEST(a_compiler_keeps_its_streams_and_its_status),
        TEST(skipped_files_keep_their_records_and_deleted_ones_do_not),
        TEST(a_build_that_compiles_too_little_says_what_to_do),
        TEST(a_library_that_came_built_does_not_fail_a_strict_run),
        TEST(records_do_not_outlive_a_build_without_optscope),
        TEST(a_failing_build_shows_its_errors_and_loses_nothing),
        TEST(namesakes_in_a_recursive_build_keep_their_own_text),
        TEST(records_that_the_build_writes_itself_count_once),
        TEST(each_side_of_a_comparison_can_have_its_build),
        TEST(go_and_cargo_are_captured_in_a_line_of_shell),
    };
    return RUN_TESTS(tests);
}
