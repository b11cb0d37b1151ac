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
    PART_RANGES, /* of repeats, in words */
    PART_RANGES_DRAWN,
    PART_MARK,
    PART_CHANGE,
    PART_IMPORTANCE, /* orders the rows when a comparison opens */
} Part;

static inline bool part_is_side(Part part) {
    return part == PART_A || part == PART_B;
}

static inline bool part_is_difference(Part part) {
    return part == PART_DELTA || part == PART_DELTA_PERCENT || part == PART_BAR;
}

static inline bool part_is_about_row(Part part) {
    return part == PART_MARK || part == PART_CHANGE || part == PART_IMPORTANCE;
}

typedef struct {
    Part part;
    size_t column; /* of the sides */
} ColumnOrigin;

/* Gives a table with `sides` its columns, label, main column and order. The origins, one for each
 * column, are in its arena. */
const ColumnOrigin *compare_columns_make(Table *comparison, const Text names[static SIDE_COUNT]);

#endif
