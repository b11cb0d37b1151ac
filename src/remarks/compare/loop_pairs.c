#include "remarks/compare/loop_pairs.h"

#include "remarks/analysis/user_place.h"
#include "remarks/compare/by_place.h"
#include "remarks/compare/by_text.h"
#include "remarks/compare/copies.h"

static const Copy *first_vectorized(const Sites *sites, const Site *site) {
    ARRAY_EACH(copy, site->copies)
        if (copy_verdict(sites, SIDE_A, copy)->verdict == VERDICT_VECTORIZED)
            return copy;
    return NULL;
}

/* A library's loop is the person's concern only if their code brought it in. */
static void add_doubt(LoopPairs *pairs, const Sites *sites, const Site *site, Doubt doubt) {
    const Copy *copy = first_vectorized(sites, site);
    if (!copy)
        return;
    const LoopVerdict *loop = copy_verdict(sites, SIDE_A, copy);
    if (site->place.file == NO_ID ||
        loop_user_place(sites_study(sites, SIDE_A), loop).file != NO_ID)
        ARRAY_PUSH(pairs->doubts, (LoopDoubt){copy->of.loop, doubt});
}

/* The functions in which B has a missed loop that nothing of A's pairs with. */
static KeySet find_new_misses(const Sites *sites) {
    KeySet functions = {0};
    for (uint32_t index = 0; index < sites->lists[SIDE_B].count && sites->has_functions; index++) {
        const Site *site = site_at(sites, SIDE_B, index);
        if (site->state == SITE_MISSED && !partners_has(&sites->partners, SIDE_B, index))
            KEYSET_ADD(&functions, site->function);
    }
    return functions;
}

/* For a loop that has no verdict in B. `partner` is that loop in B's source, or NULL. */
static void follow_into_silence(LoopPairs *pairs, Silence *silence, const Site *site,
                                const Site *partner, bool may_be_a_new_miss) {
    const Sites *sites = silence->sites;
    bool is_in_doubt = site->is_in_doubt || (!partner && may_be_a_new_miss), is_lost = false;
    Doubt doubt = DOUBT_WHICH_LOOP;
    ARRAY_EACH(copy, site->copies) {
        if (copy_verdict(sites, SIDE_A, copy)->verdict != VERDICT_VECTORIZED)
            continue;
        Fate fate = silence_fate_of_loop(silence, site, copy, partner);
        if (fate.kind == FATE_LOST) {
            ARRAY_PUSH(pairs->pairs, (LoopPair){{copy->of.loop, NO_ID}, fate.loop});
            is_lost = true;
        } else if (fate.kind == FATE_UNKNOWN && (!is_in_doubt || fate.doubt == DOUBT_UNHEARD)) {
            doubt = fate.doubt;
            is_in_doubt = true;
        }
    }
    if (is_in_doubt && !is_lost)
        add_doubt(pairs, sites, site, doubt);
}

static void drop_repeated_pairs(LoopPairs *pairs) {
    KeySet seen = {0};
    size_t kept = 0;
    ARRAY_EACH(pair, pairs->pairs)
        if (KEYSET_ADD_IF_NEW(&seen, pair->loops))
            pairs->pairs.items[kept++] = *pair;
    pairs->pairs.count = kept;
    keyset_free(&seen);
}

LoopPairs loop_pairs_find(Study *a, Study *b, const Cancel *cancel) {
    LoopPairs pairs = {0};
    Sites sites;
    sites_open(&sites, a, b);
    sites_pair_by_text(&sites, cancel);
    sites_pair_by_place(&sites, cancel);
    Silence silence = {&sites};
    CopyPairing copies = {&silence, &pairs};
    KeySet new_misses = find_new_misses(&sites);
    for (uint32_t index = 0; index < sites.lists[SIDE_A].count; index++) {
        if (cancel_at_step(cancel, index))
            break;
        const Site *site = site_at(&sites, SIDE_A, index);
        uint32_t in_b = sites.partners.partners[SIDE_A][index];
        const Site *partner = in_b == NO_ID ? NULL : site_at(&sites, SIDE_B, in_b);
        if (!partner || partner->state == SITE_SILENT) {
            follow_into_silence(&pairs, &silence, site, partner,
                                KEYSET_FIND(&new_misses, site->function) != NO_ID);
        } else if (site->state != SITE_SILENT) {
            copies_pair(&copies, site, partner);
            if (site->is_in_doubt && partner->state >= site->state)
                add_doubt(&pairs, &sites, site, DOUBT_WHICH_LOOP);
        }
    }
    drop_repeated_pairs(&pairs);
    keyset_free(&new_misses);
    copy_pairing_free(&copies);
    silence_free(&silence);
    sites_close(&sites);
    return pairs;
}

void loop_pairs_free(LoopPairs *pairs) {
    ARRAY_FREE(pairs->pairs);
    ARRAY_FREE(pairs->doubts);
}
