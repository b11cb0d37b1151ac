/* Follows a trace, working out each operation's place and how often it ran, and from that where
 * each trace starts. A count is that of the nearest label, entry or bridge above, less what has
 * left by bridges since. Failures that have no bridge yet are not counted by PyPy, so it can be too
 * high. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_WALK_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_WALK_H

#include "pypy/analysis/jit_places.h"

/* The innermost Python code that is running: a place itself, or for one in an inlined built-in the
 * code that called that. JIT_NOWHERE if the trace does not show it. */
typedef struct {
    PlaceId place;
    uint32_t depth;
} JitPython;

/* Where a trace starts: a loop at its header, and a bridge at its guard. A trace whose header or
 * guard is not in the log starts at its first bytecode. */
typedef struct JitStart {
    PlaceId place;
    uint32_t depth;  /* of inlining */
    uint32_t number; /* of a bridge among its log's, from 1 */
    StringId guard;  /* the name of a bridge's guard, or NO_ID */
    uint32_t op;     /* that guard among the operations */
    int64_t passes;  /* of that guard */
    JitPython python;
} JitStart;

/* By trace; the study owns them. */
const JitStart *jit_starts(Study *study);

typedef struct {
    const JitOp *op;
    PlaceId place;
    uint32_t depth;
    int64_t runs;
    JitPython python;

    const JitIndex *index;
    const JitPlaces *places;
    uint32_t next, end;
} JitWalk;

/* Stands before the first operation. */
JitWalk jit_walk(Study *study, uint32_t trace);
/* False after the last. */
bool jit_walk_next(JitWalk *walk);

/* The trace to which an operation of this trace leads: a guard's bridge, or where a jump or a
 * call_assembler goes. NO_ID if there is none in the log. */
uint32_t jit_target_of(Study *study, const JitOp *op, uint32_t trace);

#endif
