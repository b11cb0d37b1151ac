/* Sorting a table's rows. Nulls come last in either direction. */
#ifndef OPTSCOPE_TABLE_ORDER_H
#define OPTSCOPE_TABLE_ORDER_H

#include "base/cancel.h"
#include "base/error.h"
#include "table/table.h"

/* A column's usual direction: measures from the highest, everything else from the lowest. */
SortOrder order_by(const Table *table, size_t column);
/* Reads "COLUMN", "COLUMN:asc" or "COLUMN:desc". */
bool order_parse(const Table *table, Text text, SortOrder *order, Error *error);
/* All the rows in that order; the caller frees them. NULL only if cancelled. */
Row *order_rows(Table *table, SortOrder order, const Cancel *cancel);

#endif
