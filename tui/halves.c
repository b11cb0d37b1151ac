#include "tui/halves.h"

#include "tui/detail_pane.h"
#include "tui/list_cell.h"

#include <math.h>

enum { DIVIDER_WIDTH = 3, NARROW_WIDTH = 56 };

/* Of the rows that were measured, and of the hottest, which need not be among them. */
static double largest_count(const Half *half) {
    Table *table = half->listing->table;
    size_t column = layout_count_column(table);
    if (column == NO_COLUMN)
        return 0;
    double weight = table->columns[column].sample_weight;
    double largest = half->pane->layout.columns.items[column].largest * (weight > 0 ? weight : 1);
    return table->hottest == NO_ROW ? largest
                                    : fmax(largest, list_cell_weighed_count(table, table->hottest));
}

void halves_draw(const Half halves[static SIDE_COUNT], bool focused, Area area) {
    size_t divider = area.width / 2 < NARROW_WIDTH ? 1 : DIVIDER_WIDTH;
    size_t width = (area.width - MIN(area.width, divider)) / 2, margin = 0;
    double scale = 0;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        ListPane *pane = halves[side].pane;
        pane->opposite = halves[1 - side].listing;
        pane->side = side;
        pane->layout.room = width < NARROW_WIDTH ? ROOM_NARROW_HALF : ROOM_HALF;
        layout_measure(&pane->layout, halves[side].listing, area.height);
        margin = MAX(margin, list_pane_margin_width(halves[side].listing));
        scale = fmax(scale, largest_count(&halves[side]));
    }
    layout_share(&halves[SIDE_A].pane->layout, &halves[SIDE_B].pane->layout);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        const Half *half = &halves[side];
        Area own = area_take_left(&area, width);
        detail_pane_draw_rule(pen_at(area_take_top(&own, 1), 0), half->title, focused);
        half->pane->least_margin = margin;
        half->pane->bar_scale = scale;
        list_pane_fit(half->pane, half->listing, width, 0);
        list_pane_draw(half->pane, half->listing, own);
        if (side == SIDE_A)
            area_draw_divider(area_take_left(&area, divider));
    }
}

/* The caller frees its `visible`. */
static Listing listing_of_side(const Listing *comparison, Side side) {
    const Table *both = comparison->table;
    Listing own = {.table = both->sides[side],
                   .cursor = comparison->cursor,
                   .generation = comparison->generation};
    if (comparison->outline.count == both->row_count)
        own.outline.count = own.table->row_count;
    ARRAY_EACH(row, comparison->visible)
        ARRAY_PUSH(own.visible, both->pairs[*row].rows[side]);
    return own;
}

void split_list_draw(SplitList *split, const ListPane *whole, const Listing *comparison,
                     const Query *query, Area area) {
    Arena arena = {0};
    Listing listings[SIDE_COUNT];
    Half halves[SIDE_COUNT];
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        ListPane *pane = &split->panes[side];
        pane->cursor_look = whole->cursor_look;
        pane->highlighter = whole->highlighter;
        pane->found = whole->found;
        if (!pane->rows.height)
            pane->top = comparison->cursor - MIN(comparison->cursor, area.height / 2);
        listings[side] = listing_of_side(comparison, side);
        Text subject = listings[side].table->subject;
        Text name = subject.length ? subject : query->sides[side].name;
        halves[side] = (Half){pane, &listings[side],
                              arena_printf(&arena, "%c %.*s", "AB"[side], TEXT_ARGS(name))};
    }
    halves_draw(halves, false, area);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        ARRAY_FREE(listings[side].visible);
    arena_free(&arena);
}

void split_list_free(SplitList *split) {
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        list_pane_free(&split->panes[side]);
}
