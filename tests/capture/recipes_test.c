#include "tests/support/tools.h"

#include "capture/planning.h"

/* The command that would run, or the refusal. The words have spaces between them. */
static const char *planned(const char *line) {
    WordList command = {0};
    ARRAY_PUSH(command, test_printf("PATH=%s/bin", scratch_folder()));
    for (Text rest = text_of(line); rest.length;)
        ARRAY_PUSH(command, arena_copy(test_arena(), text_take_field(&rest, " ")).data);
    CapturePlan plan = {.folder = "OUT", .tools = scratch_folder()};
    Error error;
    Buffer words = {0};
    if (plan_make(&plan, &command, &error))
        plan_describe(&plan, &words);
    else
        buffer_printf(&words, "refused: %s", error.message);
    buffer_printf(&words, "\n%s", plan.note ? plan.note : "");
    plan_free(&plan);
    ARRAY_FREE(command);
    return arena_keep(test_arena(), &words).data;
}

static void gcc_is_known_under_its_many_names(void **state) {
    (void)state;
    static const char *const names[] = {"gcc", "g++-14", "x86_64-linux-gnu-gcc-12", "cc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_tool(names[i], "echo Free Software Foundation");
        assert_contains(planned(test_printf("%s -O3 -c a.c", names[i])),
                        " -fsave-optimization-record -dumpdir OUT/ -g -O3 -c a.c\n");
    }
}

static void launchers_and_settings_may_lead(void **state) {
    (void)state;
    write_tool("gcc", "");
    assert_contains(planned("A=b timeout 5 ccache gcc -O2 -g3 a.c"),
                    "A=b CCACHE_DISABLE=1 timeout 5 ccache gcc -fsave-optimization-record "
                    "-dumpdir OUT/ -O2 -g3 a.c");
    assert_contains(planned("gcc a.c"), "nothing is optimized without -O2");
}

static void the_side_files_of_gcc_stay_where_they_belong(void **state) {
    (void)state;
    static const char *const commands[] = {"gcc -O2 --coverage -c a.c", "gcc -O2 -MD -c a.c",
                                           "gcc -O2 x/util.c y/util.c"};
    write_tool("gcc", "");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_lacks(planned(commands[i]), "-dumpdir");
        assert_contains(planned(commands[i]), "-missed=OUT/gcc.log");
    }
    assert_contains(planned("gcc -O2 -MD -c a.c -o a.o"), "-dumpdir");
}

static void go_keeps_the_flags_that_it_had(void **state) {
    (void)state;
    write_tool("go", "");
    assert_contains(planned("go build ./..."), "go build -gcflags=-m=2 ./... 2> OUT/go.log");
    assert_contains(planned("go build -gcflags -B ."), "-gcflags -B '-gcflags=-B -m=2' .");
    assert_contains(planned("go test -gcflags=all=-l"), "=all=-l '-gcflags=-l -m=2'");
    assert_contains(planned("GOFLAGS=-gcflags=-B go build"), "go build '-gcflags=-B -m=2'");
    assert_contains(planned("go vet"), "refused: --run captures go build");
}

static void rust_keeps_its_toolchain_and_flags(void **state) {
    (void)state;
    write_tool("rustc", "");
    write_tool("cargo", "");
    assert_contains(planned("rustc +nightly -O a.rs"), "rustc +nightly -Ccodegen-units=1");
    assert_contains(planned("RUSTC_WORKSPACE_WRAPPER=mine cargo build"),
                    "OPTSCOPE_NEXT_WRAPPER=mine");
    assert_contains(planned("cargo build"), "without --release");
    assert_lacks(planned("cargo build --release"), "RUSTFLAGS");
}

static void pypy_keeps_the_sections_and_path_that_it_had(void **state) {
    (void)state;
    write_tool("pypy3.9", "");
    const char *command = planned("PYPYLOG=gc:mine.log PYTHONPATH=lib pypy3.9 a.py");
    assert_contains(command, "jit-invalidate,gc:OUT/pypy@%d.log pypy3.9 a.py");
    assert_contains(command, test_printf("PYTHONPATH=%s:lib ", scratch_folder()));
}

static void an_old_node_gets_the_remedy(void **state) {
    (void)state;
    write_tool("node", "echo v20.1.0");
    assert_contains(planned("node a.js"), "refused: this is Node.js 20, and tracing");
    write_tool("node", "echo v26.0.0");
    assert_contains(planned("node a.js"), "node --regexp-interpret-all --require ");
}

static void a_script_counts_as_its_interpreter(void **state) {
    (void)state;
    write_tool("node", "echo v26.0.0");
    const char *script = write_tool("lint", "");
    scratch_file("bin/lint", TEXT("#!/usr/bin/env node\n"));
    assert_contains(planned("lint src"), test_printf("preload.cjs %s src >", script));
}

static void build_tools_get_the_flags_to_add(void **state) {
    (void)state;
    write_tool("make", "");
    write_tool("ninja", "");
    assert_contains(planned("make -j4"), "CFLAGS='-O2 -g -fsave-optimization-record'");
    assert_contains(planned("ninja"), "-DCMAKE_C_FLAGS='-g -fsave-optimization-record'");
}

static void perf_has_a_fallback_and_remedies(void **state) {
    (void)state;
    write_tool("app", "");
    assert_contains(planned("app"), "refused: app would be run under perf, which is not on");
    write_tool("perf", "");
    assert_contains(planned("app 1"), "-e cycles -o OUT/perf.data -- app 1");
    write_tool("perf", "case $* in *cycles*) exit 1; esac");
    assert_contains(planned("app"), "-e cpu-clock -o");
    write_tool("perf", "echo 'perf_event_paranoid setting is 4' >&2; exit 255");
    assert_contains(planned("app"), "sudo sysctl kernel.perf_event_paranoid=2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gcc_is_known_under_its_many_names),
        TEST(launchers_and_settings_may_lead),
        TEST(the_side_files_of_gcc_stay_where_they_belong),
        TEST(go_keeps_the_flags_that_it_had),
        TEST(rust_keeps_its_toolchain_and_flags),
        TEST(pypy_keeps_the_sections_and_path_that_it_had),
        TEST(an_old_node_gets_the_remedy),
        TEST(a_script_counts_as_its_interpreter),
        TEST(build_tools_get_the_flags_to_add),
        TEST(perf_has_a_fallback_and_remedies),
    };
    return RUN_TESTS(tests);
}
