/* Sets two sequences opposite each other, so that as much as possible is alike. */
#ifndef OPTSCOPE_TABLE_ALIGNMENT_H
#define OPTSCOPE_TABLE_ALIGNMENT_H

#include "table/table.h"

/* Two items are alike if any of their hashes are equal, and the more so the earlier that is. */
enum { LIKE_EXACTLY, LIKE_NEARLY, LIKE_IN_FIRST_WORD, LIKENESS_COUNT };

typedef struct {
    uint64_t hashes[LIKENESS_COUNT];
} Likeness;

typedef ARRAY(Likeness) Likenesses;
/* Positions in each sequence, in order; NO_ROW opposite an item that has no partner. */
typedef ARRAY(RowPair) Alignment;

/* Items that are not alike pair too where that costs nothing. The caller frees the result. */
Alignment alignment_find(const Likenesses *a, const Likenesses *b);

#endif
