#include "tests/support/screen.h"

static void a_wide_screen_shows_what_enter_would_open(void **state) {
    (void)state;
    browse_demo("vectorization");
    screen_resize(160, 40);
    press("&symbol=dot" ENTER);
    expect_shown("│ … kernels.c: Source");
    expect_shown("│ … 38 … for (int i = 0; i < n; i++)");
    press(ESCAPE "&symbol=histogram" ENTER);
    expect_shown("│ … void histogram(");
}

static void spare_height_is_used_for_it_too(void **state) {
    (void)state;
    browse_demo("patterns");
    expect_shown("─ ^(\\w+\\s?)+$: Loops");
    press("j");
    expect_shown("─ .*\"(GET|POST) (.*) HTTP: Loops");
    press("O");
    expect_gone(": Loops");
}

static void a_short_preview_has_one_of_its_own(void **state) {
    (void)state;
    browse_demo("patterns");
    screen_resize(200, 55);
    expect_shown("─ ^(\\w+\\s?)+$: Loops");
    expect_shown(": Bytecode");
}

static void a_preview_that_would_lead_back_shows_its_details(void **state) {
    (void)state;
    browse_demo("jit-loops");
    screen_resize(200, 55);
    expect_shown("│ … audit:29: JIT aborts");
    expect_shown("│ … Began in audit (before.py:29)");
    expect_gone("│ … ─ JIT loops");
}

static void a_rewritten_pattern_is_previewed_with_its_rewrite(void **state) {
    (void)state;
    browse_demo_pair("patterns");
    screen_resize(200, 55);
    expect_shown("─ The rewrite: Patterns");
    expect_shown("41,494 … 524 … -40,970");
}

static void a_file_opens_on_its_hottest_line(void **state) {
    (void)state;
    browse_demo("files");
    press(ENTER ENTER);
    expect_selected("51 … 33.7%");
}

static void remarks_open_past_the_routine_ones(void **state) {
    (void)state;
    browse_demo("remarks");
    expect_selected("loop not vectorized: Cannot");
}

static void so_does_a_comparison_of_them(void **state) {
    (void)state;
    browse_demo_pair("remarks");
    expect_selected("- Missed … failed to move load");
}

static void a_line_lists_why_its_loop_missed_first(void **state) {
    (void)state;
    browse_demo("vectorization");
    press(ENTER);
    expect_shown("● loop not vectorized: Cannot vectorize uncountable loop  [scale_counted]");
}

static void what_was_loaded_takes_one_line(void **state) {
    (void)state;
    browse_demo("overview");
    expect_shown(
        "3,242 samples of cpu-clock:u · 48,435 regexp steps in 11 runs of 3 patterns · A…");
}

static void the_fields_of_two_sides_are_compared(void **state) {
    (void)state;
    browse_demo_pair("patterns");
    screen_resize(120, 40);
    press(ENTER);
    expect_shown("Backtracks 2,044 → 36");
}

static void the_preview_can_be_entered_and_scrolled(void **state) {
    (void)state;
    browse_demo("vectorization");
    screen_resize(160, 40);
    expect_shown("kernels.c: Source");
    expect_gone("#include");
    press("\t\tg");
    expect_selected("│ …  1 ");
    press(ESCAPE "j");
    expect_shown(" 2/");
}

static void two_sources_stand_side_by_side_with_their_changes_marked(void **state) {
    (void)state;
    browse_demo_pair("vectorization");
    screen_resize(200, 55);
    expect_shown("A: kernels.c … │ … B: kernels.c");
    expect_shown("~ … void scale_counted(int *dst … │ ~ … void scale_counted(int *restrict dst");
    press("x");
    expect_shown("~ … void scale_counted(int *restrict dst … │ ~ … void scale_counted(int *dst");
}

static void a_small_screen_shows_the_two_sides_on_request(void **state) {
    (void)state;
    browse_demo_pair("vectorization");
    press(ENTER);
    expect_selected("A and B side by side");
    press(ENTER);
    expect_shown("A: kernels.c … │ … B: kernels.c");
    press("q");
    expect_gone("A: kernels.c");
    press("\t\t");
    expect_shown("A: kernels.c … │ … B: kernels.c");
}

static void the_preview_follows_a_reload(void **state) {
    (void)state;
    static const char remark[] = "--- !Missed\nPass: p\nName: N\nFunction: f\n"
                                 "DebugLoc: { File: a.c, Line: 1, Column: 1 }\n...\n";
    scratch_file("r.yaml", text_of(remark));
    scratch_file("a.c", TEXT("int old_text;\n"));
    BROWSE("r.yaml", "--view", "remarks");
    expect_shown("a.c: Source");
    expect_shown("int old_text;");
    scratch_file("a.c", TEXT("int new_text;\n"));
    press("r");
    expect_shown("int new_text;");
    expect_gone("int old_text;");
}

static void a_long_finding_is_whole_in_the_details(void **state) {
    (void)state;
    browse_demo("overview");
    press("/exponential" ENTER);
    expect_selected("Runaway backtracking");
    expect_shown("'abcdefghij!'");
}

static void a_comparison_opens_with_its_score(void **state) {
    (void)state;
    browse_demo_pair("overview");
    expect_shown("✓ …  better … worse");
}

static void details_say_how_the_cells_out_of_sight_changed(void **state) {
    (void)state;
    browse_demo_pair("functions");
    press("/scale_counted" ENTER);
    expect_shown("Records … 13 → 21");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_wide_screen_shows_what_enter_would_open),
        SCREEN_TEST(spare_height_is_used_for_it_too),
        SCREEN_TEST(a_short_preview_has_one_of_its_own),
        SCREEN_TEST(a_preview_that_would_lead_back_shows_its_details),
        SCREEN_TEST(a_rewritten_pattern_is_previewed_with_its_rewrite),
        SCREEN_TEST(a_file_opens_on_its_hottest_line),
        SCREEN_TEST(remarks_open_past_the_routine_ones),
        SCREEN_TEST(so_does_a_comparison_of_them),
        SCREEN_TEST(a_line_lists_why_its_loop_missed_first),
        SCREEN_TEST(what_was_loaded_takes_one_line),
        SCREEN_TEST(the_fields_of_two_sides_are_compared),
        SCREEN_TEST(the_preview_can_be_entered_and_scrolled),
        SCREEN_TEST(two_sources_stand_side_by_side_with_their_changes_marked),
        SCREEN_TEST(a_small_screen_shows_the_two_sides_on_request),
        SCREEN_TEST(the_preview_follows_a_reload),
        SCREEN_TEST(a_long_finding_is_whole_in_the_details),
        SCREEN_TEST(a_comparison_opens_with_its_score),
        SCREEN_TEST(details_say_how_the_cells_out_of_sight_changed),
    };
    return RUN_TESTS(tests);
}
