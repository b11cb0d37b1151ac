#include "remarks/compare/by_text.h"

#include "base/hash.h"
#include "remarks/compare/edited_loops.h"
#include "remarks/compare/written.h"

typedef enum { SAME_TEXT, SAME_SHAPE } Sameness;
typedef enum { IN_FUNCTION, IN_NAMESAKE, IN_FILE, ANYWHERE } Reach;
/* Loops with one text may have fared differently, so those that fared alike pair first. */
typedef enum { SAME_STATE, BOTH_JUDGED, ANY_STATE } Preference;

typedef struct {
    const Sites *sites;
    const uint64_t *hashes[SIDE_COUNT]; /* by site */
    Reach reach;
    Preference preference;
} Round;

static uint64_t key_of(const void *context, Side side, uint32_t index) {
    const Round *round = context;
    const Site *site = site_at(round->sites, side, index);
    uint64_t key = round->hashes[side][index];
    if (key == NO_KEY || (round->preference == BOTH_JUDGED && site->state == SITE_SILENT))
        return NO_KEY;
    if (round->reach == IN_FUNCTION || round->reach == IN_FILE)
        key = hash_combine(key, site_file_number(round->sites, side, site));
    if (round->reach == IN_FUNCTION || round->reach == IN_NAMESAKE)
        key = hash_combine(key, text_hash(written_of(round->sites, side, site).function->name));
    return round->preference == SAME_STATE ? hash_combine(key, site->state) : key;
}

static uint64_t *hash_singles(const Sites *sites, Side side, Sameness sameness) {
    uint64_t *hashes = MEMORY_NEW(uint64_t, sites->lists[side].count);
    for (uint32_t index = 0; index < sites->lists[side].count; index++) {
        const Site *site = site_at(sites, side, index);
        if (site->loop == NO_ID || partners_has(&sites->partners, side, index))
            continue;
        Code code = written_whole(written_of(sites, side, site));
        hashes[index] = sameness == SAME_TEXT ? code_text_hash(code) : code_shape_hash(code);
    }
    return hashes;
}

static void pair_same(Sites *sites, Sameness sameness, Reach farthest) {
    uint64_t *a = hash_singles(sites, SIDE_A, sameness), *b = hash_singles(sites, SIDE_B, sameness);
    Round round = {sites, {a, b}};
    for (round.reach = IN_FUNCTION; round.reach <= farthest; round.reach++)
        for (round.preference = SAME_STATE; round.preference <= ANY_STATE; round.preference++)
            partners_pair_by_key(&sites->partners, key_of, &round);
    free(a);
    free(b);
}

void sites_pair_by_text(Sites *sites, const Cancel *cancel) {
    pair_same(sites, SAME_TEXT, ANYWHERE);
    pair_same(sites, SAME_SHAPE, IN_NAMESAKE);
    edited_loops_pair(sites, cancel);
}

static bool has_single_loop(const Sites *sites, Side side, uint64_t function) {
    for (uint32_t index = 0; index < sites->lists[side].count; index++) {
        const Site *site = site_at(sites, side, index);
        if (site->loop == NO_ID || partners_has(&sites->partners, side, index))
            continue;
        Written written = written_of(sites, side, site);
        if (!written.loop->is_macro && text_hash(written.function->name) == function)
            return true;
    }
    return false;
}

bool sites_replace_a_loop(const Sites *sites, uint64_t function) {
    return has_single_loop(sites, SIDE_A, function) && has_single_loop(sites, SIDE_B, function);
}
