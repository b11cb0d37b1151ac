#include "tests/support/screen.h"

#include <unistd.h>

static const char *written(const char *name) {
    return read_whole(test_printf("%s/%s", scratch_folder(), name)).data;
}

static void browse_graphs(void) {
    BROWSE(write_graphs(60), "--view", "graphs");
    expect_selected("g001");
}

static void an_export_has_the_filter_and_order_of_the_screen(void **state) {
    (void)state;
    browse_graphs();
    press("&blocks>58" ENTER "<");
    expect_shown("Blocks▼");
    press("w" ENTER);
    expect_shown("Wrote graphs.csv");
    Text csv = text_of(written("graphs.csv"));
    assert_true(text_starts(text_take_field(&csv, "\n"), "input,name,"));
    assert_true(text_starts(text_take_field(&csv, "\n"), "graphs.txt,g060,60,940,"));
    assert_true(text_starts(text_take_field(&csv, "\n"), "graphs.txt,g059,59,941,"));
    assert_int_equal(csv.length, 0);
    press("wrows.json" ENTER);
    expect_shown("Wrote rows.json");
    assert_contains(written("rows.json"), "\"name\": \"g060\"");
    press("wpage.html" ENTER);
    expect_shown("Wrote page.html");
    assert_true(text_starts(text_of(written("page.html")), "<!doctype html>"));
    assert_contains(written("page.html"), ">g060<");
    assert_lacks(written("page.html"), "g058");
}

static void an_export_asks_before_it_overwrites(void **state) {
    (void)state;
    scratch_file("old.csv", TEXT("precious"));
    browse_graphs();
    press("wold.csv" ENTER);
    expect_shown("Overwrite it?");
    press("n");
    expect_shown("Nothing was written");
    assert_string_equal(written("old.csv"), "precious");
    press("wold.csv" ENTER "y");
    expect_shown("Wrote old.csv");
    assert_lacks(written("old.csv"), "precious");
    assert_contains(written("old.csv"), "g060");
}

static void an_export_never_replaces_an_input(void **state) {
    (void)state;
    browse_graphs();
    press("w./graphs.txt" ENTER);
    expect_shown("one of the inputs");
    assert_lacks(written("graphs.txt"), ",");
}

static void an_export_reports_a_missing_folder(void **state) {
    (void)state;
    browse_graphs();
    press("wabsent/rows.csv" ENTER);
    expect_shown("absent/rows.csv … No such file or directory");
}

static void an_export_reports_a_full_disk(void **state) {
    (void)state;
    if (access("/dev/full", W_OK) != 0)
        skip();
    browse_graphs();
    press("w/dev/full" ENTER);
    expect_shown("Overwrite it?");
    press("y");
    expect_shown("/dev/full … No space left on device");
}

static void a_row_is_copied_through_the_terminal(void **state) {
    (void)state;
    browse_graphs();
    press("y");
    expect_shown("Copied the row");
    expect_sent("\033]52;c;Z3JhcGhzLnR4dA"); /* "graphs.txt" */
}

static void browse_remark_in(const char *source, const char *editor) {
    scratch_file(source, TEXT("int first;\nint second;\n"));
    scratch_file("r.yaml", text_of(test_printf("--- !Missed\nPass: licm\nName: Kept\n"
                                               "DebugLoc: { File: '%s', Line: 2, Column: 1 }\n"
                                               "Function: f\nArgs:\n  - String: stays here\n...\n",
                                               source)));
    screen_launch((Launch){{"r.yaml", "--view", "remarks"}, {editor}});
    expect_shown("int second;");
}

static void the_editor_gets_the_line_and_no_shell_sees_the_name(void **state) {
    (void)state;
    browse_remark_in("a b;$(date).c", "EDITOR=echo editing");
    press("e");
    expect_sent("editing +2 ./a b;$(date).c\r\n");
    expect_selected("stays here");
    press("?");
    expect_shown("Keys for this screen");
}

static void a_missing_editor_is_reported(void **state) {
    (void)state;
    browse_remark_in("a.c", "EDITOR=./absent");
    press("e");
    expect_shown("cannot run './absent'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(an_export_has_the_filter_and_order_of_the_screen),
        SCREEN_TEST(an_export_asks_before_it_overwrites),
        SCREEN_TEST(an_export_never_replaces_an_input),
        SCREEN_TEST(an_export_reports_a_missing_folder),
        SCREEN_TEST(an_export_reports_a_full_disk),
        SCREEN_TEST(a_row_is_copied_through_the_terminal),
        SCREEN_TEST(the_editor_gets_the_line_and_no_shell_sees_the_name),
        SCREEN_TEST(a_missing_editor_is_reported),
    };
    return RUN_TESTS(tests);
}
