/* Which remark of one build is which of another, however lines moved and wherever it was built.
 * Swapping the builds gives the same pairs. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_PAIRING_H
#define OPTSCOPE_REMARKS_ANALYSIS_PAIRING_H

#include "remarks/analysis/facts.h"

/* For each remark of `a`, sets its partner's index in `b`, or NO_ID. If cancelled, fewer pair. */
void remarks_pair(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel);

#endif
