#include "remarks/compare/by_place.h"

#include "base/hash.h"
#include "remarks/analysis/marks.h"
#include "remarks/analysis/pairing.h"
#include "remarks/analysis/shared_files.h"
#include "remarks/compare/by_text.h"

/* In each round, the loops that have this in common are a group, and are aligned by their lines. */
typedef enum {
    SAME_FUNCTION,
    MOVED_FUNCTION,   /* it is in another file, or has other template arguments */
    SAME_RUST_HOST,   /* rustc names one `for` by different lines of the library's iterators */
    RENAMED_FUNCTION, /* only a guess, so a loop that fared differently does not pair */
    KINSHIP_COUNT
} Kinship;

typedef struct {
    Sites *sites;
    BuildPairs remarks;
    KeySet hosts[SIDE_COUNT]; /* the functions that have any remark */
    bool shares_a_source;
    Kinship kinship;
} Pairing;

static KeySet find_hosts(Study *study) {
    KeySet symbols = {0}, hosts = {0};
    StringId last = NO_ID;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        StringId symbol = study_remark(study, id)->symbol;
        if (symbol != last && KEYSET_ADD_IF_NEW(&symbols, symbol)) {
            uint64_t host = host_hash(study, symbol);
            KEYSET_ADD(&hosts, host);
        }
        last = symbol;
    }
    keyset_free(&symbols);
    return hosts;
}

static bool is_rust(const Sites *sites, Side side, const Site *site) {
    const Run *run = sites_study(sites, side)->run;
    return run->inputs.items[site->copies.items->of.input].language == LANGUAGE_RUST;
}

/* Its text was compared with all that the other build has in that file. */
static bool is_settled(const Sites *sites, Side side, const Site *site) {
    return site->loop != NO_ID && site_file(sites, side, site)->counterpart != NO_ID;
}

/* A log names no functions, so a group is a file. A file that only one build has may be renamed, or
 * deleted or new. It is surely renamed if the builds share no source, as before.c and after.c. */
static uint64_t nameless_group(const Pairing *pairing, uint32_t file) {
    bool is_sure = file || !pairing->shares_a_source;
    return pairing->kinship == (is_sure ? SAME_FUNCTION : RENAMED_FUNCTION) ? hash_combine(file, 0)
                                                                            : NO_KEY;
}

static uint64_t group_of(const Pairing *pairing, Side side, const Site *site) {
    const Sites *sites = pairing->sites;
    if (site->state == SITE_SILENT || is_settled(sites, side, site))
        return NO_KEY;
    uint32_t file = site_file_number(sites, side, site);
    if (!sites->has_functions)
        return nameless_group(pairing, file);
    const Copy *first = site->copies.items;
    if (pairing->kinship == SAME_FUNCTION)
        return hash_combine(file, site->is_hosted ? first->host : site->function);
    bool host_stays = KEYSET_FIND(&pairing->hosts[!side], first->host) != NO_ID;
    if (pairing->kinship == RENAMED_FUNCTION)
        return hash_combine(file, host_stays ? first->host : 0);
    if (pairing->kinship == SAME_RUST_HOST)
        return is_rust(sites, side, site) ? first->host : NO_KEY;
    if (site->is_hosted)
        return host_stays ? NO_KEY : hash_combine(file, first->host_name);
    return hash_combine(site->function, first->host);
}

/* Two compilers point at different parts of one loop, so they go by its first line. */
static uint32_t line_of(const Sites *sites, Side side, const Site *site) {
    const BuildFile *file = site_file(sites, side, site);
    if (sites->share_a_compiler || !file || !file->fits || file->counterpart == NO_ID ||
        !sites->builds.sides[!side].files.items[file->counterpart].fits)
        return site->place.line;
    const CodeOutline *outline = file->outline;
    uint32_t token = code_token_at(&outline->tokens, site->place.line, site->place.column);
    uint32_t loop = token == NO_ID ? NO_ID : code_loop_at(outline, token);
    return loop == NO_ID ? site->place.line
                         : outline->tokens.items[outline->loops.items[loop].whole.start].line;
}

static MarkSet mark_singles(const Pairing *pairing, Side side) {
    const Sites *sites = pairing->sites;
    size_t count = sites->lists[side].count;
    MarkSet set = {MEMORY_NEW(Mark, count), array_of_no_ids(count)};
    for (uint32_t index = 0; index < count; index++) {
        const Site *site = site_at(sites, side, index);
        uint64_t group =
            partners_has(&sites->partners, side, index) ? NO_KEY : group_of(pairing, side, site);
        if (group == NO_KEY)
            continue;
        bool keeps_file = pairing->kinship == SAME_FUNCTION || pairing->kinship == RENAMED_FUNCTION;
        set.marks[set.count++] = (Mark){
            .shape = group,
            .words = hash_combine(group, site->state),
            .file = keeps_file ? shared_file(pairing->remarks.files[side], site->place.file) : 0,
            .line = line_of(sites, side, site),
            .column = site->place.column,
            .detail = site->cause,
            .index = index};
    }
    return set;
}

/* One round's marks, once they are aligned. */
typedef struct {
    const Pairing *pairing;
    MarkSet sides[SIDE_COUNT];
    KeySet outcomes;
    ARRAY(int32_t) growth; /* by outcome: how many more loops of its group have it in B */
} Alignment;

static Site *site_of(const Alignment *alignment, Side side, size_t mark) {
    return site_at(alignment->pairing->sites, side, alignment->sides[side].marks[mark].index);
}

static int32_t *growth_of(Alignment *alignment, const Mark *mark) {
    uint64_t outcome = hash_combine(mark->words, mark->detail);
    uint32_t index = KEYSET_ADD(&alignment->outcomes, outcome);
    ARRAY_COVER(alignment->growth, index);
    return &alignment->growth.items[index];
}

