#include "remarks/analysis/loop_pairing.h"

#include "base/hash.h"
#include "remarks/analysis/fingerprint.h"
#include "remarks/analysis/marks.h"
#include "remarks/analysis/pairing.h"
#include "remarks/analysis/shared_files.h"
#include "remarks/analysis/symbols.h"

typedef enum { BY_SYMBOL, BY_OWN_NAME, BY_FILE, KINSHIP_COUNT } Kinship;

typedef struct {
    LoopList lists[2];
    BuildPairs builds;
    MarkSet marks[2];
    bool has_functions; /* on both sides; a build log may name none */
    bool shares_a_source;
} LoopPairing;

static const Remark *remark_of(LoopList list, size_t index) {
    return study_remark(list.study, list.loops[index]->remark);
}

/* The copies of a loop are put in the order of their verdicts, which is then the same in both. */
static MarkSet make_marks(LoopList list, const uint32_t *files) {
    MarkSet set = {MEMORY_NEW(Mark, list.count), array_of_no_ids(list.count), list.count};
    for (uint32_t i = 0; i < list.count; i++) {
        const LoopVerdict *loop = list.loops[i];
        Location at = remark_of(list, i)->location;
        RemarkId cause = loop_cause(list.study, loop);
        uint64_t details = (uint64_t)loop->width;
        if (cause != NO_ID && loop->verdict == VERDICT_MISSED)
            details = text_hash(verdict_reason_name(list.study, cause));
        set.marks[i] = (Mark){.file = shared_file(files, at.file),
                              .line = at.line,
                              .column = at.column,
                              .copies = (uint32_t)details,
                              .related = (uint32_t)loop->verdict << 16 | (uint16_t)loop->width,
                              .index = i};
    }
    marks_order_by_related(&set);
    return set;
}

/* The functions that have any remark in the study. */
static KeySet functions_of(Study *study) {
    KeySet functions = {0};
    StringId last = NO_ID;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        if (study_remark(study, id)->symbol == last)
            continue;
        last = study_remark(study, id)->symbol;
        uint64_t function = remark_function_fingerprint(study, id);
        KEYSET_ADD(&functions, function);
    }
    return functions;
}

/* For a loop with no function to go by. Among sources that both builds have, a file that only one
 * has may be deleted or new, so it takes the very same place to show that it was renamed. */
static uint64_t nameless_shape(const LoopPairing *pairing, const Mark *mark) {
    return !mark->file && pairing->shares_a_source ? hash_combine(mark->line, mark->column) : 0;
}

/* A function that the other build has too was not renamed, and keeps its loops to itself. */
static void set_shapes(LoopPairing *pairing, size_t side, Kinship kinship, const KeySet *others) {
    LoopList list = pairing->lists[side];
    for (size_t i = 0; i < list.count; i++) {
        Mark *mark = &pairing->marks[side].marks[i];
        const LoopVerdict *loop = list.loops[mark->index];
        uint64_t shape = remark_function_fingerprint(list.study, loop->remark);
        bool is_gone = kinship != BY_SYMBOL && KEYSET_FIND(others, shape) == NO_ID;
        if (!pairing->has_functions || (is_gone && kinship == BY_FILE))
            shape = nameless_shape(pairing, mark);
        else if (is_gone)
            shape = text_hash(symbols_own_name(list.study, remark_of(list, mark->index)->symbol));
        mark->shape = shape + mark->file;
        mark->words = hash_combine(mark->shape, loop->verdict);
    }
}

static size_t count_unpaired(const MarkSet *set) {
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++)
        count += set->partners[i] == NO_ID;
    return count;
}

static bool names_functions(LoopList list) {
    for (size_t i = 0; i < list.count; i++)
        if (remark_has_function(list.study, list.loops[i]->remark))
            return true;
    return false;
}

static void align(LoopPairing *pairing, const Cancel *cancel) {
    Study *a = pairing->lists[0].study, *b = pairing->lists[1].study;
    bool swapped = pairing->builds.b_leads;
    KeySet functions[2] = {0};
    for (Kinship kinship = 0; kinship < KINSHIP_COUNT && !cancel_requested(cancel); kinship++) {
        if (!count_unpaired(&pairing->marks[0]) || !count_unpaired(&pairing->marks[1]))
            break;
        if (kinship == BY_OWN_NAME) {
            functions[0] = functions_of(a);
            functions[1] = functions_of(b);
        }
        set_shapes(pairing, 0, kinship, &functions[1]);
        set_shapes(pairing, 1, kinship, &functions[0]);
        marks_swap_if(swapped, pairing->marks);
        alignment_pair_places(pairing->marks, pairing->builds.lines,
                              studies_share_a_compiler(a, b) ? PLACES_NEARBY : PLACES_SAME_LINE);
        marks_swap_if(swapped, pairing->marks);
    }
    keyset_free(&functions[0]);
    keyset_free(&functions[1]);
}

