/* Where a study keeps what was worked out about its profile. */
#ifndef OPTSCOPE_PROFILE_CACHE_H
#define OPTSCOPE_PROFILE_CACHE_H

#include "profile/inlined.h"

typedef struct {
    KeySet asked_files; /* a routine, and a compiler's name for a file */
    IdArray files;      /* by those: the routine's own name for it */
    InlinedTimes inlined;
    const struct RoutineCode **codes; /* by routine; see routine_code.h */
} ProfileCache;

static inline ProfileCache *profile_cache(const Study *study) {
    return study->caches[DOMAIN_PROFILE];
}

#endif
