/* The Python code behind the loops that are inside PyPy's built-ins and its regexp engine: what
 * their traces run, and whose traces run them. A call from the interpreter leaves no evidence. The
 * study owns the result. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_CALLERS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_CALLERS_H

#include "pypy/analysis/jit_places.h"

typedef enum { JIT_RUNS, JIT_RUN_FROM } JitRelation;

typedef struct {
    uint32_t loop;
    JitRelation relation;
    PlaceId place;
    int64_t runs;
} JitCaller;

typedef struct JitCallers {
    const JitCaller *items; /* by loop, then by relation, then the most runs first */
    uint32_t count;
    const uint32_t *first_of; /* by loop, or NO_ID */
} JitCallers;

/* NULL if it was cancelled. */
const JitCallers *jit_callers(Study *study, const Cancel *cancel);

/* The code that best stands for a loop. Its place is JIT_NOWHERE if the loop is Python itself, or
 * if the log shows none. */
JitCaller jit_caller_of_loop(Study *study, uint32_t loop);
/* Likewise for the guard from which a bridge leaves. */
JitCaller jit_caller_of_bridge(Study *study, uint32_t bridge);

#endif
