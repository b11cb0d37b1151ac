/* With the real compilers and runtimes, as far as they are installed. */
#include "tests/support/tools.h"

#include "capture/source_copies.h"

#define VERDICTS "--report", "vectorization", "--format", "csv", "--columns", "function,verdict"

static void needs_gcc(void) {
    needs_tool("gcc");
}

static void write_c_project(const char *folder) {
    scratch_file(test_printf("%s/k.c", folder),
                 TEXT("void f(int *restrict a, int *restrict b, int n) {\n"
                      "    for (int i = 0; i < n; i++) a[i] = b[i] * 2 + 1;\n}\n"));
    scratch_file(test_printf("%s/lib/k.c", folder), TEXT("int main(void) { return 0; }\n"));
    scratch_file(test_printf("%s/more.args", folder), TEXT("--coverage -fstack-usage -c k.c"));
    scratch_file(test_printf("%s/k.c.opt-record.json.gz", folder), TEXT("mine"));
}

static void check_side_files(const char *compiler) {
    static const char *const commands[] = {"@more.args",
                                           "--write-dependencies -c k.c",
                                           "-save-temps -c k.c",
                                           "k.c lib/k.c",
                                           "-fsave-optimization-record -c k.c",
                                           "-gsplit-dwarf -c k.c -o lib/x.o",
                                           "-S k.c -o x.asm",
                                           "-c k.c -o /dev/null",
                                           "-x c -c - < k.c"};
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        write_c_project("plain");
        write_c_project("captured");
        const char *command = test_printf("%s -O3 %s", compiler, commands[i]);
        shell_output(test_printf("cd plain && %s", command));
        assert_contains(shell_output(test_printf("cd captured && %s --report vectorization --run "
                                                 "%s 2>/dev/null",
                                                 program_path(), command)),
                        "vectorized");
        const char *list = "find . | sort; grep -c mine k.c.opt-record.json.gz || true";
        assert_string_equal(shell_output(test_printf("cd captured; %s", list)),
                            shell_output(test_printf("cd plain; %s", list)));
        shell_output("rm -r plain captured");
    }
}

static void gcc_leaves_the_files_that_it_leaves_anyway(void **state) {
    (void)state;
    needs_gcc();
    check_side_files("gcc");
}

static void clang_leaves_the_files_that_it_leaves_anyway(void **state) {
    (void)state;
    check_side_files(needs_tool("clang"));
}

static void a_syntax_error_does_not_replace_whole_records(void **state) {
    (void)state;
    needs_gcc();
    enter_scratch_folder();
    write_c_project(".");
    RUN(VERDICTS, "--keep", "kept", "--run", "gcc", "-O3", "-c", "k.c");
    scratch_file("k.c", TEXT("int f("));
    assert_int_equal(RUN(VERDICTS, "--keep", "kept", "--run", "gcc", "-O3", "-c", "k.c").status, 2);
    assert_contains(RUN(VERDICTS, "kept").out, "f,vectorized");
}

static void each_of_two_namesakes_has_its_own_copy(void **state) {
    (void)state;
    needs_tool("clang");
    enter_scratch_folder();
    static const char *const texts[] = {"int p(int x) { return x + 1; }",
                                        "int q(void) { return 2; }"};
    scratch_file("p/m.c", text_of(texts[0]));
    scratch_file("q/m.c", text_of(texts[1]));
    shell_output(test_printf("for d in p q; do (cd $d && %s --keep ../kept --report inputs --run "
                             "clang -O2 -c m.c 2>&1 && echo edited > m.c) || exit; done",
                             program_path()));
    SourceFiles files = source_copies_list(load_path("kept"));
    arena_adopt(test_arena(), files.items);
    assert_int_equal(files.count, COUNT_OF(texts));
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_true(text_is(files.items[i]->lines[0], texts[i]));
}

/* The first loop can be vectorized only once w is inlined, and the second before that. */
static void check_link_time_verdicts(const char *compiler) {
    enter_scratch_folder();
    scratch_file("w.c", TEXT("int w(int x) { return x * 3 + 1; }\n"));
    scratch_file("f.c", TEXT("int w(int);\nvoid f(int *a, int n) {\n"
                             "    for (int i = 0; i < n; i++) a[i] = w(a[i]);\n"
                             "    for (int i = 0; i < n; i++) a[i] += 7 * i;\n}\n"));
    scratch_file("m.c", TEXT("void f(int *, int);\nint a[9999];\n"
                             "int main(int n, char **v) { f(a, n * 999); return a[n]; }\n"));
    skip_unless(test_printf("%s -flto m.c f.c w.c", compiler));
    const char *const outputs[] = {
        RUN(VERDICTS, "--run", compiler, "-O3", "-flto", "m.c", "f.c", "w.c").out,
        shell_output(test_printf("keep='%s --keep kept --run %s -O3 -g -flto'; "
                                 "{ $keep -c m.c f.c w.c; $keep m.o f.o w.o; } >/dev/null 2>&1; "
                                 "%s --report vectorization kept",
                                 program_path(), compiler, program_path()))};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        assert_contains(outputs[i], "vectorized");
        assert_lacks(outputs[i], "missed");
    }
}

static void with_lto_the_verdicts_are_those_of_clangs_linker(void **state) {
    (void)state;
    check_link_time_verdicts(needs_tool("clang"));
}

static void with_lto_the_verdicts_are_those_of_gccs_linker(void **state) {
    (void)state;
    needs_gcc();
    check_link_time_verdicts("gcc");
}

