/* Where a study keeps what was worked out about its regexps. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_CACHE_H
#define OPTSCOPE_REGEXPS_ANALYSIS_CACHE_H

#include "core/view.h"
#include "regexps/index.h"

/* Each belongs to the file in analysis/ of its name, and is NULL until first needed. */
typedef struct {
    struct RegexpProfile *profile;
} RegexpCache;

static inline RegexpCache *regexp_cache(const Study *study) {
    return study->caches[DOMAIN_REGEXPS];
}

#endif
