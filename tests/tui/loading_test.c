#include "tests/support/samples.h"
#include "tests/support/screen.h"

#include <stdio.h>

#define GRAPH "0123456789abcdef0123456789abcdef piped 1 7 0\n"

static void a_reload_keeps_the_row_and_the_filter(void **state) {
    (void)state;
    BROWSE(write_graphs(30), "--view", "graphs");
    expect_selected("g001");
    press("&blocks>9" ENTER "Gk");
    expect_shown(" 20/21");
    write_graphs(50);
    press("r");
    expect_shown("Reloaded");
    expect_selected("g029");
    press("j");
    expect_shown("&blocks>9 …  21/41");
}

static void a_reload_follows_a_row_whose_line_moved(void **state) {
    (void)state;
    const char *first = sample_remark("Missed", "p", 5, "alpha"),
               *last = sample_remark("Missed", "p", 20, "omega");
    scratch_file("r.yaml", text_of(test_printf("%s%s%s", first,
                                               sample_remark("Missed", "p", 10, "wanted"), last)));
    BROWSE("r.yaml", "--view", "remarks");
    expect_selected("alpha");
    press("j");
    expect_selected("wanted");
    scratch_file("r.yaml", text_of(test_printf("%s%s%s", first,
                                               sample_remark("Missed", "p", 30, "wanted"), last)));
    press("r");
    expect_shown("Reloaded");
    expect_selected("30 … wanted");
}

static void a_failed_reload_keeps_what_was_there(void **state) {
    (void)state;
    BROWSE(write_graphs(3), "--view", "graphs");
    expect_selected("g001");
    assert_int_equal(remove(test_printf("%s/graphs.txt", scratch_folder())), 0);
    press("r");
    expect_shown("graphs.txt … No such file or directory");
    press("j");
    expect_selected("g002");
}

static void data_comes_from_a_pipe_and_keys_from_the_terminal(void **state) {
    (void)state;
    screen_launch((Launch){{"--view", "graphs"}, .pipes_input = true});
    screen_feed(TEXT(GRAPH));
    screen_end_input();
    expect_selected("piped … 7");
    press("r");
    expect_shown("Reloaded");
    expect_selected("piped … 7");
}

static void a_silent_pipe_leaves_help_and_cancel_working(void **state) {
    (void)state;
    screen_launch((Launch){.pipes_input = true});
    expect_shown("Loading … Esc cancel");
    press("?");
    expect_shown("j Down");
    press("?");
    expect_gone("j Down");
    press(ESCAPE);
    expect_shown("Cancelled");
    expect_shown("stdin … Loading was cancelled");
}

static void a_cancelled_pipe_promises_no_reload_and_stays_incomplete(void **state) {
    (void)state;
    screen_launch((Launch){.pipes_input = true});
    for (size_t i = 0; i < 10000; i++)
        screen_feed(TEXT(GRAPH));
    expect_shown("Loading");
    press(ESCAPE);
    expect_shown("Cancelled: this is only");
    expect_gone("loads again");
    press("r");
    expect_shown("Reloaded");
    expect_shown("figures may be too low");
}

static void quitting_does_not_wait_for_a_silent_pipe(void **state) {
    (void)state;
    screen_launch((Launch){.pipes_input = true});
    expect_shown("Loading");
    press("Q");
    assert_int_equal(screen_wait_for_exit(), 0);
}

static void an_error_stays_in_sight_after_the_end(void **state) {
    (void)state;
    BROWSE("absent.log");
    assert_int_equal(screen_wait_for_exit(), 2);
    assert_true(screen_is_restored());
    expect_shown("optscope: absent.log … No such file or directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_reload_keeps_the_row_and_the_filter),
        SCREEN_TEST(a_reload_follows_a_row_whose_line_moved),
        SCREEN_TEST(a_failed_reload_keeps_what_was_there),
        SCREEN_TEST(data_comes_from_a_pipe_and_keys_from_the_terminal),
        SCREEN_TEST(a_silent_pipe_leaves_help_and_cancel_working),
        SCREEN_TEST(a_cancelled_pipe_promises_no_reload_and_stays_incomplete),
        SCREEN_TEST(quitting_does_not_wait_for_a_silent_pipe),
        SCREEN_TEST(an_error_stays_in_sight_after_the_end),
    };
    return RUN_TESTS(tests);
}
