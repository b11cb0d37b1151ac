/* Where a study keeps what was worked out about its JIT logs. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_CACHE_H
#define OPTSCOPE_PYPY_ANALYSIS_CACHE_H

#include "core/study.h"
#include "pypy/index.h"

/* Each belongs to a file in analysis/, and is NULL until first needed. */
typedef struct {
    struct JitPlaces *places;
    struct JitStart *starts;    /* jit_walk.h */
    struct JitNumbers *numbers; /* likewise */
    struct JitCallers *callers;
    struct JitLoops *loops;
    struct JitGuards *guards;
    struct JitAborts *aborts;
    struct JitSymptoms *symptoms;
    struct JitContexts *contexts;
    struct JitTimes *times;
    struct JitSpots *spots;
} JitCache;

static inline JitCache *jit_cache(const Study *study) {
    return study->caches[DOMAIN_PYPY];
}

#endif
