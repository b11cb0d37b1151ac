/* Pairs the rows of two listings in order, by their shapes. */
#ifndef OPTSCOPE_TABLE_SHAPE_PAIRS_H
#define OPTSCOPE_TABLE_SHAPE_PAIRS_H

#include "table/table.h"

/* Sets the partners of A's rows, as a table's `match` does. Rows that took each other's place pair
 * too. */
void shape_pairs_find(Table *a, Table *b, Row *partners);

#endif
