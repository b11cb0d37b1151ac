/* Why a valid filter may have matched nothing although the person's question has an answer: a slip
 * in the expression, a value that no row has, or a column that was not recorded. */
#ifndef OPTSCOPE_REPORT_DOUBTS_H
#define OPTSCOPE_REPORT_DOUBTS_H

#include "core/query.h"
#include "report/warnings.h"

/* Zero it; end with doubts_free. */
typedef struct {
    Warnings grave; /* no gate may pass with one of these */
    Warnings slight;
} Doubts;

/* `table` is the query's. */
void doubts_collect(Doubts *doubts, const Query *query, Table *table, Text expression);
/* Why the rows of a comparison cannot have paired; its data is NULL if they can. */
Text doubts_about_pairing(Arena *arena, const Query *query, Table *table);
void doubts_free(Doubts *doubts);

#endif
