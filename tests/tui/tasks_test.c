/* Keys are answered while a view is being built. */
#include "tests/support/screen.h"

/* It backtracks through every name, for far longer than any test waits. */
#define SLOW_FILTER "&name~^\\w*\\w*\\w*\\w*[!?]" ENTER

static void start_slow_filter(void) {
    enum { GRAPHS = 200000 };
    Buffer lines = {0};
    for (size_t i = 1; i <= GRAPHS; i++)
        buffer_printf(&lines, "%032zx graph_%030zu 1 %zu 0\n", i, i, GRAPHS - i);
    scratch_file("graphs.txt", arena_keep(test_arena(), &lines));
    BROWSE("graphs.txt", "--view", "graphs");
    expect_shown(" 1/200,000");
    press(SLOW_FILTER);
    expect_shown("Building the view … s … Esc cancel");
}

static void escape_cancels_and_the_old_rows_stay(void **state) {
    (void)state;
    start_slow_filter();
    expect_selected("graph_ … 199,999");
    press(ESCAPE);
    expect_shown("Cancelled");
    press("j");
    expect_shown(" 2/200,000");
}

static void a_key_for_the_new_rows_waits_and_says_so(void **state) {
    (void)state;
    start_slow_filter();
    press("j");
    expect_shown("1 key waiting");
    press_tab("Inputs");
    expect_selected("graphs.txt");
}

static void q_takes_back_the_waiting_keys_and_does_not_quit(void **state) {
    (void)state;
    start_slow_filter();
    press(ENTER);
    expect_shown("1 key waiting");
    press("q");
    expect_gone("waiting");
    expect_shown("Building the view");
}

static void help_opens_meanwhile(void **state) {
    (void)state;
    start_slow_filter();
    press("?");
    expect_shown("Keys for this screen");
    press("q");
    expect_shown("Building the view");
}

static void quitting_does_not_wait(void **state) {
    (void)state;
    start_slow_filter();
    press("Q");
    assert_int_equal(screen_wait_for_exit(), 0);
    assert_true(screen_is_restored());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(escape_cancels_and_the_old_rows_stay),
        SCREEN_TEST(a_key_for_the_new_rows_waits_and_says_so),
        SCREEN_TEST(q_takes_back_the_waiting_keys_and_does_not_quit),
        SCREEN_TEST(help_opens_meanwhile),
        SCREEN_TEST(quitting_does_not_wait),
    };
    return RUN_TESTS(tests);
}
