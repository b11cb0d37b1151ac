/* Pairs the rows of two tables of one view, by the view's matcher and keys. In trees, only the
 * children of paired parents pair. */
#ifndef OPTSCOPE_TABLE_PAIRING_H
#define OPTSCOPE_TABLE_PAIRING_H

#include "table/table.h"

/* Every row of both tables once, in B's order with what was removed in its old place; in a tree,
 * parents first. The caller frees the result. If cancelled, fewer rows are paired. */
RowPair *pairing_find(Table *a, Table *b, Row *count, const Cancel *cancel);

#endif
