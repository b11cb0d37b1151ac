#include "tests/support/screen.h"

static void browse_graphs(void) {
    BROWSE(write_graphs(60), "--view", "graphs");
    expect_selected("g001");
}

static void each_movement_has_a_letter_and_a_key(void **state) {
    (void)state;
    static const char *const moves[][2] = {
        {"j", "g002"},       {DOWN, "g003"},         {"k", "g002"},      {UP, "g001"},
        {"G", "g060"},       {"g", "g001"},          {END, "g060"},      {HOME, "g001"},
        {"kj", "g002"},      {"Gjk", "g059"},        {"\033[H", "g001"}, {"\033[B", "g002"},
        {"\033[4~", "g060"}, {"\033[1;5Ak", "g059"},
    };
    browse_graphs();
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        press(moves[i][0]);
        expect_selected(moves[i][1]);
    }
}

static void pages_are_as_high_as_the_list(void **state) {
    (void)state;
    static const char *const moves[][2] = {
        {" ", "g021"},     {PAGE_DOWN, "g041"}, {"b", "g021"},
        {PAGE_UP, "g001"}, {"\004", "g011"},    {"\025", "g001"},
    };
    browse_graphs();
    press("O");
    expect_shown("g020");
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        press(moves[i][0]);
        expect_selected(moves[i][1]);
    }
}

static void sorting_goes_through_the_columns(void **state) {
    (void)state;
    browse_graphs();
    press("<");
    expect_shown("Blocks▼");
    press("g");
    expect_selected("g060");
    press("I");
    expect_shown("Blocks▲");
    press("G");
    expect_shown(" 60/60");
    expect_selected("g060");
    press(">g");
    expect_shown("Ops▼");
    expect_selected("g001");
}

static void a_search_goes_from_match_to_match(void **state) {
    (void)state;
    browse_graphs();
    press("/^g0.5" ENTER);
    expect_selected("g005");
    press("nn");
    expect_selected("g025");
    press("N");
    expect_selected("g015");
    press("/absent" ENTER);
    expect_shown("No match for absent");
    expect_selected("g015");
}

static void a_filter_applies_while_it_is_typed(void **state) {
    (void)state;
    browse_graphs();
    press("&blocks>5");
    expect_selected("g006");
    press("7");
    expect_selected("g058");
    press(ENTER);
    expect_shown("&blocks>57 …  1/3");
    press("& absent");
    expect_shown("No row matches");
    expect_shown("Filter: blocks>57 absent");
    press(ESCAPE);
    expect_shown("&blocks>57 … /3");
    press("& absent");
    expect_shown("Filter: blocks>57 absent");
    press(ESCAPE ESCAPE);
    expect_shown("/60");
}

static void a_wrong_filter_is_explained_and_not_kept(void **state) {
    (void)state;
    browse_graphs();
    press("&g05(" ENTER);
    expect_shown("missing closing parenthesis");
    press("g");
    expect_shown(" 1/60");
}

static void a_prompt_can_be_edited(void **state) {
    (void)state;
    static const char *const edits[][2] = {
        {"one twé", "Filter: one twé "},
        {BACKSPACE "o", "Filter: one two "},
        {LEFT LEFT DELETE RIGHT "p", "Filter: one top "},
        {HOME "<" END ">", "Filter: <one top> "},
        {"\027end", "Filter: <one end "},
        {"\001" RIGHT "\013\005!", "Filter: <!  "},
        {"\025new", "Filter: new "},
    };
    browse_graphs();
    press("&");
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        press(edits[i][0]);
        expect_shown(edits[i][1]);
    }
}

static void options_set_the_first_screen(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs", "--filter", "blocks<30", "--sort", "blocks",
           "--limit", "5");
    expect_selected("g029");
    expect_shown(" 1/5");
}

static void columns_that_do_not_fit_scroll_into_sight(void **state) {
    (void)state;
    browse_graphs();
    screen_resize(24, 10);
    expect_selected("g001");
    expect_gone("Mallocs");
    press("l" RIGHT);
    expect_shown("Mallocs");
    press("hh" LEFT);
    expect_gone("Mallocs");
}

static void the_mouse_picks_rows_and_tabs_when_asked_for(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs", "--mouse");
    expect_selected("g001");
    press("\033[<0;3;8M\033[<0;3;8m");
    expect_selected("g005");
    press("\033[<65;3;8M");
    expect_selected("g006");
    press("\033[<0;4;1M\033[<0;4;1m");
    expect_shown("[1 Overview]");
}

static void help_opens_on_what_applies_and_can_be_searched(void **state) {
    (void)state;
    browse_graphs();
    press("?");
    expect_shown("Keys for this screen");
    expect_shown("Blocks … blocks");
    press("/suspend" ENTER);
    expect_shown("^Z … Suspend");
    press("G");
    expect_shown("  inputs  ");
    press("q");
    expect_selected("g001");
    press(F1);
    expect_shown("Keys for this screen");
    press(ESCAPE);
    expect_selected("g001");
    press("~");
    expect_shown("? lists the keys");
}

static void only_q_quits(void **state) {
    (void)state;
    browse_graphs();
    press(BACKSPACE ESCAPE "j");
    expect_selected("g002");
    press("q");
    assert_int_equal(screen_wait_for_exit(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(each_movement_has_a_letter_and_a_key),
        SCREEN_TEST(pages_are_as_high_as_the_list),
        SCREEN_TEST(sorting_goes_through_the_columns),
        SCREEN_TEST(a_search_goes_from_match_to_match),
        SCREEN_TEST(a_filter_applies_while_it_is_typed),
        SCREEN_TEST(a_wrong_filter_is_explained_and_not_kept),
        SCREEN_TEST(a_prompt_can_be_edited),
        SCREEN_TEST(options_set_the_first_screen),
        SCREEN_TEST(columns_that_do_not_fit_scroll_into_sight),
        SCREEN_TEST(the_mouse_picks_rows_and_tabs_when_asked_for),
        SCREEN_TEST(help_opens_on_what_applies_and_can_be_searched),
        SCREEN_TEST(only_q_quits),
    };
    return RUN_TESTS(tests);
}
