/* An edit that breaks a loop usually adds something to it, or changes one operand. A new loop that
 * was put where another was deleted can look the same, so likeness alone is not enough. Two loops
 * are certainly one if, besides being alike:
 *
 *   - they have the same place among their function's other loops; or
 *   - one is the other with something inserted, at a single place if their functions are unrelated;
 * or
 *   - one is in a new helper that the other's function calls.
 *
 * The thresholds are rules of thumb. tests/remarks/gate_edits_test.c holds them to random edits. */
#include "remarks/compare/edited_loops.h"

#include "remarks/compare/written.h"

/* `a[i] = b[i] * 2 + 1` shares 3 of 4 terms with `a[i] = slow(b[i])`, and 1 of 3 with
 * `h[b[i]]++`. */
static const double ALIKE_SHARE_OF_SMALLER = 0.5;
/* Any large loop has most of the terms of a tiny one. */
static const double ALIKE_SHARE_OF_LARGER = 0.15;
/* A rival that scores within this of the best candidate may as well be the loop. */
static const double RIVAL_MARGIN = 0.1;
/* Each loop is compared with every other, so past this many pairs only those of one
 * function are. */
enum { PAIRS_TRIED_MOST = 4 << 20 };

typedef struct {
    uint32_t index;
    const Site *site;
    Written written;
    IdArray terms, steps;
    uint64_t shape;
    /* Its function as the other build has it; `function` is NULL if that came or went. */
    Written other;
} Single;

typedef ARRAY(Single) Singles;

typedef enum {
    UNRELATED,
    NEARBY, /* in one file, or in a function that went and one that came */
    HELPER,
    SAME_FUNCTION
} Relation;

