/* The time of each operation, trace, loop and guard, and the Python code behind each sample. An
 * operation has the calls and the collections that it causes, but a compiled trace that it calls
 * has its own. The study owns the result. Ask only if the run has JIT time. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_TIMES_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_TIMES_H

#include "pypy/analysis/jit_places.h"

typedef struct JitTimes {
    const Time *of_op, *of_trace, *of_loop;
    const Time *of_guard;              /* of its bridges */
    const Time *under_op, *under_loop; /* of the other compiled code that it calls */
    const uint32_t *op_of_sample;      /* NO_ID if it has none */
} JitTimes;

const JitTimes *jit_times(Study *study);

/* The code that a sample was running. A place is JIT_NOWHERE if the stack does not show it. */
typedef struct {
    PlaceId python;   /* the innermost Python code, which may be a library's */
    PlaceId own;      /* the innermost of the person's own */
    PlaceId entered;  /* the library's function that `own` called */
    PlaceId built_in; /* what `python` called, if that is a loop inside PyPy */
    uint32_t op;      /* the operation in `python`, or NO_ID */
    uint32_t trace;   /* that holds it */
} JitOrigin;

/* Of the sample with this number. */
JitOrigin jit_origin(Study *study, size_t number);

/* False for the standard library, for installed packages, and for code without a file. */
bool jit_location_is_own(const JitLocation *at);

#endif
