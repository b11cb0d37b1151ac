/* Which remark of one build is which of another, however lines moved and wherever it was built.
 * Swapping the builds gives the same pairs. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_PAIRING_H
#define OPTSCOPE_REMARKS_ANALYSIS_PAIRING_H

#include "remarks/domain.h"

/* Remarks of one study, in source order. */
typedef struct {
    Study *study;
    const RemarkId *ids;
    size_t count;
} RemarkList;

/* For each remark of `a`, sets its partner's index in `b`, or NO_ID. If cancelled, fewer pair. */
void remarks_pair(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel);
/* The same for remarks that stand for loops, which pair by function and place whatever they say. */
void remarks_pair_loops(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel);

#endif
