/* The columns of a table of repeats, and where each takes its cells from. */
#ifndef OPTSCOPE_TABLE_REPEATS_COLUMNS_H
#define OPTSCOPE_TABLE_REPEATS_COLUMNS_H

#include "table/table.h"

typedef enum {
    FIGURE_TYPICAL, /* the cell of one repeat */
    FIGURE_MEDIAN,
    FIGURE_LOW,
    FIGURE_HIGH,
    FIGURE_RANGE, /* those two in words */
    FIGURE_BAR,
    FIGURE_SPARKLINE,
    FIGURE_HOLDING, /* how many repeats have the row */
} Figure;

typedef struct {
    Figure figure;
    size_t column; /* of the repeats' own tables */
} FigureOrigin;

/* Gives `merged` its columns, label, main column and order, after those of one repeat. The origins,
 * one for each column, are in its arena. */
const FigureOrigin *repeats_columns_make(Table *merged, const Table *repeat);

#endif
