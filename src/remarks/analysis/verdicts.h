/* What the vectorizer decided about each loop, and why. A reason is tied to its loop only by
 * order: it comes just before the verdict, in the same function, often on another line. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_VERDICTS_H
#define OPTSCOPE_REMARKS_ANALYSIS_VERDICTS_H

#include "remarks/analysis/cache.h"

typedef enum { VERDICT_MISSED, VERDICT_INTERLEAVED, VERDICT_VECTORIZED } Verdict;

/* One loop in one function; copies that fared alike are merged. */
typedef struct {
    RemarkId remark; /* gives the function and the place */
    Verdict verdict;
    int64_t width, hotness; /* negative if unknown */
    bool is_scalable;       /* the width is multiplied by a number that the CPU chooses */
    /* How many copies fared so, and of all the loop's copies in the function, how many there are
     * and were vectorized. Inlining and unrolling make copies. */
    uint32_t copies, all_copies, vectorized_copies;
    const RemarkId *reasons;
    size_t reason_count;
} LoopVerdict;

/* The copies of a loop that one input has. */
typedef struct {
    uint32_t loop, input, count;
} LoopCopies;

typedef struct Verdicts {
    const LoopVerdict *loops;
    size_t count;
    const LoopCopies *copies; /* in input order */
    size_t copies_count;
    uint32_t *loop_indexes; /* by remark; NULL until loop_of_remark needs it */
} Verdicts;

/* In the order of the input; they last as long as the study. */
const Verdicts *verdicts_of(Study *study);
/* The loop that the remark is the verdict or a reason of, or NULL. */
const LoopVerdict *loop_of_remark(Study *study, RemarkId id);
/* The reason that tells most, or NO_ID. */
RemarkId loop_cause(const Study *study, const LoopVerdict *loop);
const char *verdict_name(Verdict verdict);
/* The remark's name, without a lead that only repeats the verdict. */
Text verdict_reason_name(const Study *study, RemarkId reason);

#endif
