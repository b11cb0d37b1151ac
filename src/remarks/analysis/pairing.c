#include "remarks/analysis/pairing.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "remarks/analysis/alignment_parts.h"
#include "remarks/analysis/marks.h"
#include "remarks/analysis/shared_files.h"

#include <stdatomic.h>

/* Both studies hold it, and either may be freed first. The side that leads is first. */
typedef struct BuildPairing {
    atomic_uint holders;
    bool is_of_one_study;
    RemarkId *partners[2];
    uint32_t *files[2];
    LineMap lines;
    uint64_t count, changed;
} BuildPairing;

typedef struct Work {
    Study *study;
    uint32_t *files;
    MarkSet marks;
    uint64_t digest;
    const struct Work *other;
    RemarkId *partners;
    uint64_t count, changed;
} Work;

static void mark_side(void *context) {
    Work *work = context;
    work->marks = marks_of_study(work->study, work->files);
    for (const Mark *mark = work->marks.marks; mark < work->marks.marks + work->marks.count; mark++)
        work->digest += hash_combine(mark->words, (uint64_t)mark->line << 32 | mark->column);
}

static void report_side(void *context) {
    Work *work = context;
    const Work *other = work->other;
    bool has_hotness =
        run_remarks(work->study->run)->has_hotness || run_remarks(other->study->run)->has_hotness;
    work->partners = array_of_no_ids(work->marks.count);
    for (size_t i = 0; i < work->marks.count; i++) {
        if (work->marks.partners[i] == NO_ID)
            continue;
        const Mark *own = &work->marks.marks[i];
        const Mark *partner = &other->marks.marks[work->marks.partners[i]];
        work->partners[own->index] = partner->index;
        work->count++;
        work->changed += own->words != partner->words || own->detail != partner->detail ||
                         (has_hotness && study_tally(work->study, own->index)->hotness !=
                                             study_tally(other->study, partner->index)->hotness);
    }
}

static void free_pairing(BuildPairing *pairing) {
    for (size_t side = 0; side < 2; side++) {
        free(pairing->partners[side]);
        free(pairing->files[side]);
    }
    line_map_free(&pairing->lines);
    free(pairing);
}

void pairing_release(Study *study) {
    BuildPairing *pairing = remark_cache(study)->pairing;
    remark_cache(study)->pairing = NULL;
    if (pairing && atomic_fetch_sub(&pairing->holders, 1) == 1)
        free_pairing(pairing);
}

static void hold(Study *study, BuildPairing *pairing, bool leads) {
    atomic_fetch_add(&pairing->holders, 1);
    pairing_release(study);
    remark_cache(study)->pairing = pairing;
    remark_cache(study)->leads_pairing = leads;
}

static bool pair_anew(Study *a, Study *b, const Cancel *cancel) {
    uint32_t *files[2];
    shared_files_find((Study *const[]){a, b}, files);
    Work works[] = {{.study = a, .files = files[0], .other = &works[1]},
                    {.study = b, .files = files[1], .other = &works[0]}};
    if (a != b) {
        parallel_both(mark_side, &works[0], &works[1]);
    } else {
        mark_side(&works[0]);
        mark_side(&works[1]);
    }
    bool b_leads = works[0].digest > works[1].digest;
    Work *first = &works[b_leads], *second = &works[!b_leads];
    MarkSet sides[] = {first->marks, second->marks};
    BuildPairing *pairing = MEMORY_NEW(BuildPairing, 1);
    CancelLatch latch = {.source = cancel};
    Cancel latched = cancel_latch(&latch);
    alignment_pair_all(sides, &pairing->lines, &latched);
    if (!latch.tripped)
        parallel_both(report_side, first, second);
    marks_free(sides);
    *pairing = (BuildPairing){.is_of_one_study = a == b,
                              .partners = {first->partners, second->partners},
                              .files = {first->files, second->files},
                              .lines = pairing->lines,
                              .count = first->count,
                              .changed = first->changed};
    if (latch.tripped) {
        free_pairing(pairing);
        return false;
    }
    hold(second->study, pairing, false);
    hold(first->study, pairing, true);
    return true;
}

bool builds_pair(BuildPairs *pairs, Study *a, Study *b, const Cancel *cancel) {
    const BuildPairing *pairing = remark_cache(a)->pairing;
    bool is_known =
        pairing && pairing == remark_cache(b)->pairing && pairing->is_of_one_study == (a == b);
    if (!is_known && !pair_anew(a, b, cancel))
        return false;
    pairing = remark_cache(a)->pairing;
    bool b_leads = !remark_cache(a)->leads_pairing;
    *pairs = (BuildPairs){.partners = {pairing->partners[b_leads], pairing->partners[!b_leads]},
                          .files = {pairing->files[b_leads], pairing->files[!b_leads]},
                          .b_leads = b_leads,
                          .lines = &pairing->lines,
                          .count = pairing->count,
                          .changed = pairing->changed};
    return true;
}

/* By remark, its index in the list. The caller frees the result. */
static uint32_t *indexes_in(RemarkList list) {
    uint32_t *indexes = array_of_no_ids(remark_count(run_remarks(list.study->run)));
    for (uint32_t i = 0; i < list.count; i++)
        indexes[list.ids[i]] = i;
    return indexes;
}

/* The list's remarks whose partners are not in the other list. The caller frees them. */
static IdArray find_unpaired(RemarkList list, const RemarkId *partners, const uint32_t *others,
                             bool *has_lost_one) {
    IdArray ids = {0};
    for (size_t i = 0; i < list.count; i++) {
        RemarkId partner = partners[list.ids[i]];
        if (partner != NO_ID && others[partner] != NO_ID)
            continue;
        ARRAY_PUSH(ids, list.ids[i]);
        *has_lost_one |= partner != NO_ID;
    }
    return ids;
}

/* Where a filter took a remark's partner away, another may do. */
void remarks_pair(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel) {
    BuildPairs pairs;
    if (!builds_pair(&pairs, a.study, b.study, cancel))
        return;
    uint32_t *in_a = indexes_in(a), *in_b = indexes_in(b);
    for (size_t i = 0; i < a.count; i++)
        if (pairs.partners[0][a.ids[i]] != NO_ID)
            partners[i] = in_b[pairs.partners[0][a.ids[i]]];
    bool has_lost_one = false;
    IdArray rest_a = find_unpaired(a, pairs.partners[0], in_b, &has_lost_one);
    IdArray rest_b = find_unpaired(b, pairs.partners[1], in_a, &has_lost_one);
    if (has_lost_one && rest_a.count && rest_b.count) {
        MarkSet sides[] = {
            marks_of_list((RemarkList){a.study, rest_a.items, rest_a.count}, pairs.files[0]),
            marks_of_list((RemarkList){b.study, rest_b.items, rest_b.count}, pairs.files[1])};
        marks_swap_if(pairs.b_leads, sides);
        alignment_pair_rest(sides, pairs.lines, cancel);
        marks_swap_if(pairs.b_leads, sides);
        for (size_t i = 0; i < sides[0].count; i++)
            if (sides[0].partners[i] != NO_ID)
                partners[in_a[sides[0].marks[i].index]] =
                    in_b[sides[1].marks[sides[0].partners[i]].index];
        marks_free(sides);
    }
    ARRAY_FREE(rest_a);
    ARRAY_FREE(rest_b);
    free(in_a);
    free(in_b);
}
