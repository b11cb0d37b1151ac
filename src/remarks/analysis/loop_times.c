#include "remarks/analysis/loop_times.h"

#include "remarks/analysis/facts.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"

typedef struct {
    CodeSpot spot;
    uint32_t has_landmarks;
} LoopKey;

typedef struct {
    Study *study;
    LoopSet *set;
    KeySet keys; /* of LoopKey; they number the loops */
    ARRAY(TimedLoop) loops;
} LoopFinder;

/* These tell of one instruction or call, even where that has the very place of a loop. */
static bool is_about_instruction(const Study *study, RemarkId id) {
    static const char *const passes[] = {"licm", "gvn", "slp-vectorizer", "asm-printer"};
    return text_is_among(run_text(study->run, study_remark(study, id)->pass), passes,
                         COUNT_OF(passes)) ||
           remark_argument(study, id, "Callee");
}

static LoopFinder start_loops(Study *study, LoopSet *set) {
    set->remark_loops =
        arena_adopt(&study->arena, array_of_no_ids(remark_count(run_remarks(study->run))));
    set->line_loops = ARENA_NEW(&study->arena, uint32_t, run_timing(study->run)->lines.count);
    return (LoopFinder){.study = study, .set = set};
}

static uint32_t add_loop(LoopFinder *finder, RemarkId id, LoopDepth depth, Landmarks landmarks) {
    LoopKey key = {remark_spot(finder->study, id), landmarks.count > 0};
    uint32_t loop = KEYSET_ADD(&finder->keys, key);
    Text plain_name = {0};
    if (depth == DEPTH_INNERMOST && key.spot.symbol != NO_ID)
        plain_name = symbols_own_name(finder->study, key.spot.symbol);
    if (loop == finder->loops.count)
        ARRAY_PUSH(finder->loops, (TimedLoop){key.spot, depth, landmarks, plain_name});
    else if (finder->loops.items[loop].depth != depth)
        finder->loops.items[loop].depth = DEPTH_UNKNOWN;
    finder->set->remark_loops[id] = loop;
    return loop;
}

static void measure_set(LoopFinder *finder) {
    Study *study = finder->study;
    LoopSet *set = finder->set;
    set->count = finder->loops.count;
    set->loops = arena_adopt(&study->arena, finder->loops.items);
    profile_measure_loops(study, set->loops, set->count, set->line_loops);
}

/* LLVM's vectorizer looks only at innermost loops, and GCC's says when a nest is too much. */
static LoopDepth depth_of(Study *study, const LoopVerdict *verdict) {
    if (remark_producer(study, verdict->remark) == &llvm_producer)
        return DEPTH_INNERMOST;
    for (size_t i = 0; i < verdict->reason_count; i++) {
        Text reason = run_text(study->run, study_remark(study, verdict->reasons[i])->name);
        if (text_contains(reason, "nested loops") || text_contains(reason, "inner loops"))
            return DEPTH_OUTER;
    }
    return DEPTH_UNKNOWN;
}

/* Where one loop of a library runs for several of the person's, and some were vectorized, the lines
 * of the reasons tell which were not. Each copy must have such a line. */
static Landmarks landmarks_of(Study *study, const LoopVerdict *verdict) {
    if (verdict->verdict == VERDICT_VECTORIZED || !verdict->vectorized_copies ||
        verdict->copies + verdict->vectorized_copies != verdict->all_copies ||
        !file_is_foreign(study, study_remark(study, verdict->remark)->location.file))
        return (Landmarks){0};
    CodePlace *places = ARENA_NEW(&study->arena, CodePlace, verdict->reason_count);
    KeySet lines = {0};
    for (size_t i = 0; i < verdict->reason_count; i++) {
        CodePlace at = remark_spot(study, verdict->reasons[i]).place;
        at.column = 0;
        if (at.line && !file_is_foreign(study, at.file))
            places[KEYSET_ADD(&lines, at)] = at;
    }
    size_t count = lines.count >= verdict->copies ? lines.count : 0;
    keyset_free(&lines);
    return (Landmarks){places, count};
}