typedef struct {
    const Single *loops[SIDE_COUNT];
    Relation relation;
    bool extends;
    double score;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static Written function_in_other_build(const Sites *sites, Side side, Written own) {
    if (own.file->counterpart == NO_ID)
        return (Written){0};
    const BuildFile *file = &sites->builds.sides[!side].files.items[own.file->counterpart];
    ARRAY_EACH(function, file->outline->functions)
        if (text_equal(function->name, own.function->name))
            return (Written){.file = file, .function = function};
    return (Written){0};
}

/* A macro's arguments, and the head of a loop that has no body, are all that there is of it. */
static IdArray terms_of(Written written) {
    const CodeLoop *loop = written.loop;
    const CodeTokens *tokens = &written.file->outline->tokens;
    TokenRange head = {loop->whole.start, loop->body.start};
    IdArray terms = loop->is_macro ? (IdArray){0} : code_terms((Code){tokens, loop->body}, head);
    return terms.count ? terms : code_terms(written_whole(written), (TokenRange){0});
}

static IdArray steps_of(Written written) {
    const CodeLoop *loop = written.loop;
    if (loop->is_macro)
        return code_steps(written_whole(written), (TokenRange){0});
    return code_steps((Code){&written.file->outline->tokens, loop->body},
                      (TokenRange){loop->whole.start, loop->body.start});
}

static Singles find_singles(const Sites *sites, Side side) {
    Singles singles = {0};
    for (uint32_t index = 0; index < sites->lists[side].count; index++) {
        const Site *site = site_at(sites, side, index);
        if (site->loop == NO_ID || partners_has(&sites->partners, side, index))
            continue;
        Written written = written_of(sites, side, site);
        ARRAY_PUSH(singles, (Single){index, site, written, terms_of(written), steps_of(written),
                                     code_shape_hash(written_whole(written)),
                                     function_in_other_build(sites, side, written)});
    }
    return singles;
}

/* Whether the second loop's function is only in its build, and the first's calls it there. */
static bool lies_in_helper_of(const Single *caller, const Single *helper) {
    return caller->other.function && !helper->other.function &&
           code_function_uses(caller->other.file->outline, caller->other.function,
                              helper->written.function->name);
}

static Relation relation_of(const Single *a, const Single *b) {
    bool share_a_file = a->written.file->number == b->written.file->number;
    bool has_moved = !a->other.function && !b->other.function;
    if (text_equal(a->written.function->name, b->written.function->name) &&
        (share_a_file || has_moved))
        return SAME_FUNCTION;
    if (lies_in_helper_of(a, b) || lies_in_helper_of(b, a))
        return HELPER;
    return share_a_file || has_moved ? NEARBY : UNRELATED;
}

static Code body_of(const Single *single) {
    Code code = written_whole(single->written);
    if (!single->written.loop->is_macro)
        code.range = single->written.loop->body;
    return code;
}

static bool is_silent_macro(const Single *single) {
    return single->written.loop->is_macro && single->site->state == SITE_SILENT;
}

static void consider(Candidates *candidates, const Single *a, const Single *b) {
    if (is_silent_macro(a) != is_silent_macro(b) &&
        a->written.loop->is_macro != b->written.loop->is_macro)
        return;
    Overlap overlap = a->shape == b->shape ? (Overlap){1, 1} : terms_overlap(&a->terms, &b->terms);
    if (overlap.of_smaller <= ALIKE_SHARE_OF_SMALLER || overlap.of_larger < ALIKE_SHARE_OF_LARGER)
        return;
    Relation relation = relation_of(a, b);
    bool extends = steps_extend(&a->steps, &b->steps) || code_extends(body_of(a), body_of(b));
    if (relation == UNRELATED && !extends)
        return;
    /* Being in one function, and only having grown, each count for as much as all the likeness. */
    double score = (overlap.of_smaller + overlap.of_larger) / 2 + (relation >= HELPER) + extends;
    ARRAY_PUSH(*candidates, (Candidate){{a, b}, relation, extends, score});
}

static int best_first(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    if (a->score != b->score)
        return ORDER(b->score, a->score);
    if (a->loops[SIDE_A] != b->loops[SIDE_A])
        return ORDER(a->loops[SIDE_A]->index, b->loops[SIDE_A]->index);
    return ORDER(a->loops[SIDE_B]->index, b->loops[SIDE_B]->index);
}

static Candidates find_candidates(const Singles *a, const Singles *b, const Cancel *cancel) {
    Candidates candidates = {0};
    bool tries_all = a->count * b->count <= PAIRS_TRIED_MOST;
    for (size_t i = 0; i < a->count && !cancel_at_step(cancel, i); i++) {
        ARRAY_EACH(second, *b)
            if (tries_all || a->items[i].other.function == second->written.function)
                consider(&candidates, &a->items[i], second);
    }
    ARRAY_SORT(candidates, best_first);
    return candidates;
}

/* The nearest loop above it in its function that has a partner, or NO_ID. */
static uint32_t paired_loop_above(const Sites *sites, Side side, const Single *single) {
    for (uint32_t index = single->index; index-- > 0;) {
        const Site *site = site_at(sites, side, index);
        if (site->file != single->site->file)
            break;
        if (site->loop == NO_ID)
            continue;
        Written written = written_of(sites, side, site);
        if (written.function != single->written.function)
            break;
        if (!written.loop->is_macro && partners_has(&sites->partners, side, index))
            return index;
    }
    return NO_ID;
}

static bool keeps_its_place(const Sites *sites, const Candidate *candidate) {
    uint32_t a = paired_loop_above(sites, SIDE_A, candidate->loops[SIDE_A]);
    uint32_t b = paired_loop_above(sites, SIDE_B, candidate->loops[SIDE_B]);
    return a == NO_ID ? b == NO_ID : sites->partners.partners[SIDE_A][a] == b;
}

static bool is_open(const Sites *sites, const Candidate *candidate) {
    return !partners_has(&sites->partners, SIDE_A, candidate->loops[SIDE_A]->index) &&
           !partners_has(&sites->partners, SIDE_B, candidate->loops[SIDE_B]->index);
}

static bool fared_alike(const Candidate *candidate) {
    return candidate->loops[SIDE_A]->site->state == candidate->loops[SIDE_B]->site->state;
}

/* A candidate nearly as good, by which one of these two loops would have fared alike. */
static bool has_rival(const Sites *sites, const Candidate *best, const Candidate *end) {
    for (const Candidate *next = best + 1; next < end; next++) {
        if (next->score < best->score - RIVAL_MARGIN)
            break;
        bool shares_a_loop = next->loops[SIDE_A] == best->loops[SIDE_A] ||
                             next->loops[SIDE_B] == best->loops[SIDE_B];
        if (shares_a_loop && fared_alike(next) && is_open(sites, next))
            return true;
    }
    return false;
}

/* A short loop's tokens can be found scattered in an unrelated one by chance. */
static bool has_one_insertion(const Candidate *candidate) {
    enum { TOKENS_LEAST = 10 };
    Code a = body_of(candidate->loops[SIDE_A]), b = body_of(candidate->loops[SIDE_B]);
    size_t shorter = MIN(code_length(a), code_length(b));
    return shorter >= TOKENS_LEAST && code_common_ends(a, b) == shorter;
}

static bool is_certain(const Sites *sites, const Candidate *candidate) {
    if (candidate->relation == UNRELATED)
        return has_one_insertion(candidate);
    return candidate->extends || candidate->relation == HELPER ||
           (candidate->relation == SAME_FUNCTION && keeps_its_place(sites, candidate));
}

/* A vectorized loop found its text again in B, and a new missed loop is that text with something
 * inserted. The old loop may have broken, while a copy of it was added. */
static void doubt_originals_of(Sites *sites, const Single *missed) {
    ARRAY_EACH(site, sites->lists[SIDE_A]) {
        if (site->state != SITE_VECTORIZED || site->loop == NO_ID ||
            !partners_has(&sites->partners, SIDE_A, (uint32_t)(site - sites->lists[SIDE_A].items)))
            continue;
        Written written = written_of(sites, SIDE_A, site);
        bool is_related = missed->other.function
                              ? written.function == missed->other.function
                              : written.file->number == missed->written.file->number;
        if (!is_related)
            continue;
        IdArray steps = steps_of(written);
        site->is_in_doubt |=
            steps.count <= missed->steps.count && steps_extend(&steps, &missed->steps);
        ARRAY_FREE(steps);
    }
}

void edited_loops_pair(Sites *sites, const Cancel *cancel) {
    Singles singles[] = {find_singles(sites, SIDE_A), find_singles(sites, SIDE_B)};
    Candidates candidates = find_candidates(&singles[SIDE_A], &singles[SIDE_B], cancel);
    ARRAY_EACH(candidate, candidates) {
        if (!is_open(sites, candidate))
            continue;
        const Single *a = candidate->loops[SIDE_A], *b = candidate->loops[SIDE_B];
        if (fared_alike(candidate) ||
            (is_certain(sites, candidate) &&
             !has_rival(sites, candidate, candidates.items + candidates.count)))
            partners_join(&sites->partners, a->index, b->index);
        else if (b->site->state < a->site->state && b->site->state != SITE_SILENT)
            site_at(sites, SIDE_A, a->index)->is_in_doubt = true;
    }
    ARRAY_FREE(candidates);
    ARRAY_EACH(single, singles[SIDE_B])
        if (single->site->state == SITE_MISSED &&
            !partners_has(&sites->partners, SIDE_B, single->index))
            doubt_originals_of(sites, single);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        ARRAY_EACH(single, singles[side]) {
            ARRAY_FREE(single->terms);
            ARRAY_FREE(single->steps);
        }
        ARRAY_FREE(singles[side]);
    }
}
