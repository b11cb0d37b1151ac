/* What the vectorizer decided about each loop, and why. A reason is tied to its loop only by
 * order: it comes just before the verdict, in the same function, often on another line. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_VERDICTS_H
#define OPTSCOPE_REMARKS_ANALYSIS_VERDICTS_H

#include "remarks/domain.h"

typedef enum { VERDICT_MISSED, VERDICT_INTERLEAVED, VERDICT_VECTORIZED } Verdict;

/* One loop in one function; copies that fared alike are merged. */
typedef struct {
    RemarkId remark; /* gives the function and the place */
    Verdict verdict;
    int64_t width, hotness; /* negative if unknown */
    const RemarkId *reasons;
    size_t reason_count;
} LoopVerdict;

typedef struct Verdicts {
    const LoopVerdict *loops;
    size_t count;
} Verdicts;

/* In the order of the input; they last as long as the study. */
const Verdicts *verdicts_of(Study *study);
const char *verdict_name(Verdict verdict);
/* The remark's name, without a lead that only repeats the verdict. */
Text verdict_reason_name(const Study *study, RemarkId reason);

#endif
