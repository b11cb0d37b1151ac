#include "tests/support/screen.h"

#include <signal.h>

static void browse_graphs(Launch launch) {
    launch.arguments[0] = write_graphs(60);
    launch.arguments[1] = "--view=graphs";
    screen_launch(launch);
    expect_selected("g001");
    press("j");
    expect_selected("g002");
    expect_shown(" 2/60");
}

static void any_size_works_and_the_place_is_kept(void **state) {
    (void)state;
    static const int sizes[][2] = {{160, 50}, {40, 12}, {20, 5}, {10, 3},
                                   {200, 2},  {2, 30},  {2, 1}};
    browse_graphs((Launch){0});
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        screen_resize(sizes[i][0], sizes[i][1]);
        expect_shown(sizes[i][0] > 2 ? "g002" : "g");
    }
    press("j");
    screen_resize(100, 40);
    expect_selected("g003");
    expect_shown("g030");
    expect_shown(" 3/60");
    assert_int_equal(screen_column_of("3/60"), 96);
}

static void colour_is_used_unless_refused(void **state) {
    (void)state;
    browse_graphs((Launch){0});
    assert_true(screen_has_colour());
    press("Q");
    screen_wait_for_exit();
    browse_graphs((Launch){.settings = {"NO_COLOR=1"}});
    assert_false(screen_has_colour());
}

static void a_vt100_will_do(void **state) {
    (void)state;
    browse_graphs((Launch){.settings = {"TERM=vt100"}});
    assert_false(screen_has_colour());
    press(DOWN);
    expect_selected("g003");
    press("G");
    expect_selected("g060");
    press("Q");
    assert_int_equal(screen_wait_for_exit(), 0);
    assert_true(screen_is_restored());
}

static void an_unknown_terminal_gets_a_notice(void **state) {
    (void)state;
    static const char *const settings[] = {"TERM=never-made", "TERM=dumb", "TERM="};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        screen_launch((Launch){{write_graphs(3), "--view=graphs"}, {settings[i]}});
        expect_selected("g001");
        expect_shown(test_printf("%s is unknown", settings[i]));
        press("Q");
        assert_int_equal(screen_wait_for_exit(), 0);
    }
}

static void the_c_locale_gets_only_ascii(void **state) {
    (void)state;
    scratch_file("g.txt", TEXT("0123456789abcdef0123456789abcdef größe 1 7 0\n"));
    screen_launch((Launch){{"g.txt", "--view=graphs"}, {"LC_ALL=C"}});
    expect_selected("gr … e … 7 … ##");
    expect_shown("--------");
    press("Q");
    screen_wait_for_exit();
    for (const char *byte = screen_bytes(); *byte; byte++)
        assert_in_range((unsigned char)*byte, 1, 127);
}

static void wide_and_combining_characters_keep_columns_aligned(void **state) {
    (void)state;
    scratch_file("g.txt", TEXT("0123456789abcdef0123456789abcdef plain 111 9 0\n"
                               "0123456789abcdef0123456789abcdef 漢字の名 222 8 0\n"
                               "0123456789abcdef0123456789abcdef e\u0301e\u0301 333 7 0\n"));
    BROWSE("g.txt", "--view=graphs");
    expect_shown("漢字の名 … 222");
    expect_shown("e\u0301e\u0301 … 333");
    assert_int_equal(screen_column_of("222"), screen_column_of("111"));
    assert_int_equal(screen_column_of("333"), screen_column_of("111"));
}

static void escapes_in_data_and_names_are_shown_and_not_sent(void **state) {
    (void)state;
    scratch_file("in/\033]0;name\a.c", TEXT("/* \033]0;source\a */\n"));
    scratch_file("in/\033]0;input\a.yaml",
                 TEXT("--- !Missed\nPass: \"\\e]0;pass\\a\"\nName: N\n"
                      "DebugLoc: { File: \"\\e]0;name\\a.c\", Line: 1, Column: 1 }\n"
                      "Function: \"\\x9d0;function\\a\"\nArgs:\n"
                      "  - String: \"\\e]0;message\\a\"\n...\n"));
    BROWSE("in", "--view=remarks");
    expect_shown("\\x1b]0;message");
    expect_shown("\\x1b]0;source");
    press(ENTER);
    expect_shown("Remarks > \\x1b]0;name");
    press("q:passes" ENTER);
    expect_shown("\\x1b]0;pass");
    press_tab("Inputs");
    expect_shown("\\x1b]0;input");
    press("Q");
    screen_wait_for_exit();
    assert_lacks(screen_bytes(), "\033]0;");
    assert_lacks(screen_bytes(), "\2350;");
    assert_lacks(screen_bytes(), "\a");
}

