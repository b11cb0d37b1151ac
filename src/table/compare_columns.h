/* The columns of a comparison, and where each takes its cells from. */
#ifndef OPTSCOPE_TABLE_COMPARE_COLUMNS_H
#define OPTSCOPE_TABLE_COMPARE_COLUMNS_H

#include "table/table.h"

typedef enum {
    PART_A = SIDE_A,
    PART_B = SIDE_B,
    PART_EITHER, /* B's cell, or A's in a removed row */
    PART_DELTA,
    PART_DELTA_PERCENT,
    PART_BAR,
    PART_MARK,
    PART_CHANGE,
    PART_IMPORTANCE, /* orders the rows when a comparison opens */
} Part;

typedef struct {
    Part part;
    size_t column; /* of the sides */
} ColumnOrigin;

/* Gives a table with `sides` its columns, label, main column and order. The origins, one for each
 * column, are in its arena. */
const ColumnOrigin *compare_columns_make(Table *comparison, const Text names[static SIDE_COUNT]);

#endif
