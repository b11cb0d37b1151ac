/* Draws a listing: headings, and the rows that are in sight. Zero a ListPane; end with
 * list_pane_free. */
#ifndef OPTSCOPE_TUI_LIST_PANE_H
#define OPTSCOPE_TUI_LIST_PANE_H

#include "app/layout.h"
#include "tui/draw.h"

typedef struct {
    Layout layout;
    size_t top; /* the first visible row in sight */
    Area rows;  /* where the rows were last drawn */

    bool dimmed; /* the other pane has the keys */
    /* Optional: a letter before the row. */
    char (*mark)(void *context, Table *table, Row row);
    void *context;
} ListPane;

size_t list_pane_heading_lines(const Table *table);
void list_pane_draw(ListPane *pane, const Listing *listing, Area area);
/* Whether the cell was drawn, and drawn whole. */
bool list_pane_shows_whole(const ListPane *pane, Table *table, Row row, size_t column);
void list_pane_free(ListPane *pane);

#endif
