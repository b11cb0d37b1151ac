/* The evidence that is read from the text of the source. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_SOURCE_EVIDENCE_H
#define OPTSCOPE_REMARKS_ANALYSIS_SOURCE_EVIDENCE_H

#include "remarks/analysis/evidence.h"
#include "remarks/analysis/loop_text.h"

/* `language` is EVIDENCE_C, EVIDENCE_RUST or none. */
Evidence evidence_of_source(const LoopText *loop, Evidence language);
/* None for a name that is not the math library's. */
Evidence evidence_of_math_function(Text name);

#endif
