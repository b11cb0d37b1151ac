#include "tests/support/screen.h"
#include "tests/support/tools.h"

#include <signal.h>
#include <unistd.h>

static void launch_clang(void) {
    scratch_file("a.c", TEXT("void f(void) {\n\n    for (;;) {}\n}\n"));
    scratch_file("a.src", loop_records(false));
    screen_launch(
        (Launch){.arguments = {"--view", "vectorization", "--run", "clang", "a.src"},
                 .settings = {tools_path_setting(), temporary_folder_setting(), "EDITOR=edit"}});
}

static void an_edit_is_run_again_and_compared(void **state) {
    (void)state;
    write_clang();
    scratch_file("fixed", loop_records(true));
    write_tool("edit", "cp fixed a.src; touch -t 203701010000 \"$2\"");
    launch_clang();
    expect_shown("for (;;)");
    press("c");
    expect_shown("first reload with r");
    press("e");
    expect_shown("a.c is newer than its records: r runs again");
    press("r");
    expect_shown("Ran again: 1 loop now vectorized");
    press("c");
    expect_selected("missed … vectorized");
    scratch_file("a.src", loop_records(false));
    press("r");
    expect_shown("1 loop no longer vectorized");
    expect_selected("vectorized … missed");
    press("qr");
    expect_shown("Ran again: no changes.");
    press("q");
    assert_int_equal(screen_wait_for_exit(), 0);
    assert_int_equal(count_temporary_files(), 0);
}

static void a_build_that_breaks_shows_why_and_changes_nothing(void **state) {
    (void)state;
    write_clang();
    launch_clang();
    expect_selected("missed");
    write_tool("clang", "echo 'a.c:3: expected a semicolon'; exit 1");
    press("r");
    expect_shown("expected a semicolon");
    expect_shown("press Enter");
    press(ENTER);
    expect_shown("clang exited with status 1. This is still the load before.");
    expect_selected("missed");
}

static void launch_hanging(const char *before) {
    write_clang_that_then(test_printf("%s\necho hanging; exec sleep 600", before));
    launch_clang();
    expect_shown("hanging");
    press("\003");
}

static void control_c_stops_the_command_and_opens_what_there_is(void **state) {
    (void)state;
    launch_hanging("");
    expect_shown("clang was stopped with ^C");
    expect_selected("missed");
}

static void a_second_control_c_kills_it(void **state) {
    (void)state;
    launch_hanging("trap '' INT");
    expect_shown("another ^C kills it");
    press("\003");
    expect_selected("missed");
}

static void the_captures_go_even_if_the_program_is_killed(void **state) {
    (void)state;
    write_clang();
    launch_clang();
    expect_selected("missed");
    assert_int_equal(count_temporary_files(), 1);
    screen_signal(SIGKILL);
    screen_wait_for_exit();
    for (int tries = 0; tries < 60 && count_temporary_files(); tries++)
        sleep(1);
    assert_int_equal(count_temporary_files(), 0);
}

static void the_status_says_that_inputs_have_changed(void **state) {
    (void)state;
    scratch_file("build/a.opt.yaml", loop_records(false));
    BROWSE("--view", "vectorization", "build");
    expect_selected("missed");
    scratch_file("build/a.opt.yaml", loop_records(true));
    expect_shown("Inputs changed on disk: r reloads");
    press("r");
    expect_shown("Reloaded: 1 loop now vectorized");
    expect_gone("Inputs changed");
}

static void watching_reloads_and_is_then_silent(void **state) {
    (void)state;
    scratch_file("build/a.opt.yaml", loop_records(true));
    BROWSE("--watch", "--view", "vectorization", "build");
    expect_selected("vectorized");
    scratch_file("build/a.opt.yaml", loop_records(false));
    expect_shown("Reloaded: 1 loop no longer vectorized");
    screen_wait_for_silence();
    expect_selected("missed");
}

static void a_program_that_lacks_the_edit_is_not_taken_for_its_result(void **state) {
    (void)state;
    enter_scratch_folder();
    needs_tool("gcc");
    skip_unless("perf record -B -N -e cpu-clock -o /dev/null true");
    scratch_file("work.c",
                 TEXT("int main(void) {\n    for (volatile int i = 0; i < 50000000; i++) {}\n}\n"));
    shell_output("gcc -O2 -g work.c -o app");
    write_tool("edit", "echo >>work.c");
    screen_launch((Launch){.arguments = {"--run", "./app"},
                           .settings = {tools_path_setting(), "EDITOR=edit"}});
    expect_selected("work.c:2");
    press("e");
    expect_shown("app is older than work.c: build it, or add --build");
    press("r");
    expect_shown("This ran without your edit. app is older than work.c");
    shell_output("gcc -O2 -g work.c -o app");
    press("r");
    expect_shown("Ran again");
    expect_gone("is older than");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(an_edit_is_run_again_and_compared),
        SCREEN_TEST(a_build_that_breaks_shows_why_and_changes_nothing),
        SCREEN_TEST(control_c_stops_the_command_and_opens_what_there_is),
        SCREEN_TEST(a_second_control_c_kills_it),
        SCREEN_TEST(the_captures_go_even_if_the_program_is_killed),
        SCREEN_TEST(the_status_says_that_inputs_have_changed),
        SCREEN_TEST(watching_reloads_and_is_then_silent),
        SCREEN_TEST(a_program_that_lacks_the_edit_is_not_taken_for_its_result),
    };
    return RUN_TESTS(tests);
}
