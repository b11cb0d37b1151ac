/* Which loop of one build is which of another, whatever became of it. A loop is known by its
 * function and its place; failing that, by the function's bare name; and last by its place alone.
 */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_LOOP_PAIRING_H
#define OPTSCOPE_REMARKS_ANALYSIS_LOOP_PAIRING_H

#include "remarks/analysis/verdicts.h"

/* Loops of one study, in source order. */
typedef struct {
    Study *study;
    const LoopVerdict *const *loops;
    size_t count;
} LoopList;

/* For each loop of `a`, sets its partner's index in `b` or NO_ID, and whether another pairing would
 * fit as well. If cancelled, fewer pair. */
void loops_pair(LoopList a, LoopList b, uint32_t *partners, bool *is_guess, const Cancel *cancel);

#endif
