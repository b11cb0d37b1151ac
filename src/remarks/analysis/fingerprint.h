/* Hashes by which a remark is known again in another build. Neither depends on a position, a
 * build folder or an address. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_FINGERPRINT_H
#define OPTSCOPE_REMARKS_ANALYSIS_FINGERPRINT_H

#include "remarks/analysis/cache.h"

typedef struct {
    uint64_t shape;   /* its kind, pass, name and function, and the things that it names */
    uint64_t words;   /* those, and its wording and figures too */
    Location related; /* the last place that its arguments point to; no part of the hashes */
} Fingerprint;

Fingerprint remark_fingerprint(Study *study, RemarkId id);

#endif
