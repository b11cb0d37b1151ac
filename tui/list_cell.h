/* Draws one cell of a list. */
#ifndef OPTSCOPE_TUI_LIST_CELL_H
#define OPTSCOPE_TUI_LIST_CELL_H

#include "tui/list_pane.h"

typedef struct {
    const ListPane *pane;
    Table *table;
    size_t position; /* among the visible rows */
    Row row;
    Row partner;  /* in the pane's opposite listing, or NO_ROW */
    bool differs; /* from that partner */
    bool recedes;
    size_t line; /* of a row that takes several */
} DrawnRow;

enum { WRAPPED_LINES_MOST = 4 };

void list_cell_draw(const DrawnRow *drawn, size_t column, Pen cell);
/* What the row did, in a unit that holds in another run too. */
double list_cell_weighed_count(Table *table, Row row);
/* A bar for the column's number, on the scale of the largest. */
void list_cell_draw_bar(const DrawnRow *drawn, size_t column, Pen cell);
/* The lines that a label takes if it wraps at that width, or more than WRAPPED_LINES_MOST. */
size_t list_cell_label_lines(Table *table, Row row, size_t width);

static inline bool list_cell_is_right_aligned(const Column *column) {
    return unit_is_number(column->unit) && !unit_is_bar(column->unit);
}

#endif
