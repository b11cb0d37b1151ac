#include "tests/support/tools.h"

#include "capture/planning.h"

#include <unistd.h>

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

/* It lists one compilation, with the flags that it is given. */
static void write_gcc(const char *name) {
    write_tool(name, "shift; echo \" /lib/cc1 $*\"; echo ' as'");
}

static void gcc_is_known_under_its_many_names(void **state) {
    (void)state;
    static const char *const names[] = {"gcc", "g++-14", "x86_64-linux-gnu-gcc-12", "cc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_gcc(names[i]);
        assert_contains(planned(test_printf("%s -O3 -c a.c", names[i])),
                        "/gcc.sh,OUT -O3 -c a.c\n");
    }
}

static void launchers_and_settings_may_lead(void **state) {
    (void)state;
    write_gcc("gcc");
    assert_contains(planned("A=b timeout 5 ccache gcc -O2 -g3 a.c"),
                    "A=b CCACHE_DISABLE=1 timeout 5 ccache gcc -wrapper /bin/sh,");
    assert_contains(planned("gcc a.c"), "gcc -g -wrapper");
    assert_contains(planned("gcc a.c"), "nothing is optimized without -O2");
    assert_contains(planned("gcc -wrapper mine,-v a.c"), "/gcc.sh,OUT,mine,-v a.c");
}

static void a_temporary_file_is_not_taken_for_the_compiler(void **state) {
    (void)state;
    write_tool("gcc", "echo ' as -o a.o /tmp/cc1Xyz.s'");
    assert_lacks(planned("gcc -c a.S"), " -g ");
}

static void assembly_text_gets_no_debug_information(void **state) {
    (void)state;
    enter_scratch_folder();
    scratch_file("OUT/other", TEXT(""));
    write_tool("clang", "echo ' (in-process)'; echo \" clang -cc1 $4 -x c a.c\"");
    assert_contains(planned("clang -S a.c"), "clang -S a.c -Xclang");
    assert_int_equal(unlink("OUT/clang.opt.yaml.pipe"), 0);
    assert_contains(planned("clang -emit-obj a.c"), "clang -g -emit-obj");
    assert_int_equal(chdir("/"), 0);
}

static void write_go(const char *goflags) {
    write_tool("go", test_printf("case $1 in env) echo '%s' ;; list) echo m ;; esac", goflags));
}

static void go_gives_remarks_for_the_whole_module(void **state) {
    (void)state;
    write_go("");
    assert_contains(planned("go build ."), "go build -gcflags=m/...=-m=2 -gcflags=-m=2 . 2> OUT/");
    assert_contains(planned("go -C sub build"), "go -C sub build -gcflags=m/...=-m=2");
    assert_contains(planned("go vet"), "refused: --run captures go build");
}

static void go_keeps_the_flags_that_it_had(void **state) {
    (void)state;
    write_go("");
    assert_contains(planned("go build -gcflags -B ."), " '-gcflags=-B -m=2' . ");
    assert_contains(planned("go build -gcflags=m/x=-l ."), " '-gcflags=m/x=-l -m=2' . ");
    assert_contains(planned("go test -gcflags=all=-l"), "=all=-l '-gcflags=m/...=-l -m=2'");
    assert_contains(planned("go run -tags t . -gcflags=x"), "=-m=2 -tags t . -gcflags=x 2>");
    assert_lacks(planned("go test . -args -gcflags=x"), "x -m=2");
    write_go("-v -gcflags=-B");
    assert_contains(planned("go build"), " '-gcflags=-B -m=2' 2>");
}

static void rust_keeps_its_toolchain_and_flags(void **state) {
    (void)state;
    write_tool("rustc", "");
    write_tool("cargo", "");
    assert_contains(planned("rustc +nightly -O a.rs"), "/optscope-rustc rustc +nightly -O a.rs");
    assert_contains(planned("RUSTC_WORKSPACE_WRAPPER=mine cargo build"),
                    "OPTSCOPE_NEXT_WRAPPER=mine");
    assert_contains(planned("cargo build"), "without --release");
    assert_lacks(planned("cargo build --release"), "RUSTFLAGS");
}

static void pypy_keeps_the_sections_and_path_that_it_had(void **state) {
    (void)state;
    write_tool("pypy3.9", "");
    const char *command = planned("PYPYLOG=gc:mine.log PYTHONPATH=lib pypy3.9 a.py");
    assert_contains(command, "jit-clock,gc:OUT/pypy@%d.log pypy3.9 a.py");
    assert_contains(command, "nothing is timed, so the order is by counts");
    assert_contains(command, test_printf("PYTHONPATH=%s:lib ", scratch_folder()));
}

static void only_a_program_on_a_new_node_is_traced_as_it_runs(void **state) {
    (void)state;
    write_tool("node", "echo v20.1.0");
    assert_lacks(planned("node a.js"), "--regexp-interpret-all");
    write_tool("node", "echo v26.0.0");
    assert_contains(planned("node a.js"), "node --regexp-interpret-all a.js >");
    assert_lacks(planned("node --test"), "--regexp-interpret-all");
    assert_contains(planned("NODE_OPTIONS=--no-warnings node a.js"),
                    "preload.cjs\" --no-warnings'");
}

static void a_script_counts_as_its_interpreter(void **state) {
    (void)state;
    write_tool("node", "echo v26.0.0");
    const char *script = write_tool("lint", "");
    scratch_file("bin/lint", TEXT("#!/usr/bin/env node\n"));
    assert_contains(planned("lint src"), test_printf("--regexp-interpret-all %s src >", script));
}

static void perf_has_a_fallback_and_remedies(void **state) {
    (void)state;
    write_tool("app", "");
    assert_contains(planned("app"), "refused: app would be run under perf, which is not on");
    write_tool("perf", "");
    assert_contains(planned("app 1"), "perf record -z ");
    assert_contains(planned("app 1"), "--call-graph dwarf --max-size 2G -o OUT/perf.data -- app 1");
    write_tool("perf", "case $* in *' -z '*) exit 1; esac");
    assert_contains(planned("app"), "perf record -N ");
    write_tool("perf", "echo 'perf_event_paranoid setting is 4' >&2; exit 255");
    assert_contains(planned("app"), "sudo sysctl kernel.perf_event_paranoid=2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gcc_is_known_under_its_many_names),
        TEST(launchers_and_settings_may_lead),
        TEST(a_temporary_file_is_not_taken_for_the_compiler),
        TEST(assembly_text_gets_no_debug_information),
        TEST(go_gives_remarks_for_the_whole_module),
        TEST(go_keeps_the_flags_that_it_had),
        TEST(rust_keeps_its_toolchain_and_flags),
        TEST(pypy_keeps_the_sections_and_path_that_it_had),
        TEST(only_a_program_on_a_new_node_is_traced_as_it_runs),
        TEST(a_script_counts_as_its_interpreter),
        TEST(perf_has_a_fallback_and_remedies),
    };
    return RUN_TESTS(tests);
}