static bool is_copy(LoopList list, const Mark *a, const Mark *b) {
    const Remark *first = remark_of(list, a->index), *second = remark_of(list, b->index);
    return first->symbol == second->symbol && location_equal(first->location, second->location);
}

/* Copies that fared alike are one row. When some of them now fare otherwise, that is the change,
 * and not a new loop beside an unchanged one. */
static void follow_copies(LoopPairing *pairing, size_t side) {
    enum { LOOKED_AT = 16 };
    MarkSet *own = &pairing->marks[side], *other = &pairing->marks[1 - side];
    LoopList list = pairing->lists[side];
    for (size_t i = 0; i < own->count; i++) {
        size_t end = MIN(i + LOOKED_AT, own->count);
        for (size_t j = i - MIN(i, LOOKED_AT); j < end && own->partners[i] == NO_ID; j++) {
            uint32_t partner = own->partners[j];
            if (partner == NO_ID || !is_copy(list, &own->marks[i], &own->marks[j]))
                continue;
            const LoopVerdict *rest = list.loops[own->marks[j].index];
            const LoopVerdict *whole = pairing->lists[1 - side].loops[other->marks[partner].index];
            if (whole->verdict != rest->verdict || whole->copies <= rest->copies ||
                whole->verdict == list.loops[own->marks[i].index]->verdict)
                continue;
            own->partners[i] = partner;
            own->partners[j] = NO_ID;
            other->partners[partner] = (uint32_t)i;
        }
    }
}

/* The functions, by shape, in which a loop came or went. */
static KeySet find_unsettled(const LoopPairing *pairing) {
    KeySet unsettled = {0};
    for (size_t side = 0; side < 2; side++) {
        const MarkSet *set = &pairing->marks[side];
        for (size_t i = 0; i < set->count; i++)
            if (set->partners[i] == NO_ID)
                KEYSET_ADD(&unsettled, set->marks[i].shape);
    }
    return unsettled;
}

static bool is_a_guess(const LoopPairing *pairing, const Mark *a, const Mark *b,
                       const KeySet *unsettled) {
    Study *first = pairing->lists[0].study, *second = pairing->lists[1].study;
    StringId before = remark_of(pairing->lists[0], a->index)->symbol;
    StringId after = remark_of(pairing->lists[1], b->index)->symbol;
    if (pairing->has_functions &&
        !text_equal(symbols_own_name(first, before), symbols_own_name(second, after)))
        return true;
    bool is_renumbered = symbols_has_lambda(first, before) &&
                         !text_equal(run_text(first->run, before), run_text(second->run, after));
    return is_renumbered || (a->line != b->line && KEYSET_FIND(unsettled, a->shape) != NO_ID);
}

void loops_pair(LoopList a, LoopList b, uint32_t *partners, bool *is_guess, const Cancel *cancel) {
    LoopPairing pairing = {.lists = {a, b},
                           .has_functions = names_functions(a) && names_functions(b)};
    if (!builds_pair(&pairing.builds, a.study, b.study, cancel))
        return;
    pairing.shares_a_source = shares_a_source(a.study, pairing.builds.files[0]);
    MarkSet *marks = pairing.marks;
    for (size_t side = 0; side < 2; side++)
        marks[side] = make_marks(pairing.lists[side], pairing.builds.files[side]);
    align(&pairing, cancel);
    if (studies_share_a_compiler(a.study, b.study)) {
        follow_copies(&pairing, 0);
        follow_copies(&pairing, 1);
    }
    marks_report_partners(&marks[0], &marks[1], partners);
    KeySet unsettled = find_unsettled(&pairing);
    for (size_t i = 0; i < a.count; i++)
        if (marks[0].partners[i] != NO_ID)
            is_guess[marks[0].marks[i].index] = is_a_guess(
                &pairing, &marks[0].marks[i], &marks[1].marks[marks[0].partners[i]], &unsettled);
    keyset_free(&unsettled);
    marks_free(marks);
}
