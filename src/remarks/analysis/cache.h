/* Where a study keeps what was worked out about its remarks. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_CACHE_H
#define OPTSCOPE_REMARKS_ANALYSIS_CACHE_H

#include "core/study.h"
#include "remarks/index.h"
#include "table/link.h"

/* Each belongs to the file in analysis/ of its name, and is NULL until first needed. */
typedef struct {
    struct RemarkFacts *facts;
    struct Verdicts *verdicts;
    struct SizedFunction **function_sizes;
    struct Fingerprints *fingerprints;
    struct BuildPairing *pairing; /* with another study; not in the arena */
    bool leads_pairing;
    struct Calls *calls;
    struct OwnCode *own_code;
    struct KnownFlags *flags;
    Location *user_places; /* by loop */
    Text *unnumbered;      /* by string; symbols.c */
    struct RemarkTimes *times;
} RemarkCache;

static inline RemarkCache *remark_cache(const Study *study) {
    return study->caches[DOMAIN_REMARKS];
}

#endif
