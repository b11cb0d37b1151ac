/* Choosing a view, an order and a filter. */
#include "tests/support/screen.h"

#define CLICK(column, row) test_printf("\033[<0;%d;%dM\033[<0;%d;%dm", column, row, column, row)

static void click_on(const char *text, int row) {
    int column = screen_column_of(text) + 1;
    press(CLICK(column, row));
}

static void the_strip_names_the_views_and_V_goes_back(void **state) {
    (void)state;
    browse_demo("names");
    expect_shown("Passes … [Names] … Functions … Vectorization");
    press("V");
    expect_shown("[Passes]");
    press("vv");
    expect_shown("[Functions]");
}

static void views_without_data_are_left_out_of_the_strip(void **state) {
    (void)state;
    BROWSE(write_graphs(3), "--view", "graphs");
    expect_selected("g001");
    expect_gone("Stages");
    press("v");
    expect_shown("no other view");
}

static void a_colon_goes_to_any_view(void **state) {
    (void)state;
    browse_demo("overview");
    press(":guar");
    expect_selected("jit-guards");
    press(ENTER);
    expect_shown("[6 JIT]");
    expect_shown("[Guards]");
    press(":nonesuch");
    expect_shown("nothing has that name");
    press(ESCAPE);
    expect_gone("nothing has that name");
}

static void each_view_keeps_its_cursor_folds_order_and_filter(void **state) {
    (void)state;
    browse_demo("passes");
    press("spass" ENTER "&pass~^l" ENTER "gl");
    expect_selected("▾ licm");
    press("j");
    expect_shown(" 2/");
    press("v" ESCAPE);
    expect_shown("[Names]");
    expect_gone("&pass~^l");
    press("V");
    expect_shown("&pass~^l …  2/");
    expect_shown("Pass▲");
    expect_shown("▾ licm");
}

static void a_filter_comes_along_only_where_it_applies(void **state) {
    (void)state;
    browse_demo("names");
    press("&pass=licm" ENTER "v");
    expect_shown("[Functions]");
    expect_shown("&pass=licm");
    press("V" ESCAPE "v");
    expect_gone("&pass=licm");
    press("&stack_bytes>0" ENTER "v");
    expect_shown("[Files]");
    expect_gone("stack_bytes");
    expect_selected("kernels.c");
}

static void a_menu_chooses_the_order(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs");
    press("s");
    expect_selected("► Ops ▼");
    press("blo" ENTER "g");
    expect_shown("Blocks▼");
    expect_selected("g060");
    press("s" ENTER);
    expect_shown("Blocks▲");
    expect_shown("Sorted by Blocks");
}

static void the_bar_is_of_the_sorted_column_and_fills_for_the_largest(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs", "--sort", "blocks", "--filter", "blocks>29");
    expect_shown("g060 … 60 ██████████ … 940");
    press("G");
    expect_selected("g030 … 30 █████ … 970");
    expect_gone("30 ████████████");
}

static void the_sort_keys_pass_over_columns_that_are_out_of_sight(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs");
    expect_selected("g001");
    screen_resize(16, 12);
    expect_shown("Ops▼");
    expect_gone("Blocks");
    press("<");
    expect_shown("Graph▲");
}

static void tab_completes_columns_and_values(void **state) {
    (void)state;
    browse_demo("functions");
    press("&stack_b\t");
    expect_shown("Filter: stack_bytes ");
    press("\025pass=loop-\t");
    expect_shown("loop-vectorize … loop-unroll");
    press("\t\t");
    expect_shown("Filter: pass=loop-unroll ");
    press(" kind = Mi\t");
    expect_shown("Filter: pass=loop-unroll kind = Missed ");
    press(" zz\t");
    expect_shown("No column or value starts like that");
}

static void up_and_down_recall_earlier_entries(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs");
    press("&blocks>50" ENTER ESCAPE "&g01" ENTER ESCAPE "&dra" UP);
    expect_shown("Filter: g01 ");
    press(UP UP);
    expect_shown("Filter: blocks>50 ");
    expect_selected("g051");
    press(DOWN DOWN);
    expect_shown("Filter: dra ");
}

static void an_error_shows_while_it_is_typed(void **state) {
    (void)state;
    BROWSE(write_graphs(60), "--view", "graphs");
    press("&blcks>5");
    expect_shown("no column 'blcks' … blocks");
    expect_shown("Filter: blcks>5");
    press("\025blocks>5");
    expect_gone("no column");
    press(ENTER "/g(");
    expect_shown("missing closing parenthesis");
}

static void headings_views_and_fold_marks_can_be_clicked(void **state) {
    (void)state;
    browse_demo("passes");
    press("Q");
    screen_wait_for_exit();
    BROWSE("--demo", "--view", "passes", "--mouse");
    expect_shown("? help … 1/");
    click_on("? help", 24);
    expect_shown("Keys for this screen");
    press("q");
    expect_selected("▸ ");
    click_on("Missed", 3);
    expect_shown("Missed▼");
    press(CLICK(1, 5));
    expect_selected("▾ ");
    click_on("Functions", 2);
    expect_shown("[Functions]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_strip_names_the_views_and_V_goes_back),
        SCREEN_TEST(views_without_data_are_left_out_of_the_strip),
        SCREEN_TEST(a_colon_goes_to_any_view),
        SCREEN_TEST(each_view_keeps_its_cursor_folds_order_and_filter),
        SCREEN_TEST(a_filter_comes_along_only_where_it_applies),
        SCREEN_TEST(a_menu_chooses_the_order),
        SCREEN_TEST(the_bar_is_of_the_sorted_column_and_fills_for_the_largest),
        SCREEN_TEST(the_sort_keys_pass_over_columns_that_are_out_of_sight),
        SCREEN_TEST(tab_completes_columns_and_values),
        SCREEN_TEST(up_and_down_recall_earlier_entries),
        SCREEN_TEST(an_error_shows_while_it_is_typed),
        SCREEN_TEST(headings_views_and_fold_marks_can_be_clicked),
    };
    return RUN_TESTS(tests);
}
