#include "tests/support/screen.h"

#define GRAPH(name, operations) "0123456789abcdef0123456789abcdef " name " 1 " #operations " 0\n"

static void counters_stand_side_by_side_and_swap(void **state) {
    (void)state;
    browse_demo_pair("counters");
    expect_selected("Tracing attempts … 354 … 8 … -346");
    press("x");
    expect_selected("Tracing attempts … 8 … 354 … +346");
}

static void differences_can_stand_alone(void **state) {
    (void)state;
    browse_demo_pair("vectorization");
    press("d");
    expect_shown("differences only …  1/1");
    expect_selected("scale_counted");
    press("d");
    expect_shown("/26");
}

static void brackets_go_from_change_to_change(void **state) {
    (void)state;
    scratch_file("a.txt",
                 TEXT(GRAPH("first", 1) GRAPH("second", 2) GRAPH("third", 3) GRAPH("zero", 0)));
    scratch_file("b.txt",
                 TEXT(GRAPH("first", 1) GRAPH("second", 7) GRAPH("third", 3) GRAPH("zero", 1)));
    BROWSE("a.txt", "--vs", "b.txt", "--view", "graphs", "--sort", "name:asc");
    expect_selected("first");
    press("]");
    expect_selected("second … +5");
    press("]");
    expect_selected("zero … +1");
    press("[");
    expect_selected("second");
    press("[");
    expect_shown("No earlier change");
}

static void marked_inputs_are_compared(void **state) {
    (void)state;
    scratch_file("a.txt", TEXT(GRAPH("work", 20)));
    scratch_file("b.txt", TEXT(GRAPH("work", 27)));
    BROWSE("a.txt", "b.txt", "--view", "inputs");
    expect_selected("a.txt");
    press("d");
    expect_shown("That needs two runs");
    press("AjB");
    expect_shown("Comparing the marked inputs");
    press_tab("Graphs");
    expect_selected("work … 20 … 27 … +7");
    press("q");
    expect_shown(" Inputs]");
    expect_selected("b.txt");
}

static void marked_patterns_are_compared(void **state) {
    (void)state;
    browse_demo("patterns");
    press("AjB");
    expect_shown("A against B");
    expect_selected("41,494 … 6,711");
}

static void every_tab_compares(void **state) {
    (void)state;
    browse_demo_pair("overview");
    expect_shown("Runaway backtracking is gone");
    TabList tabs = catalog_tabs();
    for (size_t tab = 1; tab < tabs.count; tab++) {
        press(test_printf("%zuG", tab + 1));
        expect_shown(test_printf("[%zu %s]", tab + 1, tabs.items[tab]->name));
        expect_shown("d differences");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(counters_stand_side_by_side_and_swap), SCREEN_TEST(differences_can_stand_alone),
        SCREEN_TEST(brackets_go_from_change_to_change),    SCREEN_TEST(marked_inputs_are_compared),
        SCREEN_TEST(marked_patterns_are_compared),         SCREEN_TEST(every_tab_compares),
    };
    return RUN_TESTS(tests);
}
