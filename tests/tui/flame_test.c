#include "tests/support/screen.h"

static void arrows_walk_the_boxes(void **state) {
    (void)state;
    browse_demo("flame");
    expect_shown("adjust 59% … measure 41%");
    press(DOWN DOWN);
    expect_shown("scale_counted: 53.3% with its calls, 53.3% in itself");
    press(RIGHT RIGHT);
    expect_shown("dot: 34.5%");
    press(UP);
    expect_shown("measure: 41.0% with its calls, 0.1% in itself");
    press(LEFT);
    expect_shown("adjust: 59.0%");
}

static void enter_zooms_and_q_comes_back(void **state) {
    (void)state;
    browse_demo("flame");
    press(DOWN RIGHT ENTER);
    expect_shown("▏dot 34% … ▏histogram");
    expect_gone("adjust 59%");
    press("q");
    expect_shown("adjust 59% … measure 41%");
    press(ENTER ENTER);
    expect_shown("Go to");
}

static void a_search_zooms_to_a_box_that_was_too_narrow(void **state) {
    (void)state;
    browse_demo("flame");
    /* The loader's one sample has a name only where that build's debug file is installed. */
    press("/update_active|code in ld-linux" ENTER);
    expect_shown(": 0.0% with its calls");
    expect_gone("adjust 59%");
    press("q");
    expect_shown("adjust 59%");
}

static void two_runs_say_what_changed_without_colour(void **state) {
    (void)state;
    screen_launch((Launch){.arguments = {"--demo=compare", "--view", "flame"},
                           .settings = {"NO_COLOR=1", "LC_ALL=C"}});
    expect_shown("|adjust -63% … |measure");
    press(DOWN RIGHT);
    expect_shown("measure: 1,328 > … within chance");
    press("?");
    expect_shown("To the widest function that it calls");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(arrows_walk_the_boxes),
        SCREEN_TEST(enter_zooms_and_q_comes_back),
        SCREEN_TEST(a_search_zooms_to_a_box_that_was_too_narrow),
        SCREEN_TEST(two_runs_say_what_changed_without_colour),
    };
    return RUN_TESTS(tests);
}
