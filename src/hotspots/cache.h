/* Where a study keeps what was worked out about its hot spots. */
#ifndef OPTSCOPE_HOTSPOTS_CACHE_H
#define OPTSCOPE_HOTSPOTS_CACHE_H

#include "input/owners.h"
#include "profile/cache.h"

typedef struct {
    ProfileCache profile; /* first, since src/profile shares the domain and knows only this part */
    ARRAY(Owner) owners;  /* by the string of a source's path */
    const struct HotSpots *spots;
    const struct Diagnosis **diagnoses; /* by spot */
} HotSpotCache;

static inline HotSpotCache *hot_spot_cache(const Study *study) {
    return study->caches[DOMAIN_PROFILE];
}

#endif
