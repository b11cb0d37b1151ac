/* Which remark of one build is which of another, however lines moved and wherever it was built.
 * Two builds are paired once, for all views and for either order of the two. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_PAIRING_H
#define OPTSCOPE_REMARKS_ANALYSIS_PAIRING_H

#include "remarks/analysis/facts.h"
#include "remarks/analysis/line_map.h"

/* It lasts until one of the studies is paired with another. The arrays are for A and for B. */
typedef struct {
    const RemarkId *partners[2]; /* by remark; NO_ID for none */
    const uint32_t *files[2];    /* see shared_files.h */
    bool b_leads;                /* ties in an alignment favour one side, chosen by content */
    const LineMap *lines;        /* from the side that leads to the other */
    uint64_t count, changed;     /* of pairs; changed in words, records or hotness */
} BuildPairs;

/* False if cancelled. */
bool builds_pair(BuildPairs *pairs, Study *a, Study *b, const Cancel *cancel);
/* Lets go of the study's share of a pairing. */
void pairing_release(Study *study);

/* For each remark of `a`, sets its partner's index in `b`. `partners` starts as NO_ID throughout,
 * and may stay so if cancelled. */
void remarks_pair(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel);

#endif
