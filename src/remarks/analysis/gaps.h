/* Why a build's records say nothing, or too little, of a pass that did run. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_GAPS_H
#define OPTSCOPE_REMARKS_ANALYSIS_GAPS_H

#include "remarks/domain.h"

/* Sentences that say what is missing and what to do; empty if nothing is known to be. */
Text gap_in_vectorization(Study *study);
Text gap_in_inlining(Study *study);

#endif
