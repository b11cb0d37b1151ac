#include "app/flame_pane.h"

#include "app/inks.h"
#include "base/demangle.h"

#include <math.h>

enum { HEADING_LINES = 1, USUAL_WIDTH = 80, NAME_LEAST = 4 };

static const Emphasis looks[FLAME_SHADES] = {
    [FLAME_OWN] = EMPHASIS_WARM,       [FLAME_HOT] = EMPHASIS_HOT,
    [FLAME_SYSTEM] = EMPHASIS_NEUTRAL, [FLAME_SAME] = EMPHASIS_NEUTRAL,
    [FLAME_FASTER] = EMPHASIS_BETTER,  [FLAME_MUCH_FASTER] = EMPHASIS_MUCH_BETTER,
    [FLAME_SLOWER] = EMPHASIS_WORSE,   [FLAME_MUCH_SLOWER] = EMPHASIS_MUCH_WORSE,
};

static Row zoomed_row(const FlamePane *pane) {
    return pane->zooms.count ? ARRAY_LAST(pane->zooms) : NO_ROW;
}

/* NULL if the row has no box. */
static const FlameBox *find_box(const FlamePane *pane, Row row) {
    ARRAY_EACH(box, pane->boxes)
        if (box->row == row)
            return box;
    return NULL;
}

static size_t column_at(const FlamePane *pane, double place) {
    return (size_t)lround(place * (double)pane->width);
}

static bool lay_out_shows_cursor(FlamePane *pane, const Listing *listing) {
    ARRAY_FREE(pane->boxes);
    pane->boxes =
        flame_lay_out(listing->table, &listing->outline, zoomed_row(pane), 1 / (double)pane->width);
    return find_box(pane, listing_row(listing)) != NULL;
}

/* A search can put the cursor outside the zoomed box, or on one that is too narrow to draw. */
static void lay_out(FlamePane *pane, const Listing *listing) {
    Row cursor = listing_row(listing);
    if (pane->generation != listing->generation)
        pane->zooms.count = 0;
    pane->generation = listing->generation;
    pane->width = pane->width ? pane->width : USUAL_WIDTH;
    while (!lay_out_shows_cursor(pane, listing) && pane->zooms.count)
        pane->zooms.count--;
    if (cursor == NO_ROW || find_box(pane, cursor))
        return;
    ARRAY_PUSH(pane->zooms, table_parent(listing->table, cursor));
    if (lay_out_shows_cursor(pane, listing))
        return;
    ARRAY_LAST(pane->zooms) = cursor;
    lay_out_shows_cursor(pane, listing);
}

size_t flame_pane_fit(FlamePane *pane, const Listing *listing, size_t width) {
    pane->width = width;
    lay_out(pane, listing);
    return HEADING_LINES + (pane->boxes.count ? ARRAY_LAST(pane->boxes).depth + 1 : 0);
}

static void write_name(const FlamePane *pane, Table *table, Row row, Tone tone, Pen *pen) {
    Buffer name = {0}, shortened = {0};
    table_add_readable(table, row, table->label_column, &name);
    symbol_add_shortened(&shortened, buffer_text(&name), pen_room(pen));
    Ink *inks = MEMORY_NEW(Ink, shortened.length + 1);
    inks_mark_matches(inks, buffer_text(&shortened), pane->found);
    pen_write_inked(pen, tone, buffer_text(&shortened), inks);
    free(inks);
    buffer_free(&name);
    buffer_free(&shortened);
}

/* The figure is left out where it would leave too little of the name. */
static void draw_box(const FlamePane *pane, const Listing *listing, Row row, Pen pen) {
    enum { NAME_BEFORE_FIGURE = 10 };
    Table *table = listing->table;
    bool is_cursor = row == listing_row(listing);
    pen.emphasis =
        is_cursor ? pane->cursor_look : looks[flame_shade(table, &listing->outline, row)];
    Pen background = pen;
    pen_fill(&background, TONE_PLAIN, " ");
    pen_write(&pen, TONE_PLAIN, TEXT("▏"));
    Buffer figure = {0};
    flame_add_figure(&figure, table, row);
    bool has_figure = figure.length && pen_room(&pen) > figure.length + NAME_BEFORE_FIGURE;
    Pen name = pen;
    name.end -= has_figure ? figure.length + 1 : 0;
    if (pen_room(&name) >= NAME_LEAST)
        write_name(pane, table, row, is_cursor ? TONE_STRONG : TONE_PLAIN, &name);
    pen.column = name.column;
    if (has_figure)
        pen_printf(&pen, TONE_PLAIN, " %s", buffer_string(&figure));
    buffer_free(&figure);
}

static void draw_legend(Pen *line, bool is_comparison) {
    enum { WIDTH = 26 };
    static const struct {
        FlameShade shade;
        const char *words;
    } legends[2][3] = {
        {{FLAME_HOT, "hot"}, {FLAME_OWN, "yours"}, {FLAME_SYSTEM, "library"}},
        {{FLAME_MUCH_FASTER, "faster"}, {FLAME_SAME, "same"}, {FLAME_MUCH_SLOWER, "slower"}},
    };
    if (pen_room(line) < WIDTH)
        return;
    for (size_t i = COUNT_OF(legends[0]); i-- > 0;) {
        Buffer words = {0};
        buffer_printf(&words, " %s ", legends[is_comparison][i].words);
        line->emphasis = looks[legends[is_comparison][i].shade];
        pen_write_right(line, TONE_PLAIN, buffer_text(&words));
        buffer_free(&words);
    }
}

