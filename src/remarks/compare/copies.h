/* Pairs the verdicts on one loop in two builds. Set the first two members of a zeroed CopyPairing,
 * and end with copy_pairing_free. */
#ifndef OPTSCOPE_REMARKS_COMPARE_COPIES_H
#define OPTSCOPE_REMARKS_COMPARE_COPIES_H

#include "remarks/compare/silence.h"

typedef struct {
    Silence *silence;
    LoopPairs *pairs;
    KeySet calls[SIDE_COUNT]; /* those that were not inlined; found when first needed */
    bool knows_calls;
} CopyPairing;

/* Adds the pairs of two sites that both have verdicts. */
void copies_pair(CopyPairing *pairing, const Site *a, const Site *b);
void copy_pairing_free(CopyPairing *pairing);

#endif
