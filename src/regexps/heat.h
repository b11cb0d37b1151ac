/* How many steps a regexp run spent at each position of its subject, in bounded memory: a long
 * stretch of positions shares buckets. A zeroed Heat is empty. */
#ifndef OPTSCOPE_REGEXPS_HEAT_H
#define OPTSCOPE_REGEXPS_HEAT_H

#include "base/array.h"

typedef struct {
    int64_t first; /* where bucket 0 starts */
    int64_t width; /* positions in a bucket, a power of two */
    ARRAY(uint64_t) buckets;
} Heat;

/* Makes room for these positions, which must include all that it covered before. */
void heat_cover(Heat *heat, int64_t lowest, int64_t highest);
Heat heat_copy(const Heat *heat);
void heat_free(Heat *heat);

static inline void heat_add(Heat *heat, int64_t position, uint64_t steps) {
    heat->buckets.items[(position - heat->first) / heat->width] += steps;
}

#endif
