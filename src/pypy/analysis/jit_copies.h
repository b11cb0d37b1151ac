/* Loops that copy a whole string in every iteration, as s += x and s = s[1:] do in PyPy. Their
 * time is quadratic, which no count shows. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_COPIES_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_COPIES_H

#include "pypy/analysis/jit_places.h"

typedef struct {
    PlaceId place; /* of the addition or the slice */
    bool grows;    /* otherwise it loses its beginning */
    int64_t copies;
    int64_t strings; /* about how often the loop can have begun on another string; at least 1 */
} JitCopy;

typedef ARRAY(JitCopy) JitCopies;

/* Adds those of a trace, if it is a loop that has counts. */
void jit_copies_add(JitCopies *copies, Study *study, uint32_t trace);

#endif
