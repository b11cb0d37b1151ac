/* The rows of the vectorization view, for its comparison and for the findings read from it. */
#ifndef OPTSCOPE_REMARKS_VIEWS_VECTORIZATION_H
#define OPTSCOPE_REMARKS_VIEWS_VECTORIZATION_H

#include "remarks/analysis/verdicts.h"
#include "remarks/compare/loop_pairs.h"
#include "table/table.h"

typedef struct {
    Study *study;
    const LoopVerdict *loop;
    Text reasons; /* their names, joined when first asked for */

    /* As side A of a comparison. */
    Row partner;
    bool is_in_doubt;
    Doubt doubt;
    /* As side B: a loop that has no verdict there. `study` and `loop` are then A's. */
    bool is_silent;
    SilentLoop silent;
} LoopRow;

typedef struct {
    Study *study;
    ARRAY(LoopRow) rows;
} LoopRows;

static inline LoopRow *vectorization_row(const Table *table, Row row) {
    return &((LoopRows *)table->data)->rows.items[row];
}

/* What to check when the vectorizer says nothing of a loop. */
#define SILENT_LOOP_ADVICE                                                                         \
    "Check the flags of this file. The vectorizer does not run with -O0, optnone, "                \
    "-fno-vectorize or GCC's -O1, and a build log has misses only if they were asked for."

/* The view's `complete` and `match`. */
void vectorization_complete(Table *a, Table *b, const Cancel *cancel);
void vectorization_match(Table *a, Table *b, Row *partners, const Cancel *cancel);
/* Why it is not known whether the loop is still vectorized, and how to find out. */
const char *doubt_cause(Doubt doubt);
const char *doubt_remedy(Doubt doubt);

#endif
