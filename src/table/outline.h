/* A table's rows after sorting and filtering, as a tree: sorting orders siblings, and a filter
 * keeps the ancestors of its rows. A flat table is a tree of roots. */
#ifndef OPTSCOPE_TABLE_OUTLINE_H
#define OPTSCOPE_TABLE_OUTLINE_H

#include "table/table.h"

typedef struct {
    const Row *rows;
    size_t count;
} Rows;

typedef struct {
    const Table *table;
    Row *rows;        /* the roots, then each row's children in turn */
    uint32_t *starts; /* in a tree: where the children of each row begin */
    size_t count, root_count;
} Outline;

/* `sorted` is every row; `matched` says which to keep, or is NULL for all. */
Outline outline_build(const Table *table, const Row *sorted, const bool *matched);
void outline_free(Outline *outline);

/* The children of NO_ROW are the roots. */
Rows outline_children(const Outline *outline, Row row);
/* Replaces `out` with the rows, parents first, that no folded row hides. NULL unfolds all. */
void outline_flatten(const Outline *outline, const bool *unfolded, IdArray *out);

#endif
