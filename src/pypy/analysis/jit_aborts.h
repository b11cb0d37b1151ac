/* Aborted attempts at tracing, by reason and by the lines where they began and stopped. The study
 * owns the result. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_ABORTS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_ABORTS_H

#include "pypy/analysis/jit_places.h"

typedef struct {
    uint32_t log;
    StringId reason;
    PlaceId first, last;
    StringId field;  /* as in JitAttemptKey */
    PlaceId longest; /* likewise, or JIT_NOWHERE */
    uint64_t count;
} JitAbort;

typedef struct JitAborts {
    const JitAbort *items; /* in the order of the log */
    uint32_t count;
} JitAborts;

const JitAborts *jit_aborts(Study *study);

/* Both reasons that length gives: such a trace is given up, or cut into segments. */
bool jit_reason_is_length(Text reason);

#endif