static void write_crate(const char *version, const char *profile) {
    scratch_file("Cargo.toml",
                 text_of(test_printf("[package]\nname = 'app'\nversion = '%s'\nedition = '2021'\n"
                                     "[dependencies]\ndep = { path = 'dep' }\n"
                                     "[workspace]\n[profile.release]\n%s\n",
                                     version, profile)));
    scratch_file("dep/Cargo.toml", TEXT("[package]\nname = 'dep'\nversion = '1.0.0'\n"));
    scratch_file("dep/src/lib.rs", TEXT("#[inline(never)]\n"
                                        "pub fn triple(v: &mut [u32]) { for x in v { *x *= 3 } }"));
    scratch_file("src/main.rs", TEXT("fn main() { let mut v = vec![1; std::process::id() as usize];"
                                     "dep::triple(&mut v); println!(\"{}\", v[0]) }"));
}

static void cargo_gives_the_same_verdicts_each_time(void **state) {
    (void)state;
    static const char *const profiles[] = {"incremental = true", "lto = true", "lto = 'thin'"};
    needs_tool("cargo");
    enter_scratch_folder();
    skip_unless("RUSTC_BOOTSTRAP=1 rustc -Zhelp | grep remark-dir");
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        write_crate(test_printf("0.%zu.0", i), profiles[i]);
        const char *first =
            RUN(VERDICTS, "--keep", "kept", "--run", "cargo", "build", "-r", "--offline").out;
        assert_contains(first, "dep::triple,vectorized");
        assert_string_equal(RUN(VERDICTS, "--run", "cargo", "build", "-r", "--offline").out, first);
        assert_string_equal(shell_output("ls kept/app.*.opt.opt.yaml | grep -c ."), "1\n");
    }
}

static void go_captures_the_module_and_passes_its_arguments_on(void **state) {
    (void)state;
    needs_tool("go");
    enter_scratch_folder();
    scratch_file("go.mod", TEXT("module example.com/shop\n"));
    scratch_file("cart/c.go", TEXT("package cart\nfunc Fill(n int) *int { return &n }\n"));
    scratch_file("main.go", TEXT("package main\nimport (\"os\"; \"example.com/shop/cart\")\n"
                                 "func main() { println(*cart.Fill(7), os.Args[1:][0]) }\n"));
    Ran ran = RUN("--report", "remarks", "--keep", "kept", "--run", "go", "run", ".", "-gcflags=x");
    assert_contains(ran.err, "\n7 -gcflags=x\n");
    assert_contains(ran.out, "moved to heap: n");
    RUN("--report", "remarks", "--keep", "kept", "--run", "go", "run", "main.go", "x");
    assert_string_equal(shell_output("find kept -name '*.log' | sort"),
                        "kept/example.com/shop/cart.go.log\nkept/main.go.log\n");
}

static void a_program_that_locks_itself_down_runs_and_is_traced(void **state) {
    (void)state;
    static const char *const flags[] = {"--no-warnings", "--frozen-intrinsics", "--permission"};
    enter_scratch_folder();
    const char *node = needs_tracing_node();
    scratch_file("a.js", TEXT("Object.freeze(Error);\n"
                              "console.log(/a+b/.test('aab'), ...process.execArgv, "
                              "...process.argv.slice(2));"));
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        Ran ran = RUN("--report", "patterns", "--format", "csv", "--columns", "pattern,caller",
                      "--run", node, flags[i], "a.js", "--permission");
        assert_contains(ran.err, test_printf("\ntrue %s --permission\n", flags[i]));
        assert_lacks(ran.err, "regexp-caller");
        assert_contains(ran.out, test_printf("a+b,%s/a.js:2", scratch_folder()));
    }
}

static void pypy_still_writes_the_log_that_it_was_asked_for(void **state) {
    (void)state;
    needs_tool("pypy3");
    enter_scratch_folder();
    scratch_file("a.py", TEXT("n = 0\nfor i in range(99999): n += i\n"));
    Ran ran = RUN("--report", "jit-loops", "--run", "PYPYLOG=jit-summary:own.log", "pypy3", "a.py");
    assert_contains(ran.out, "a.py");
    assert_contains(read_whole("own.log").data, "{jit-summary");
    assert_lacks(read_whole("own.log").data, "{jit-log-opt");
}

static void a_hang_up_leaves_a_whole_profile(void **state) {
    (void)state;
    needs_tool("perf");
    enter_scratch_folder();
    skip_unless("perf record -B -N -e cpu-clock -o /dev/null true && env --ignore-signal=HUP true");
    const char *spin = write_tool("spin", "n=0; while [ $n -lt 50000 ]; do n=$((n + 1)); done\n"
                                          "kill -HUP $PPID $(cat optscope.pid) $$");
    shell_output(test_printf("env --default-signal=HUP sh -c 'echo $$ > optscope.pid; exec %s "
                             "--keep kept --report inputs --run %s' 2>&1 || true",
                             program_path(), spin));
    Ran ran =
        RUN("--report", "inputs", "--format", "csv", "--columns", "format", "--strict", "kept");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, "perf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gcc_leaves_the_files_that_it_leaves_anyway),
        TEST(clang_leaves_the_files_that_it_leaves_anyway),
        TEST(a_syntax_error_does_not_replace_whole_records),
        TEST(each_of_two_namesakes_has_its_own_copy),
        TEST(with_lto_the_verdicts_are_those_of_clangs_linker),
        TEST(with_lto_the_verdicts_are_those_of_gccs_linker),
        TEST(cargo_gives_the_same_verdicts_each_time),
        TEST(go_captures_the_module_and_passes_its_arguments_on),
        TEST(a_program_that_locks_itself_down_runs_and_is_traced),
        TEST(pypy_still_writes_the_log_that_it_was_asked_for),
        TEST(a_hang_up_leaves_a_whole_profile),
    };
    return RUN_TESTS(tests);
}
