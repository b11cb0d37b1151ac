/* The loops that the person wrote, in each of two builds. The vectorizer judges one such loop many
 * times: in each function that it was inlined into, and in each unit that includes it. A site is
 * the loop, and its copies are those verdicts. Call sites_open, and end with sites_close. */
#ifndef OPTSCOPE_REMARKS_COMPARE_SITES_H
#define OPTSCOPE_REMARKS_COMPARE_SITES_H

#include "remarks/analysis/verdicts.h"
#include "remarks/compare/builds.h"
#include "remarks/compare/key_pairing.h"

/* From worst to best. */
typedef enum {
    SITE_SILENT, /* it is in the source, and has no verdict */
    SITE_MISSED,
    SITE_MIXED,
    SITE_VECTORIZED
} SiteState;

typedef struct {
    LoopCopies of;
    /* The function that it was compiled in: hashes of its symbol, and of its bare name. Both are 0
     * unless both builds name their functions. */
    uint64_t host, host_name;
} Copy;

typedef struct {
    Location place; /* of its first verdict, or else of its keyword */
    uint32_t file;  /* among the build's, or NO_ID */
    uint32_t loop;  /* in that file's outline; NO_ID unless its text can be compared */
    /* A hash of the bare name of the function that it is written in, as the records tell it. */
    uint64_t function;
    /* It lies in a library or has no line, so it is known only by the function that it
     * ends up in. */
    bool is_hosted;
    SiteState state;
    uint32_t cause; /* a hash of why a copy was missed */
    ARRAY(Copy) copies;

    /* Of A's sites: a loop of B that fared worse may be this one. */
    bool is_in_doubt;
} Site;

typedef ARRAY(Site) SiteList;

typedef struct {
    Builds builds;
    SiteList lists[SIDE_COUNT]; /* each file's are in source order */
    Partners partners;
    bool has_functions; /* on both sides; a build log may name none */
    bool share_a_compiler;
} Sites;

void sites_open(Sites *sites, Study *a, Study *b);
void sites_close(Sites *sites);

static inline Study *sites_study(const Sites *sites, Side side) {
    return sites->builds.sides[side].study;
}

static inline Site *site_at(const Sites *sites, Side side, uint32_t site) {
    return &sites->lists[side].items[site];
}

static inline const BuildFile *site_file(const Sites *sites, Side side, const Site *site) {
    return site->file == NO_ID ? NULL : &sites->builds.sides[side].files.items[site->file];
}

/* The same for a file and its counterpart, and 0 for all files that have none. */
static inline uint32_t site_file_number(const Sites *sites, Side side, const Site *site) {
    return site->file == NO_ID ? 0 : site_file(sites, side, site)->number;
}

static inline const LoopVerdict *copy_verdict(const Sites *sites, Side side, const Copy *copy) {
    return &verdicts_of(sites_study(sites, side))->loops[copy->of.loop];
}

/* The hashes that a Copy has of its function. */
uint64_t host_hash(Study *study, StringId symbol);
uint64_t host_name_hash(Study *study, StringId symbol);

#endif
