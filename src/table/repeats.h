/* A table made from one view's tables of several repeats of an experiment. It has one row for what
 * they share. Each measure is the median, beside its lowest and highest value, and a tally is 0 in
 * a repeat that lacks the row. All else comes from the repeat in which the row is most typical. */
#ifndef OPTSCOPE_TABLE_REPEATS_H
#define OPTSCOPE_TABLE_REPEATS_H

#include "table/spread.h"
#include "table/table.h"

/* With fewer on each side, more than one in twenty measures lie apart by chance. */
enum { REPEATS_ENOUGH = 4, REPEATS_ODDS_LEAST = 20 };

/* Takes over the tables, of which there is at least one, but not the array. If cancelled, the
 * result is good only for freeing. */
Table *repeats_merge(Table *const *tables, size_t count, const Cancel *cancel);

/* These answer for any table, and take one that is not of repeats for a single repeat. */
bool table_is_repeats(const Table *table);
size_t repeats_count(const Table *table);
/* How many of them have the row. */
size_t repeats_holding(const Table *table, Row row);
Spread repeats_spread(Table *table, Row row, size_t column);

/* Whether the column is a median. */
bool repeats_is_median(const Table *table, size_t column);
/* Whether it only gives or draws the range of another. */
bool repeats_is_range(const Table *table, size_t column);

#endif
