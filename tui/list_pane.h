/* Draws a listing: headings, and the rows that are in sight. Zero a ListPane; end with
 * list_pane_free. */
#ifndef OPTSCOPE_TUI_LIST_PANE_H
#define OPTSCOPE_TUI_LIST_PANE_H

#include "app/heat_strip.h"
#include "app/layout.h"
#include "app/syntax.h"
#include "base/regex.h"

typedef struct {
    Layout layout;
    HeatStrip strip;
    size_t top; /* the first visible row in sight */

    /* As last drawn. */
    Area headings, rows;
    IdArray positions; /* for each line of the rows: its place among the visible rows */
    size_t page;       /* how many rows fit */

    /* Set by the owner. */
    Emphasis cursor_look;
    bool is_whole_width;
    Highlighter *highlighter;
    Regex *found;            /* optional: its matches are pointed out */
    const Listing *opposite; /* optional: has a partner or NO_ROW for each visible row */
    Side side;               /* with `opposite`: the one that this pane shows */
    size_t least_margin;     /* with `opposite`: so that the columns of both line up */
    double bar_scale;        /* with `opposite`: the count that fills a bar, on both sides */
    char (*mark)(void *context, Table *table, Row row); /* optional: a letter before the row */
    void *context;
} ListPane;

size_t list_pane_heading_lines(const Table *table);
size_t list_pane_margin_width(const Listing *listing);
/* The cells before the first column. */
size_t list_pane_lead_width(const ListPane *pane, const Listing *listing);
/* Chooses the columns of a layout that has been measured. Returns the lines that the list needs,
 * counting no further than `most`. */
size_t list_pane_fit(ListPane *pane, const Listing *listing, size_t width, size_t most);
/* The area must be as wide as was fitted. */
void list_pane_draw(ListPane *pane, const Listing *listing, Area area);
/* Over the columns of a comparison that belong to no measure. False if it does not fit. */
bool list_pane_draw_summary(const ListPane *pane, const Listing *listing);

/* Whether the cell is drawn, and drawn whole. */
bool list_pane_shows_whole(const ListPane *pane, Table *table, Row row, size_t column);
/* The column at that place of the screen, or NO_COLUMN. */
size_t list_pane_column_at(const ListPane *pane, const Listing *listing, size_t place);
bool list_pane_is_on_fold_mark(const ListPane *pane, const Listing *listing, Row row, size_t place);
void list_pane_free(ListPane *pane);

#endif
