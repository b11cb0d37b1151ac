#include "tests/support/screen.h"

#include <ctype.h>

static void the_overview_marks_findings_under_one_line_for_what_was_loaded(void **state) {
    (void)state;
    browse_demo("overview");
    expect_selected("✗ … % … scale_counted: loads");
    expect_shown("✗ … Runaway backtracking");
    expect_shown("samples of cpu-clock:u · ");
    expect_gone("loaded  ");
}

static void every_tab_of_the_demo_has_data(void **state) {
    (void)state;
    static const char *const tabs[][3] = {
        {"2", "[2 Time]", "scale_counted"},
        {"3", "[3 Remarks]", "gvn … 31"},
        {"4", "[4 Sequences]", "GoTo … 4,823"},
        {"5", "[5 Loops]", "^(\\w+\\s?)+$ … 41,494"},
        {"6H", "[6 JIT]", "shipping … 2,398,920"},
        {"7", "[7 Counters]", "Tracing attempts … 354"},
        {"8", "[8 Graphs]", "before optimizations … 1,093"},
        {"9", "[9 Inputs]", "console.log"},
        {"1", "[1 Overview]", "scale_counted"},
    };
    browse_demo("overview");
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        press(tabs[i][0]);
        expect_shown(tabs[i][1]);
        expect_selected(tabs[i][2]);
    }
}

static void v_goes_round_the_views_of_each_tab(void **state) {
    (void)state;
    browse_demo("overview");
    ViewList views = catalog_views();
    size_t shown = SIZE_MAX;
    ARRAY_EACH(view, views) {
        /* Only --demo=pypy has times for Python. */
        if ((*view)->unlisted || strcmp((*view)->name, "jit-lines") == 0)
            continue;
        const Tab *tab = catalog_tab_of(*view);
        press(tab->position != shown ? test_printf("%zu", tab->position + 1) : "v");
        shown = tab->position;
        expect_shown(test_printf("[%zu %s]", tab->position + 1, tab->name));
        const char *name =
            strrchr((*view)->name, '-') ? strrchr((*view)->name, '-') + 1 : (*view)->name;
        if (tab->views[1] && !tab->views[1]->unlisted)
            expect_shown(test_printf("[%c%s]", toupper(name[0]), name + 1));
    }
    press("8v");
    expect_selected("before optimizations");
}

static void only_tabs_with_data_are_numbered_and_an_empty_view_tells_how_to_capture(void **state) {
    (void)state;
    static const char *const tabs[][2] = {{":counters" ENTER, "PYPYLOG="},
                                          {":passes" ENTER, "-fsave-optimization-record"},
                                          {":tree" ENTER, "--trace-regexp-bytecodes"}};
    BROWSE(write_graphs(3));
    expect_shown("3 flow graphs");
    expect_shown("[1 Overview] 2 Graphs  3 Inputs");
    for (size_t i = 0; i < COUNT_OF(tabs); i++) {
        press(tabs[i][0]);
        expect_shown(tabs[i][1]);
    }
}

static void a_finding_leads_to_its_evidence_and_back(void **state) {
    (void)state;
    browse_demo("overview");
    expect_selected("scale_counted: loads");
    expect_shown("51 … for (int i = 0; i < *count; i++)");
    press(ENTER);
    expect_shown("Overview > ");
    press(BACKSPACE);
    expect_selected("scale_counted: loads");
    expect_gone("Overview > ");
}

static void remarks_unfold_from_pass_to_name_to_remark(void **state) {
    (void)state;
    browse_demo("passes");
    press("/licm" ENTER "l");
    expect_selected("▾ licm");
    press("/Hoisted" ENTER "+");
    expect_selected("▾ Hoisted");
    press("j");
    expect_selected("kernels.c:25:3 … hoisting icmp");
    expect_shown("25 … for (int i = 0; i < n; i++)");
    press("h-");
    expect_selected("▸ Hoisted");
    press(LEFT LEFT);
    expect_selected("▸ licm");
    press("*");
    expect_shown("▾ LoadWithLoopInvariantAddressInv");
    press("*");
    expect_shown("▸ inline");
}

static void a_search_unfolds_to_its_match(void **state) {
    (void)state;
    browse_demo("passes");
    press("/CantReorderFPOps" ENTER);
    expect_selected("CantReorderFPOps");
}

static void a_loop_opens_its_source(void **state) {
    (void)state;
    browse_demo("vectorization");
    press("/saxpy" ENTER ENTER);
    expect_shown("Vectorization > kernels.c");
    expect_selected("25 … for (int i = 0; i < n; i++)");
    press("]");
    expect_selected("vectorized loop");
    press("]");
    expect_selected("peeled loop");
    press("[");
    expect_selected("vectorized loop");
    press("H");
    expect_selected("% … ▸");
}

static void a_guard_and_an_abort_show_their_source(void **state) {
    (void)state;
    browse_demo("jit-guards");
    expect_selected("shipping … guard_value … 39");
    expect_shown("65 … total += PARCELS[i % 24].weight()");
    press(ENTER);
    expect_shown("JIT guards > shipping");
    press("qv");
    expect_selected("vable_escape … audit … 192");
}

static void a_tab_keeps_its_place_until_it_is_chosen_again(void **state) {
    (void)state;
    browse_demo("vectorization");
    press(ENTER "7");
    expect_selected("Tracing attempts");
    press("3");
    expect_shown("Vectorization > kernels.c");
    press("3");
    expect_shown("[Vectorization]");
}

static void the_detail_pane_can_be_entered_and_enlarged(void **state) {
    (void)state;
    browse_demo("vectorization");
    expect_shown("histogram … missed");
    press("\tO");
    expect_gone("histogram … missed");
    press("jO\t\tj");
    expect_shown(" 2/26");
    press("O");
    expect_gone("────");
    press(ESCAPE);
    expect_shown("────");
}

static void noise_can_be_hidden_and_is_counted(void **state) {
    (void)state;
    browse_demo("files");
    expect_shown("/usr/include/stdlib.h");
    press("z");
    expect_shown("hidden as noise");
    expect_gone("/usr/include/stdlib.h");
    press("z");
    expect_shown("/usr/include/stdlib.h");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_overview_marks_findings_under_one_line_for_what_was_loaded),
        SCREEN_TEST(every_tab_of_the_demo_has_data),
        SCREEN_TEST(v_goes_round_the_views_of_each_tab),
        SCREEN_TEST(only_tabs_with_data_are_numbered_and_an_empty_view_tells_how_to_capture),
        SCREEN_TEST(a_finding_leads_to_its_evidence_and_back),
        SCREEN_TEST(remarks_unfold_from_pass_to_name_to_remark),
        SCREEN_TEST(a_search_unfolds_to_its_match),
        SCREEN_TEST(a_loop_opens_its_source),
        SCREEN_TEST(a_guard_and_an_abort_show_their_source),
        SCREEN_TEST(a_tab_keeps_its_place_until_it_is_chosen_again),
        SCREEN_TEST(the_detail_pane_can_be_entered_and_enlarged),
        SCREEN_TEST(noise_can_be_hidden_and_is_counted),
    };
    return RUN_TESTS(tests);
}
