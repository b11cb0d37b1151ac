/* Where a process's time went, by the kind of log section that it was in. A section that PYPYLOG
 * did not select is not seen, and its time counts for the one around it. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_PHASES_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_PHASES_H

#include "pypy/analysis/cache.h"

typedef enum {
    PHASE_PROGRAM, /* outside every section */
    PHASE_TRACING,
    PHASE_OPTIMIZER,
    PHASE_BACKEND,
    PHASE_GC,
    PHASE_LOGGING,
    PHASE_OTHER,
    PHASE_COUNT,
} JitPhase;

JitPhase jit_phase_of(Text section);
const char *jit_phase_name(JitPhase phase);
/* They add up to the log's ticks. */
void jit_phase_ticks(const Run *run, uint32_t log, uint64_t ticks[static PHASE_COUNT]);

#endif
