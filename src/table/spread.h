/* The values that one measure took in several repeats, and how they are drawn as text. */
#ifndef OPTSCOPE_TABLE_SPREAD_H
#define OPTSCOPE_TABLE_SPREAD_H

#include "table/column.h"

/* All are null if no value is known. */
typedef struct {
    Cell low, median, high;
} Spread;

/* The cells that each drawing takes at most. */
enum { SPREAD_DRAWING_WIDTH = 10 };

/* Of the values that are numbers. It reorders them. */
Spread spread_of(Cell *values, size_t count);

static inline Spread spread_of_one(Cell value) {
    return (Spread){value, value, value};
}

/* How far b's range lies above a's, or below it if negative; 0 if they overlap or are unknown. */
double spread_gap(Spread a, Spread b);
/* Whether that gap is at least this share of the lower range's top, and at least `least`. */
bool spread_is_apart(Spread a, Spread b, double percent, double least);
/* One in how many times the ranges of so many repeats of one program lie apart by chance. */
double spread_odds(size_t repeats_a, size_t repeats_b);

/* "8–10", or one number if all are the same. */
void spread_add_range(Buffer *out, Spread spread, Unit unit);
/* A bar up to the lowest value and a line on to the highest, on a scale from 0 to `most`. */
void spread_add_bar(Buffer *out, Spread spread, double most);
/* Two ranges on a scale from 0 to `most`: a's in the upper half of the line, and b's in the lower.
 */
void spread_add_pair(Buffer *out, Spread a, Spread b, double most);
/* The values in their order, on a scale from 0. Where they share a cell, it has the highest. */
void spread_add_sparkline(Buffer *out, const Cell *values, size_t count);

#endif
