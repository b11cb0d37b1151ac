#include "app/panes.h"

enum {
    WIDE = 140,
    DIVIDER_WIDTH = 3,
    HEIGHT_FOR_TWO = 12,
    LIST_LEAST_LINES = 3,
    HEIGHT_FOR_THREE = 30,
    PREVIEW_LEAST_LINES = 6,
    PREVIEW_LEAST_WIDTH = 58,
    DETAILS_LEAST_WIDTH = 50,
    LIST_LEAST_WIDTH = 66,
};

static size_t spare_lines(const PaneNeeds *needs, size_t height) {
    return height - MIN(height, needs->list_lines + needs->detail_lines);
}

/* PANE_COUNT for none. A short list that needs the width has its preview below. */
static Pane pane_beside(const PaneNeeds *needs, Area area) {
    if (area.width < WIDE || needs->enlarged != PANE_COUNT || needs->has_two_sides)
        return PANE_COUNT;
    size_t spare = spare_lines(needs, area.height);
    if (needs->has_preview) {
        bool needs_width = needs->has_sentences ||
                           needs->list_width + DIVIDER_WIDTH + PREVIEW_LEAST_WIDTH > area.width;
        return needs_width && spare >= area.height / 2 ? PANE_COUNT : PANE_PREVIEW;
    }
    bool has_room = needs->list_width + DIVIDER_WIDTH + DETAILS_LEAST_WIDTH <= area.width;
    return has_room && !spare ? PANE_DETAILS : PANE_COUNT;
}

Panes panes_share_width(const PaneNeeds *needs, Area area) {
    Panes panes = {0};
    Pane beside = pane_beside(needs, area);
    Area left = area;
    if (beside != PANE_COUNT) {
        size_t least = MAX(LIST_LEAST_WIDTH, area.width * (beside == PANE_PREVIEW ? 9 : 13) / 20),
               other = beside == PANE_PREVIEW ? MAX(PREVIEW_LEAST_WIDTH, area.width * 2 / 5)
                                              : DETAILS_LEAST_WIDTH;
        left = area_take_left(
            &area, MIN(MAX(needs->list_width, least), area.width - DIVIDER_WIDTH - other));
        panes.divider = area_take_left(&area, DIVIDER_WIDTH);
    }
    for (Pane pane = 0; pane < PANE_COUNT; pane++)
        panes.areas[pane] = pane == beside ? area : left;
    return panes;
}

static void enlarge(Panes *panes, Pane enlarged, Area column) {
    enum { ROW_WITH_HEADINGS = 3 };
    panes->areas[PANE_LIST] =
        area_take_top(&column, enlarged == PANE_LIST ? SIZE_MAX : ROW_WITH_HEADINGS);
    for (Pane pane = PANE_DETAILS; pane < PANE_COUNT; pane++)
        panes->areas[pane] = area_take_top(&column, pane == enlarged ? SIZE_MAX : 0);
}

/* What a preview under the list gets. Only one with two sides takes lines from the list. */
static size_t preview_lines(const PaneNeeds *needs, Area column) {
    size_t details =
        MAX(MIN(needs->detail_lines_most, column.height / 2), needs->detail_lines_needed);
    size_t spare = column.height - MIN(column.height, needs->list_lines + details);
    if (needs->has_two_sides && column.width >= WIDE && column.height >= HEIGHT_FOR_THREE)
        return MAX(spare, column.height * 2 / 5);
    return spare >= PREVIEW_LEAST_LINES ? spare : 0;
}

void panes_share_height(Panes *panes, const PaneNeeds *needs) {
    Area column = panes->areas[PANE_LIST];
    if (needs->enlarged != PANE_COUNT) {
        enlarge(panes, needs->enlarged, column);
        return;
    }
    if (panes->areas[PANE_PREVIEW].left == column.left)
        panes->areas[PANE_PREVIEW] =
            area_take_bottom(&column, needs->has_preview ? preview_lines(needs, column) : 0);
    if (panes->areas[PANE_DETAILS].left == column.left) {
        size_t least = MIN(needs->detail_lines, needs->detail_lines_most);
        least = MIN(least, column.height / 2);
        size_t lines = MAX(least, column.height - MIN(column.height, needs->list_lines));
        if (panes->areas[PANE_LIST].height < HEIGHT_FOR_TWO)
            lines = 0;
        size_t most = column.height - MIN(column.height, LIST_LEAST_LINES);
        panes->areas[PANE_DETAILS] =
            area_take_bottom(&column, MAX(lines, MIN(needs->detail_lines_needed, most)));
    }
    panes->areas[PANE_LIST] = column;
}
