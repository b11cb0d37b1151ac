/* What became of a loop that A vectorized, and of which B's vectorizer says nothing. The loop may
 * have been deleted, or be compiled without the vectorizer. Set the `sites` of a zeroed Silence,
 * and end with silence_free. */
#ifndef OPTSCOPE_REMARKS_COMPARE_SILENCE_H
#define OPTSCOPE_REMARKS_COMPARE_SILENCE_H

#include "remarks/compare/coverage.h"
#include "remarks/compare/loop_pairs.h"
#include "remarks/compare/sites.h"

typedef struct {
    const Sites *sites;
    Coverage coverage; /* of B; found when first needed */
} Silence;

typedef struct {
    enum {
        FATE_GONE, /* deleted, unused, or made into something that is no loop */
        FATE_LOST, /* still compiled as `loop` */
        FATE_UNKNOWN,
    } kind;
    SilentLoop loop;
    Doubt doubt; /* why it is unknown */
} Fate;

/* For a copy of a loop that has no verdict at all in B. `partner` is that loop in B's source, or
 * NULL. */
Fate silence_fate_of_loop(Silence *silence, const Site *site, const Copy *copy,
                          const Site *partner);
/* For a copy that B lacks, of a loop of which it has others. */
Fate silence_fate_of_copy(Silence *silence, const Copy *copy, const Site *partner);
void silence_free(Silence *silence);

#endif
