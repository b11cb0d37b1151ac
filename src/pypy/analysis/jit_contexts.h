/* For each operation of a log, the Python code that it is there for, with the inlined calls around
 * that. The study owns the result. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_CONTEXTS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_CONTEXTS_H

#include "pypy/analysis/jit_places.h"

typedef struct {
    PlaceId place;
    uint32_t depth;  /* of inlining */
    uint32_t caller; /* an earlier context, or NO_ID */
} JitContext;

typedef struct {
    /* PyPy puts off an allocation until the object escapes, often to the loop's end. This is then
     * the code that made the object, as far as the bytecodes show it. */
    uint32_t context;
    /* The allocation whose object it fills in, or else the operation itself. */
    uint32_t subject;
    int64_t runs;
} JitOpContext;

typedef struct JitContexts {
    const JitContext *items;
    const JitOpContext *of_op;
    const uint32_t *of_trace; /* where it starts */
} JitContexts;

const JitContexts *jit_contexts(Study *study);

/* Whether it allocates a string, which the next operations copy others into. */
bool jit_op_copies_string(const Run *run, uint32_t op);

#endif