static void list_judged_loops(LoopFinder *finder, RemarkTimes *times) {
    Study *study = finder->study;
    const Verdicts *verdicts = verdicts_of(study);
    times->loop_remarks = ARENA_NEW(&study->arena, LoopRemarks, verdicts->count);
    for (size_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *own = &verdicts->loops[i];
        LoopRemarks *said = &times->loop_remarks[add_loop(finder, own->remark, depth_of(study, own),
                                                          landmarks_of(study, own))];
        said->has_better_copy |= said->verdict && (said->verdict->verdict == VERDICT_VECTORIZED) !=
                                                      (own->verdict == VERDICT_VECTORIZED);
        if (!said->verdict || own->verdict < said->verdict->verdict)
            said->verdict = own;
    }
}

static void list_spilling_loops(LoopFinder *finder, RemarkTimes *times) {
    const Run *run = finder->study->run;
    StringId name = run_find(run, "LoopSpillReloadCopies");
    IdArray remarks = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(run)) && name != NO_ID; id++) {
        const Remark *remark = study_remark(finder->study, id);
        if (remark->name == name && remark->location.line &&
            add_loop(finder, id, DEPTH_UNKNOWN, (Landmarks){0}) == remarks.count)
            ARRAY_PUSH(remarks, id);
    }
    times->spills = arena_adopt(&finder->study->arena, remarks.items);
}

/* Loops in one macro or template share their reasons, which then go to the hottest. */
static void give_reasons_to_loops(Study *study, LoopSet *set) {
    const Verdicts *verdicts = verdicts_of(study);
    bool *is_verdict = MEMORY_NEW(bool, remark_count(run_remarks(study->run)));
    for (size_t i = 0; i < verdicts->count; i++)
        is_verdict[verdicts->loops[i].remark] = true;
    for (size_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *own = &verdicts->loops[i];
        uint32_t loop = set->remark_loops[own->remark];
        for (size_t reason = 0; reason < own->reason_count; reason++) {
            uint32_t *known = &set->remark_loops[own->reasons[reason]];
            if (!is_verdict[own->reasons[reason]] &&
                (*known == NO_ID ||
                 set->loops[loop].whole.time.weight > set->loops[*known].whole.time.weight))
                *known = loop;
        }
    }
    free(is_verdict);
}

/* Other passes, such as the unroller, put their remarks at the loop's place too. */
static void give_others_to_loops(const LoopFinder *finder) {
    const Study *study = finder->study;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        LoopKey key = {remark_spot(study, id)};
        uint32_t loop = KEYSET_FIND(&finder->keys, key);
        if (loop != NO_ID && finder->set->remark_loops[id] == NO_ID &&
            !is_about_instruction(study, id))
            finder->set->remark_loops[id] = loop;
    }
}

/* GCC names the copies of one loop by different lines of it. A copy that lost its machine loop to
 * another is then found inside that one, whose time it only repeats. */
static void forget_repeated_time(RemarkTimes *times, size_t id) {
    TimedLoop *loop = &times->judged.loops[id];
    if (loop->outer == NO_ID)
        return;
    LoopDepth around = times->judged.loops[loop->outer].depth;
    bool was_vectorized = times->loop_remarks[id].verdict->verdict == VERDICT_VECTORIZED;
    if (around == DEPTH_INNERMOST ||
        (around == DEPTH_UNKNOWN && loop->is_estimated && !was_vectorized))
        loop->whole.is_known &= !loop->whole.time.samples;
}

void loop_times_measure(Study *study, RemarkTimes *times) {
    LoopFinder judged = start_loops(study, &times->judged),
               spilling = start_loops(study, &times->spilling);
    list_judged_loops(&judged, times);
    list_spilling_loops(&spilling, times);
    measure_set(&judged);
    measure_set(&spilling);
    give_reasons_to_loops(study, &times->judged);
    give_others_to_loops(&judged);
    for (size_t id = 0; id < times->judged.count; id++) {
        LoopKey key = {times->judged.loops[id].spot};
        times->loop_remarks[id].spilling = KEYSET_FIND(&spilling.keys, key);
        forget_repeated_time(times, id);
    }
    keyset_free(&judged.keys);
    keyset_free(&spilling.keys);
}
