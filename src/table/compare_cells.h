/* The cells of a comparison: each side's value, their difference, and whether that is a change. */
#ifndef OPTSCOPE_TABLE_COMPARE_CELLS_H
#define OPTSCOPE_TABLE_COMPARE_CELLS_H

#include "base/intern.h"
#include "table/compare.h"
#include "table/compare_columns.h"

/* The `data` of a comparison's table. */
typedef struct {
    const ColumnOrigin *origins;
    Change *changes;
    Row *rows_of[SIDE_COUNT]; /* a side's row to ours */
    double largest_delta;
    double highest;    /* of the main measure in any repeat; 0 until ranges are drawn */
    Interner drawings; /* keeps the text of ranges in place */
    size_t heat;       /* the sides' share of the time, or NO_COLUMN */
} Comparison;

/* B, unless the row was removed. */
static inline Side compare_present_side(const Table *table, Row row) {
    return table->pairs[row].rows[SIDE_B] == NO_ROW ? SIDE_A : SIDE_B;
}

Cell compare_cell(Table *table, Row row, size_t column);
void compare_style(Table *table, Row row, size_t column, CellStyle *style);
/* B minus A. `column` is one of the sides' columns. */
Cell compare_delta(const Table *table, Row row, size_t column);
Change compare_find_change(const Table *table, RowPair pair);

#endif
