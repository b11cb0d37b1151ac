#include "tests/support/screen.h"

static void the_tree_goes_from_cycle_to_cycle(void **state) {
    (void)state;
    browse_demo("tree");
    expect_shown("CheckPosition … 2,859 … 48.4%");
    press("H");
    expect_selected("AdvanceCpAndGoto ↺ … 875 … 100.0%");
    press("]");
    expect_shown("Number 2 of");
    expect_selected("↺");
}

static void a_menu_offers_every_link(void **state) {
    (void)state;
    browse_demo("patterns");
    press("o");
    expect_selected("► The pattern's loops");
    press(ESCAPE);
    expect_gone("Go to");
    press("oj" ENTER);
    expect_shown("Patterns > ^(\\w+\\s?)+$: Bytecode");
}

static void loops_are_visited_by_heat(void **state) {
    (void)state;
    browse_demo("patterns");
    press(ENTER);
    expect_selected("0x30 … (\\w+\\s?)+ … 41,450");
    press("]");
    expect_shown("Number 2 of 4 by heat");
    press("[");
    expect_shown("Number 1 of 4 by heat");
}

static void jumps_are_followed_and_retraced(void **state) {
    (void)state;
    browse_demo("patterns");
    press(ENTER "v/\"label: 160\"" ENTER);
    expect_selected("0x158 … GoTo");
    press(ENTER);
    expect_selected("0x160 … IfRegisterLT");
    press("jj" ENTER);
    expect_selected("0x194 … Backtrack");
    press("q");
    expect_selected("0x174 … GoTo");
    press("q");
    expect_selected("0x158 … GoTo");
    press("q");
    expect_shown("3 patterns, 48,435 steps");
}

static void the_worst_run_is_replayed(void **state) {
    (void)state;
    static const char *const steps[][2] = {
        {"p", "Step 1 of 31,220"},
        {"..", "Step 3 of"},
        {",", "Step 2 of"},
        {" ", "Step 102 of"},
        {"G", "Step 31,220 of"},
        {"g", "Step 1 of"},
        {".]n", "Step 68 of … position 9"},
    };
    browse_demo("patterns");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        press(steps[i][0]);
        expect_shown(steps[i][1]);
    }
    expect_shown("Subject  abcdefghij!");
    expect_shown("Pattern  ^(\\w+\\s?)+$");
    press("r");
    expect_shown("Reloaded");
    expect_shown("Step 68 of");
    press("q");
    expect_selected("41,494");
}

static void a_fixed_runaway_leads_to_its_rewrite(void **state) {
    (void)state;
    browse_demo_pair("overview");
    press("/takes.524" ENTER);
    expect_selected("Runaway backtracking is gone");
    press(ENTER);
    expect_selected("exponential … 41,494 … 524");
}

static void the_listing_shows_operands_and_parts_at_80_columns(void **state) {
    (void)state;
    browse_demo("patterns");
    press(ENTER ENTER "/ffffffff" ENTER);
    expect_selected("0x144 … \\w+ … AdvanceCpAndGoto -1 → 0x8c");
}

static void a_finding_on_a_pattern_is_replayed(void **state) {
    (void)state;
    BROWSE(source_path("data/demo/before/logscan.trace.gz"));
    expect_selected("exponential");
    press("p");
    expect_shown("Step 1 of 31,220");
}

static void a_replay_opens_in_the_loop_that_the_cursor_was_on(void **state) {
    (void)state;
    BROWSE(source_path("data/demo/before/logscan.trace.gz"));
    press(ENTER ENTER);
    expect_shown("> Bytecode");
    expect_selected("LoadCurrentCharacter");
    press("p");
    expect_shown("> Replay");
    expect_selected("► … LoadCurrentCharacter");
    expect_gone("Step 1 of");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_tree_goes_from_cycle_to_cycle),
        SCREEN_TEST(a_menu_offers_every_link),
        SCREEN_TEST(loops_are_visited_by_heat),
        SCREEN_TEST(jumps_are_followed_and_retraced),
        SCREEN_TEST(the_worst_run_is_replayed),
        SCREEN_TEST(a_fixed_runaway_leads_to_its_rewrite),
        SCREEN_TEST(the_listing_shows_operands_and_parts_at_80_columns),
        SCREEN_TEST(a_finding_on_a_pattern_is_replayed),
        SCREEN_TEST(a_replay_opens_in_the_loop_that_the_cursor_was_on),
    };
    return RUN_TESTS(tests);
}
