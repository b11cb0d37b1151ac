/* A comparison is a table made from two tables of one view: paired rows, and for each measure
 * both sides, the difference and its percentage. Between tables of repeats, only what lies outside
 * the other side's range is a change. */
#ifndef OPTSCOPE_TABLE_COMPARE_H
#define OPTSCOPE_TABLE_COMPARE_H

#include "table/spread.h"
#include "table/table.h"

typedef enum { CHANGE_SAME, CHANGE_CHANGED, CHANGE_ADDED, CHANGE_REMOVED, CHANGE_KINDS } Change;

#define CHANGE_NAMES "same, changed, added, removed"

/* Takes over both tables. The names head the sides on screen. If cancelled, the result is
 * good only for freeing. */
Table *compare_tables(Table *a, Table *b, const Text names[static SIDE_COUNT],
                      const Cancel *cancel);

Change compare_change(const Table *comparison, Row row);
/* The values on one side of a measure, which goes by its name in the view. */
Spread compare_spread(const Table *comparison, Row row, Side side, const char *measure);
const char *change_name(Change change);
/* As in "3 changed, 1 added, 90 same". `out` starts empty. */
void compare_add_counts(Buffer *out, const uint64_t counts[static CHANGE_KINDS]);

#endif
