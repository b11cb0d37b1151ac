/* What a row's links lead to, as a page shows it: its source, its machine code, or the rows of
 * another view. For two runs the source and the code come side by side.
 * Set `query`, and end with evidence_free. */
#ifndef OPTSCOPE_REPORT_HTML_EVIDENCE_H
#define OPTSCOPE_REPORT_HTML_EVIDENCE_H

#include "core/query.h"

typedef struct {
    const Query *query;
    /* Findings often lead to different rows of one view, which is then built once. */
    Table *latest;
    Buffer latest_key;
} Evidence;

/* Adds nothing if the row leads nowhere. The table is the query's. */
void evidence_add(Buffer *out, Evidence *evidence, Table *table, Row row);
void evidence_free(Evidence *evidence);

#endif
