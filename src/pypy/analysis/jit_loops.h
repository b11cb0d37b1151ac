/* A JIT log's traces by the place where they start: recompilations are merged, and bridges belong
 * to the loop from which they descend. All the traces of a regexp are one loop. The study owns the
 * result. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_LOOPS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_LOOPS_H

#include "pypy/analysis/jit_places.h"

typedef enum {
    JIT_LOOP_PLAIN,
    JIT_LOOP_ENTRY,
    JIT_LOOP_FRAGMENT, /* a trace whose header or whose guard is not in the log */
    JIT_LOOP_ABORTED,  /* tracing began here, and no trace holds this bytecode */
} JitLoopKind;

typedef struct {
    uint32_t log;
    JitLoopKind kind;
    PlaceId place;
    Text name;
    uint32_t ordinal, alike; /* of regexps that the log names the same: which, of how many */
    uint32_t compilations, bridges;
    int64_t entries, iterations;
    uint64_t aborts;                  /* of attempts that began here */
    uint32_t first_trace, last_trace; /* NO_ID if it has none */
    StringId invalidated; /* the field whose change came before its last recompilation, or NO_ID */
} JitLoop;

typedef struct JitLoops {
    const JitLoop *items; /* the hottest first */
    uint32_t count;
    const uint32_t *loop_of;    /* by trace */
    const uint32_t *next_trace; /* by trace: the next of the same loop, or NO_ID */
} JitLoops;

const JitLoops *jit_loops(Study *study);

const char *jit_loop_kind_name(JitLoopKind kind);
/* The loop that starts at this place, or NO_ID. */
uint32_t jit_loop_at(Study *study, uint32_t log, PlaceId place);

#endif
