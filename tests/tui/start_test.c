/* Arriving and leaving: the start screen, arguments that are no captures, and keeping on the way
 * out. */
#include "tests/support/screen.h"
#include "tests/support/tools.h"

#include <unistd.h>

static const char trace_line[] = "--- !Passed\nPass: inline\nName: Inlined\nFunction: outer\n...\n";

static void a_bare_start_offers_captures_commands_and_the_demo(void **state) {
    (void)state;
    assert_int_equal(chdir(scratch_folder()), 0);
    scratch_file("k.opt.yaml", text_of(trace_line));
    scratch_file("notes.log", TEXT("nothing of ours\n"));
    scratch_file("Makefile", TEXT("all:\n\ttouch was-built\n"));
    scratch_file("k.c", TEXT("int k;\n"));
    screen_launch((Launch){0});
    expect_selected("optscope k.opt.yaml … remarks");
    expect_shown("optscope --build 'make -B'");
    expect_shown("optscope --demo");
    expect_gone("notes.log");
    expect_gone("-c k.c");
    press(ENTER);
    expect_shown("[1 Overview] 2 Remarks");
    assert_int_not_equal(access("was-built", F_OK), 0);
}

static void without_captures_enter_opens_the_demo_and_runs_nothing(void **state) {
    (void)state;
    assert_int_equal(chdir(scratch_folder()), 0);
    scratch_file("k.c", TEXT("int k;\n"));
    screen_launch((Launch){0});
    expect_shown("No captures were found");
    expect_shown("optscope --run cc -O2 -c k.c");
    expect_selected("optscope --demo");
    press("q");
    assert_int_equal(screen_wait_for_exit(), 0);
    assert_true(screen_is_restored());
}

static void what_is_no_capture_gets_the_command_that_was_meant(void **state) {
    (void)state;
    assert_int_equal(chdir(scratch_folder()), 0);
    scratch_file("my img.c", TEXT("int k;\n"));
    scratch_file("app.py", TEXT("print(1)\n"));
    assert_contains(RUN("my img.c").err, "optscope --run cc -O2 -c 'my img.c'");
    assert_contains(RUN("app.py").err, "optscope --run pypy3 app.py");
    assert_contains(RUN("/bin/sh").err, "optscope --run /bin/sh");
    assert_contains(RUN("^(a+)+$").err, "optscope --pattern '^(a+)+$'");
    assert_lacks(RUN("*.opt.yaml").err, "--pattern");
}

static void a_capture_that_took_a_while_can_be_kept_on_quitting(void **state) {
    (void)state;
    assert_int_equal(chdir(scratch_folder()), 0);
    scratch_file(
        "k.c",
        TEXT("void twice(int *a, int n) {\n  for (int i = 0; i < n; i++)\n    a[i] *= 2;\n}\n"));
    BROWSE("--view", "vectorization", "--build", "gcc -O3 -c k.c && sleep 10");
    expect_selected("twice");
    press("q");
    expect_selected("Keep it in optscope-kept/");
    press("qqqq");
    expect_selected("Keep it in optscope-kept/");
    press(ENTER);
    assert_int_equal(screen_wait_for_exit(), 0);
    expect_sent("run: optscope optscope-kept");
    unlink("k.c");
    BROWSE("--view", "vectorization", "optscope-kept");
    expect_shown("a[i] *= 2;");
}

static void a_build_and_its_program_are_offered_together_and_scripts_beside_them(void **state) {
    (void)state;
    enter_scratch_folder();
    shell_output("touch Makefile slow.py names.js && cp /bin/true app");
    screen_launch((Launch){0});
    expect_shown("optscope --run pypy3 slow.py");
    expect_shown("optscope --run node names.js");
    expect_shown("optscope --pattern REGEXP");
    press("jj");
    expect_selected("optscope --build 'make -B' --run ./app … time, with the compiler's remarks");
}

static void programs_are_found_where_their_build_leaves_them(void **state) {
    (void)state;
    static const char *const projects[][3] = {
        {"CMakeLists.txt", "build/bin", "--clean-first' --run ./build/bin/app"},
        {"meson.build", "build", "ninja -C build' --run ./build/app"},
        {"Cargo.toml", "target/release", "'cargo build --release' --run ./target/release/app"},
        {"go.mod", ".", "'go build -o . ./...' --run ./app"},
    };
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT_OF(projects); i++) {
        shell_output(test_printf("touch %s && mkdir -p %s && cp /bin/true %s/app", projects[i][0],
                                 projects[i][1], projects[i][1]));
        screen_launch((Launch){0});
        expect_shown("Look around");
        screen_resize(200, 30);
        expect_shown(projects[i][2]);
        press("q");
        assert_int_equal(screen_wait_for_exit(), 0);
        shell_output(test_printf("rm %s %s/app", projects[i][0], projects[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_bare_start_offers_captures_commands_and_the_demo),
        SCREEN_TEST(without_captures_enter_opens_the_demo_and_runs_nothing),
        SCREEN_TEST(what_is_no_capture_gets_the_command_that_was_meant),
        SCREEN_TEST(a_capture_that_took_a_while_can_be_kept_on_quitting),
        SCREEN_TEST(a_build_and_its_program_are_offered_together_and_scripts_beside_them),
        SCREEN_TEST(programs_are_found_where_their_build_leaves_them),
    };
    return RUN_TESTS(tests);
}
