/* Why a build's records say nothing, or too little, of a pass that did run. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_GAPS_H
#define OPTSCOPE_REMARKS_ANALYSIS_GAPS_H

#include "remarks/analysis/cache.h"

typedef struct {
    Text words;        /* what is missing and what to do; empty if nothing is known to be */
    bool may_be_none;  /* a build that lacks nothing can look the same */
    bool lacks_misses; /* a log that has the pass's successes alone */
} Gap;

Gap gap_in_vectorization(Study *study);
Gap gap_in_inlining(Study *study);

#endif
