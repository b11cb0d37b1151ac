/* What a residual call, an allocation or a loop inside PyPy is, in Python's terms. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_CALLS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_CALLS_H

#include "pypy/analysis/jit_times.h"

typedef enum {
    CALL_NONE, /* ordinary compiled code */
    CALL_OTHER,
    CALL_PYTHON,  /* a function that is not inlined, or not compiled */
    CALL_FOREIGN, /* C code, or the system */
    CALL_SHIFT,   /* moves a list's items */
    CALL_SEARCH,  /* in a list or a tuple */
    CALL_SORT,
    CALL_COPY, /* of a container */
    CALL_STRING_COPY,
    CALL_DEEP_COPY,
    CALL_SCAN,      /* goes through all of a container or a string */
    CALL_GENERATOR, /* a built-in that takes the items of one */
    CALL_LOOKUP,    /* in a dict or a set */
    CALL_REGEXP,
    CALL_BIG_INTEGER,
    CALL_ALLOCATION,
    CALL_GROWTH, /* of a list or a dict */
    CALL_KINDS,
} JitCallKind;

typedef struct {
    JitCallKind kind;
    const char *name; /* as in "list.pop(0)"; NULL if Python has none for it */
} JitCall;

JitCall jit_call_of_op(const Run *run, uint32_t id);
/* What the Python line was doing. */
JitCall jit_call_of_sample(Study *study, size_t sample, const JitOrigin *origin);
/* Several of Python's operations share one function in PyPy. The line's text tells which it is. */
const char *jit_call_name(JitCall call, Text line);
/* The same as a short label, which also names allocations and big integers. */
const char *jit_call_label(JitCall call, Text line);

#endif
