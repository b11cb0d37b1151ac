#include "app/page.h"
#include "app/panes.h"
#include "tests/support/support.h"

static Panes share(PaneNeeds needs, size_t width, size_t height) {
    Panes panes = panes_share_width(&needs, (Area){.width = width, .height = height});
    panes_share_height(&panes, &needs);
    return panes;
}

static const PaneNeeds long_list = {.list_width = 70,
                                    .list_lines = 500,
                                    .detail_lines = 8,
                                    .detail_lines_most = 8,
                                    .has_preview = true,
                                    .enlarged = PANE_COUNT};

static void a_long_list_has_a_preview_only_on_a_wide_screen(void **state) {
    (void)state;
    assert_int_equal(share(long_list, 139, 50).areas[PANE_PREVIEW].height, 0);
    Panes wide = share(long_list, 140, 50);
    assert_int_equal(wide.areas[PANE_PREVIEW].height, 50);
    assert_int_equal(wide.areas[PANE_LIST].width, 70);
    assert_int_equal(wide.areas[PANE_LIST].height, 42);
}

static void two_sides_get_the_whole_width(void **state) {
    (void)state;
    PaneNeeds needs = long_list;
    needs.has_two_sides = true;
    Area preview = share(needs, 200, 50).areas[PANE_PREVIEW];
    assert_int_equal(preview.width, 200);
    assert_int_equal(preview.height, 20);
}

static void the_panes_cover_any_area_exactly(void **state) {
    (void)state;
    Chance chance = {1};
    for (size_t i = 0; i < 20000; i++) {
        PaneNeeds needs = {.list_width = chance_below(&chance, 250),
                           .list_lines = 1 + chance_below(&chance, 80),
                           .detail_lines = chance_below(&chance, 16),
                           .detail_lines_most = chance_below(&chance, 60),
                           .has_preview = chance_below(&chance, 2),
                           .enlarged = (Pane)chance_below(&chance, PANE_COUNT + 1)};
        needs.has_two_sides = needs.has_preview && chance_below(&chance, 2);
        size_t width = 1 + chance_below(&chance, 250), height = 1 + chance_below(&chance, 70);
        Panes panes = share(needs, width, height);
        size_t cells = panes.divider.width * panes.divider.height;
        for (Pane pane = 0; pane < PANE_COUNT; pane++)
            cells += panes.areas[pane].width * panes.areas[pane].height;
        assert_int_equal(cells, width * height);
        assert_in_range(panes.areas[PANE_LIST].height, 1, height);
    }
}

static void only_a_word_that_is_longer_than_a_line_is_broken(void **state) {
    (void)state;
    Text fits = TEXT("use PYPYLOG=jit-log"), too_long = TEXT("use PYPYLOG=jit-log-opt:x");
    assert_true(text_is(page_take_line(&fits, 16), "use"));
    assert_true(text_is(page_take_line(&fits, 16), "PYPYLOG=jit-log"));
    assert_true(text_is(page_take_line(&too_long, 16), "use PYPYLOG=jit-"));
}

static void a_short_overview_has_its_preview_below(void **state) {
    (void)state;
    PaneNeeds needs = long_list;
    needs.has_sentences = true;
    assert_int_equal(share(needs, 200, 50).areas[PANE_PREVIEW].height, 50);
    needs.list_lines = 7;
    Panes panes = share(needs, 200, 50);
    assert_int_equal(panes.areas[PANE_LIST].width, 200);
    assert_int_equal(panes.areas[PANE_PREVIEW].width, 200);
    assert_int_equal(panes.areas[PANE_PREVIEW].height, 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_a_word_that_is_longer_than_a_line_is_broken),
        TEST(a_long_list_has_a_preview_only_on_a_wide_screen),
        TEST(two_sides_get_the_whole_width),
        TEST(the_panes_cover_any_area_exactly),
        TEST(a_short_overview_has_its_preview_below),
    };
    return RUN_TESTS(tests);
}