/* The nearest mark of its group, within `reach` marks, that is single and fared so; or NO_ID. */
static uint32_t find_near(const Alignment *alignment, Side side, size_t mark, size_t reach,
                          SiteState state) {
    const MarkSet *set = &alignment->sides[side];
    for (size_t at = mark - MIN(mark, reach); at < MIN(mark + reach + 1, set->count); at++)
        if (set->partners[at] == NO_ID && set->marks[at].shape == set->marks[mark].shape &&
            site_of(alignment, side, at)->state == state)
            return (uint32_t)at;
    return NO_ID;
}

/* How far a loop is thought to move among those of its group, when others are put before it. */
enum { MOVES_PAST_MOST = 8 };

/* Two aligned loops fared differently, and `worse` is the side of the one that fared worse. The
 * verdict has really turned if that side has more loops that fared so for that reason, and has no
 * loop to spare that could be the better one. */
static bool has_turned(Alignment *alignment, Side worse, size_t mark, const Site *better) {
    const Pairing *pairing = alignment->pairing;
    if (pairing->kinship == RENAMED_FUNCTION)
        return false;
    if (!pairing->sites->share_a_compiler)
        return true;
    if (better->is_hosted && sites_replace_a_loop(pairing->sites, better->function))
        return false;
    int32_t growth = *growth_of(alignment, &alignment->sides[worse].marks[mark]);
    return (worse == SIDE_B ? growth > 0 : growth < 0) &&
           find_near(alignment, worse, mark, MOVES_PAST_MOST, better->state) == NO_ID;
}

/* A new loop that was missed, next to one that was vectorized and still is: it may as well be the
 * old one that broke, and the new one that is vectorized. */
static bool stands_by_new_miss(const Alignment *alignment, size_t mark) {
    return find_near(alignment, SIDE_B, mark, 1, SITE_MISSED) != NO_ID;
}

static void take_pair(Alignment *alignment, size_t in_a, size_t in_b) {
    Sites *sites = alignment->pairing->sites;
    Site *a = site_of(alignment, SIDE_A, in_a), *b = site_of(alignment, SIDE_B, in_b);
    bool pairs =
        a->state == b->state || (a->state > b->state ? has_turned(alignment, SIDE_B, in_b, a)
                                                     : has_turned(alignment, SIDE_A, in_a, b));
    if (pairs)
        partners_join(&sites->partners, alignment->sides[SIDE_A].marks[in_a].index,
                      alignment->sides[SIDE_B].marks[in_b].index);
    if (a->state == b->state)
        a->is_in_doubt |= !a->is_hosted && stands_by_new_miss(alignment, in_b);
    else
        a->is_in_doubt |= !pairs && a->state > b->state;
}

static uint64_t group_and_state(const void *context, Side side, uint32_t index) {
    const Pairing *pairing = context;
    const Site *site = site_at(pairing->sites, side, index);
    uint64_t group = group_of(pairing, side, site);
    return group == NO_KEY ? NO_KEY : hash_combine(group, site->state);
}

static void pair_round(Pairing *pairing) {
    Alignment alignment = {pairing, {mark_singles(pairing, SIDE_A), mark_singles(pairing, SIDE_B)}};
    MarkSet *sides = alignment.sides;
    marks_swap_if(pairing->remarks.b_leads, sides);
    alignment_pair_places(sides, pairing->remarks.lines,
                          pairing->sites->share_a_compiler ? PLACES_NEARBY : PLACES_SAME_LINE);
    marks_swap_if(pairing->remarks.b_leads, sides);
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (size_t mark = 0; mark < sides[side].count; mark++)
            *growth_of(&alignment, &sides[side].marks[mark]) += side == SIDE_B ? 1 : -1;
    for (size_t mark = 0; mark < sides[SIDE_A].count; mark++)
        if (sides[SIDE_A].partners[mark] != NO_ID)
            take_pair(&alignment, mark, sides[SIDE_A].partners[mark]);
    /* What swapped or moved far is out of order, and so was not aligned. */
    if (pairing->kinship == SAME_FUNCTION && pairing->sites->share_a_compiler)
        partners_pair_by_key(&pairing->sites->partners, group_and_state, pairing);
    keyset_free(&alignment.outcomes);
    ARRAY_FREE(alignment.growth);
    marks_free(sides);
}

static bool has_singles(const Sites *sites, Side side) {
    for (uint32_t index = 0; index < sites->lists[side].count; index++) {
        const Site *site = site_at(sites, side, index);
        if (site->state != SITE_SILENT && !is_settled(sites, side, site) &&
            !partners_has(&sites->partners, side, index))
            return true;
    }
    return false;
}

static bool has_work(const Sites *sites, const Cancel *cancel) {
    return has_singles(sites, SIDE_A) && has_singles(sites, SIDE_B) && !cancel_requested(cancel);
}

void sites_pair_by_place(Sites *sites, const Cancel *cancel) {
    Study *a = sites_study(sites, SIDE_A), *b = sites_study(sites, SIDE_B);
    Pairing pairing = {sites};
    if (!has_work(sites, cancel) || !builds_pair(&pairing.remarks, a, b, cancel))
        return;
    pairing.shares_a_source = shares_a_source(a, pairing.remarks.files[SIDE_A]);
    for (; pairing.kinship < KINSHIP_COUNT && has_work(sites, cancel); pairing.kinship++) {
        if (pairing.kinship == MOVED_FUNCTION) {
            pairing.hosts[SIDE_A] = find_hosts(a);
            pairing.hosts[SIDE_B] = find_hosts(b);
        }
        pair_round(&pairing);
    }
    keyset_free(&pairing.hosts[SIDE_A]);
    keyset_free(&pairing.hosts[SIDE_B]);
}
