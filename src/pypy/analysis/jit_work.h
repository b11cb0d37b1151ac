/* The loop of a log that ran the most operations, and the calls and allocations that the optimizer
 * left in it. These cost far more than other operations. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_WORK_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_WORK_H

#include "pypy/analysis/jit_places.h"

/* The figures are sums of runs, over the loop's bridges too. */
typedef struct {
    uint32_t loop; /* NO_ID if the log has no counts */
    double operations, operations_of_log, calls, allocations;
    /* Its most frequent call, or an allocation that is far more frequent; NULL if it has
     * neither. */
    const JitOp *costly;
    PlaceId place;     /* the Python code that needs that */
    bool is_in_regexp; /* it is the engine, or is inside it */
    double runs;       /* of `costly`, if that is a call */
} JitWork;

JitWork jit_busiest_loop(Study *study, uint32_t log);

#endif