static void an_escape_in_a_missing_name_is_not_sent(void **state) {
    (void)state;
    BROWSE("\033]0;absent\a");
    assert_int_equal(screen_wait_for_exit(), 2);
    expect_shown("\\x1b]0;absent");
    assert_lacks(screen_bytes(), "\033]0;");
}

static void control_l_redraws(void **state) {
    (void)state;
    browse_graphs((Launch){0});
    screen_wipe();
    expect_gone("g002");
    press("\014");
    expect_selected("g002");
}

static void nothing_is_sent_while_idle(void **state) {
    (void)state;
    browse_graphs((Launch){0});
    screen_wait_for_silence();
    expect_selected("g002");
}

static void control_z_suspends_and_the_screen_comes_back(void **state) {
    (void)state;
    browse_graphs((Launch){0});
    screen_wait_for_silence(); /* curses ignores a ^Z that comes while it draws */
    press("\032");
    expect_shown(STOPPED);
    assert_true(screen_is_restored());
    screen_signal(SIGCONT);
    expect_selected("g002");
    press("j");
    expect_selected("g003");
}

static void control_c_restores_the_terminal(void **state) {
    (void)state;
    browse_graphs((Launch){0});
    assert_false(screen_is_restored());
    press("\003");
    assert_int_equal(screen_wait_for_exit(), 128 + SIGINT);
    assert_true(screen_is_restored());
}

static void signals_and_crashes_restore_the_terminal(void **state) {
    (void)state;
    static const int numbers[] = {SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        /* A sanitizer would turn the crash into a status of its own. */
        browse_graphs((Launch){{[2] = "--mouse"},
                               {"ASAN_OPTIONS=handle_segv=0", "TSAN_OPTIONS=handle_segv=0"}});
        screen_signal(numbers[i]);
        assert_int_equal(screen_wait_for_exit(), 128 + numbers[i]);
        assert_true(screen_is_restored());
    }
}

static void a_hang_up_ends_it_even_if_the_signal_is_ignored(void **state) {
    (void)state;
    browse_graphs((Launch){.ignores_hangup = true});
    screen_signal(SIGHUP);
    press("j");
    expect_selected("g003");
    screen_hang_up();
    assert_int_equal(screen_wait_for_exit(), 0);
}

static void a_hang_up_ends_a_load(void **state) {
    (void)state;
    screen_launch((Launch){.pipes_input = true, .ignores_hangup = true});
    expect_shown("Loading");
    screen_hang_up();
    assert_int_equal(screen_wait_for_exit(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(any_size_works_and_the_place_is_kept),
        SCREEN_TEST(colour_is_used_unless_refused),
        SCREEN_TEST(a_vt100_will_do),
        SCREEN_TEST(an_unknown_terminal_gets_a_notice),
        SCREEN_TEST(the_c_locale_gets_only_ascii),
        SCREEN_TEST(wide_and_combining_characters_keep_columns_aligned),
        SCREEN_TEST(escapes_in_data_and_names_are_shown_and_not_sent),
        SCREEN_TEST(an_escape_in_a_missing_name_is_not_sent),
        SCREEN_TEST(control_l_redraws),
        SCREEN_TEST(nothing_is_sent_while_idle),
        SCREEN_TEST(control_z_suspends_and_the_screen_comes_back),
        SCREEN_TEST(control_c_restores_the_terminal),
        SCREEN_TEST(signals_and_crashes_restore_the_terminal),
        SCREEN_TEST(a_hang_up_ends_it_even_if_the_signal_is_ignored),
        SCREEN_TEST(a_hang_up_ends_a_load),
    };
    return RUN_TESTS(tests);
}
