/* The guards that got bridges, by opcode and line. A bridge that fails the same guard again gets a
 * bridge of its own, and so on: that is a chain. The study owns the result. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_GUARDS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_GUARDS_H

#include "pypy/analysis/jit_places.h"

/* Of some bridges. Zero it to begin with. */
typedef struct {
    uint32_t bridges, chains, longest_chain;
    int64_t runs;             /* of all the bridges */
    int64_t failures, passes; /* of the chains' first guards */
} JitBridgeTally;

typedef struct {
    uint32_t log;
    PlaceId place;
    StringId name;    /* NO_ID if the guard is not in the log */
    uint32_t busiest; /* the bridge that ran most among those that start a chain */
    JitBridgeTally tally;
} JitGuard;

typedef struct JitGuards {
    const JitGuard *items;
    uint32_t count;
    const uint32_t *guard_of;       /* by trace, for bridges */
    const uint32_t *place_in_chain; /* likewise, from 1 */
} JitGuards;

const JitGuards *jit_guards(Study *study);

void jit_tally_add(JitBridgeTally *tally, Study *study, uint32_t bridge);
/* Negative if it is not known. */
double jit_fail_percent(int64_t failures, int64_t passes);

#endif