static void draw_heading(const FlamePane *pane, const Listing *listing, Pen line) {
    Buffer measures = {0};
    flame_add_measures(&measures, listing->table, &listing->outline, listing_row(listing));
    Pen name = line;
    name.end -= MIN(pen_room(&name) / 2, display_width(buffer_text(&measures)) + 2);
    write_name(pane, listing->table, listing_row(listing), TONE_STRONG, &name);
    line.column = name.column;
    pen_printf(&line, TONE_PLAIN, ": %s", buffer_string(&measures));
    draw_legend(&line, listing->table->pairs != NULL);
    buffer_free(&measures);
}

/* Keeps in sight the cursor's level, and some of what it calls. */
static void scroll_to(FlamePane *pane, size_t depth) {
    size_t height = pane->levels.height, count = ARRAY_LAST(pane->boxes).depth + 1;
    size_t wanted_end = MIN(depth + 1 + height / 3, count);
    pane->top = MAX(pane->top, wanted_end - MIN(wanted_end, height));
    pane->top = MIN(pane->top, MIN(depth, count - MIN(count, height)));
}

void flame_pane_draw(FlamePane *pane, const Listing *listing, Area area) {
    const FlameBox *cursor = find_box(pane, listing_row(listing));
    if (!cursor)
        return;
    Area heading = area_take_top(&area, area.height > HEADING_LINES ? HEADING_LINES : 0);
    draw_heading(pane, listing, pen_on_band(heading, 0, EMPHASIS_HEADING));
    pane->levels = area;
    scroll_to(pane, cursor->depth);
    ARRAY_EACH(box, pane->boxes) {
        if (box->depth < pane->top || box->depth >= pane->top + area.height)
            continue;
        Pen line = pen_at(area, box->depth - pane->top);
        size_t start = column_at(pane, box->start);
        pen_take(&line, start);
        draw_box(pane, listing, box->row, pen_take(&line, column_at(pane, box->end) - start));
    }
}

/* The box itself if it has no child in the graph. */
static const FlameBox *widest_child(const FlamePane *pane, const Table *table,
                                    const FlameBox *parent) {
    const FlameBox *widest = parent;
    ARRAY_EACH(box, pane->boxes) {
        bool is_wider = widest == parent || box->end - box->start > widest->end - widest->start;
        if (table_parent(table, box->row) == parent->row && is_wider)
            widest = box;
    }
    return widest;
}

static const FlameBox *step(const FlamePane *pane, const Table *table, const FlameBox *box,
                            Command direction) {
    switch (direction) {
    case COMMAND_DOWN: return widest_child(pane, table, box);
    case COMMAND_UP: return box->depth ? find_box(pane, table_parent(table, box->row)) : box;
    case COMMAND_LEFT:
        return box > pane->boxes.items && box[-1].depth == box->depth ? box - 1 : box;
    default: return box < &ARRAY_LAST(pane->boxes) && box[1].depth == box->depth ? box + 1 : box;
    }
}

bool flame_pane_move(FlamePane *pane, Listing *listing, Command command) {
    lay_out(pane, listing);
    const FlameBox *box = find_box(pane, listing_row(listing));
    if (!box)
        return false;
    size_t depth = box->depth, steps = 1;
    Command direction = command == COMMAND_HOTTEST ? COMMAND_LAST : command;
    if (keys_move(direction, &depth, ARRAY_LAST(pane->boxes).depth + 1, pane->levels.height)) {
        direction = depth > box->depth ? COMMAND_DOWN : COMMAND_UP;
        steps = MAX(depth, box->depth) - MIN(depth, box->depth);
    } else if (command != COMMAND_LEFT && command != COMMAND_RIGHT) {
        return false;
    }
    while (steps--)
        box = step(pane, listing->table, box, direction);
    listing_reveal(listing, box->row);
    return true;
}

bool flame_pane_zoom_in(FlamePane *pane, const Listing *listing) {
    lay_out(pane, listing);
    if (listing_row(listing) == zoomed_row(pane))
        return false;
    ARRAY_PUSH(pane->zooms, listing_row(listing));
    return true;
}

bool flame_pane_zoom_out(FlamePane *pane, Listing *listing) {
    lay_out(pane, listing);
    if (!pane->zooms.count)
        return false;
    pane->zooms.count--;
    /* A box that gets too narrow hands the cursor to its caller. */
    lay_out_shows_cursor(pane, listing);
    Row row = listing_row(listing);
    while (row != NO_ROW && !find_box(pane, row))
        row = table_parent(listing->table, row);
    if (row == NO_ROW && pane->boxes.count)
        row = pane->boxes.items[0].row;
    listing_reveal(listing, row);
    return true;
}

Row flame_pane_row_at(const FlamePane *pane, size_t line, size_t column) {
    if (!area_holds(pane->levels, line, column))
        return NO_ROW;
    size_t depth = pane->top + line - pane->levels.top, place = column - pane->levels.left;
    ARRAY_EACH(box, pane->boxes)
        if (box->depth == depth && place >= column_at(pane, box->start) &&
            place < column_at(pane, box->end))
            return box->row;
    return NO_ROW;
}

void flame_pane_free(FlamePane *pane) {
    ARRAY_FREE(pane->zooms);
    ARRAY_FREE(pane->boxes);
}
