#include "pypy/analysis/jit_symptoms.h"

#include "pypy/analysis/jit_aborts.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"

enum {
    ABORTS_LEAST = 6,
    TOO_LONG_LEAST = 3,
    COMPILATIONS_LEAST = 5,
    CHAIN_LEAST = 5,
    CHAIN_FAIL_PERCENT_LEAST = 20,
    CHAIN_RUNS_LEAST = 100000,
    UNCOUNTED_CHAIN_LEAST = 8,
    COPIES_LEAST = 5000,
    COPIES_OF_A_STRING_LEAST = 500,
};

typedef ARRAY(Symptom) Symptoms;

static Symptom symptom_of_abort(Study *study, const JitAbort *abort, uint32_t source) {
    if (!jit_reason_is_length(run_text(study->run, abort->reason)))
        return (Symptom){SYMPTOM_ABORTS, abort->log, abort->first, abort->reason, source};
    PlaceId culprit = abort->longest == JIT_NOWHERE ? abort->last : abort->longest;
    return (Symptom){SYMPTOM_TOO_LONG, abort->log, culprit, NO_ID, source};
}

/* Must come first: a symptom's place in the list is its number among the keys. */
static void add_aborts(Symptoms *list, Study *study) {
    const JitAborts *aborts = jit_aborts(study);
    KeySet keys = {0};
    for (uint32_t i = 0; i < aborts->count; i++) {
        Symptom found = symptom_of_abort(study, &aborts->items[i], i);
        const JitPlace *place = &jit_places(study)->items[found.place];
        bool is_length = found.kind == SYMPTOM_TOO_LONG;
        const uint32_t key[] = {found.log, found.detail,
                                is_length ? place->function_id : place->line_id};
        uint32_t id = KEYSET_ADD(&keys, key);
        ARRAY_COVER(*list, id);
        Symptom *symptom = &list->items[id];
        if (!symptom->count)
            *symptom = found;
        if (aborts->items[i].count > aborts->items[symptom->source].count)
            symptom->source = i;
        symptom->count += aborts->items[i].count;
        symptom->notable = symptom->count >= (is_length ? TOO_LONG_LEAST : ABORTS_LEAST);
    }
    keyset_free(&keys);
}

static bool is_costly(const JitBridgeTally *tally) {
    if (tally->runs == JIT_UNKNOWN)
        return tally->longest_chain >= UNCOUNTED_CHAIN_LEAST;
    return tally->longest_chain >= CHAIN_LEAST && tally->runs >= CHAIN_RUNS_LEAST &&
           jit_fail_percent(tally->failures, tally->passes) >= CHAIN_FAIL_PERCENT_LEAST;
}

/* Not so a guard that joins the segments of a trace, or finds where a generator is to resume. */
static bool is_of_the_program(Study *study, const JitGuard *guard) {
    const JitLocation *at = jit_location_at(study, guard->place);
    bool resumes_generator = at->file.data && at->offset == JIT_UNKNOWN;
    return guard->name != NO_ID && !resumes_generator &&
           !text_is(run_text(study->run, guard->name), "guard_always_fails");
}

static void add_chains(Symptoms *list, Study *study) {
    const JitGuards *guards = jit_guards(study);
    for (uint32_t i = 0; i < guards->count; i++) {
        const JitGuard *guard = &guards->items[i];
        if (is_of_the_program(study, guard))
            ARRAY_PUSH(*list, (Symptom){SYMPTOM_CHAIN, guard->log, guard->place, guard->name, i,
                                        guard->tally.bridges, is_costly(&guard->tally),
                                        guard->tally.runs});
    }
}

/* Built-in loops and code from exec have one name for many different things. */
static void add_recompilations(Symptoms *list, Study *study) {
    const JitLoops *loops = jit_loops(study);
    for (uint32_t i = 0; i < loops->count; i++) {
        const JitLoop *loop = &loops->items[i];
        if ((loop->kind == JIT_LOOP_PLAIN || loop->kind == JIT_LOOP_ENTRY) &&
            jit_location_has_source(jit_location_at(study, loop->place)))
            ARRAY_PUSH(*list,
                       (Symptom){SYMPTOM_RECOMPILED, loop->log, loop->place, NO_ID, i,
                                 loop->compilations, loop->compilations >= COMPILATIONS_LEAST});
    }
}

static void add_copies(Symptoms *list, Study *study) {
    const JitIndex *index = run_jit(study->run);
    size_t first = list->count;
    KeySet lines = {0};
    JitCopies copies = {0};
    for (uint32_t trace = 0; trace < index->traces.count; trace++) {
        copies.count = 0;
        jit_copies_add(&copies, study, trace);
        ARRAY_EACH(copy, copies) {
            uint32_t log = index->traces.items[trace].log;
            const uint32_t key[] = {log, jit_places(study)->items[copy->place].line_id};
            size_t id = first + KEYSET_ADD(&lines, key);
            if (id >= list->count)
                ARRAY_PUSH(*list,
                           (Symptom){SYMPTOM_COPIES, log, copy->place, NO_ID,
                                     jit_loops(study)->loop_of[trace], .copy.grows = copy->grows});
            Symptom *symptom = &list->items[id];
            JitCopy *sum = &symptom->copy;
            sum->copies = jit_count_sum(sum->copies, copy->copies);
            sum->strings = jit_count_sum(sum->strings, copy->strings);
            symptom->count = (uint64_t)sum->copies;
            symptom->notable = sum->copies >= COPIES_LEAST &&
                               sum->copies / sum->strings >= COPIES_OF_A_STRING_LEAST;
        }
    }
    keyset_free(&lines);
    ARRAY_FREE(copies);
}

static int compare_symptoms(const void *left, const void *right) {
    const Symptom *a = left, *b = right;
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    if (a->runs != b->runs)
        return ORDER(b->runs, a->runs);
    return a->count != b->count ? ORDER(b->count, a->count) : ORDER(a->source, b->source);
}

const JitSymptoms *jit_symptoms(Study *study) {
    if (jit_cache(study)->symptoms)
        return jit_cache(study)->symptoms;
    Symptoms list = {0};
    add_aborts(&list, study);
    add_chains(&list, study);
    add_recompilations(&list, study);
    add_copies(&list, study);
    ARRAY_SORT(list, compare_symptoms);
    jit_cache(study)->symptoms = ARENA_NEW(&study->arena, JitSymptoms, 1);
    *jit_cache(study)->symptoms = (JitSymptoms){arena_adopt(&study->arena, list.items), list.count};
    return jit_cache(study)->symptoms;
}

/* Within one log, no two symptoms have the same key. */
static uint32_t add_key(KeySet *keys, Study *study, const Symptom *symptom) {
    const JitPlace *place = &jit_places(study)->items[symptom->place];
    uint32_t key[] = {run_has_repeats(study->run) ? 0 : symptom->log, symptom->kind,
                      symptom->detail,
                      symptom->kind == SYMPTOM_TOO_LONG ? place->function_id : place->line_id, 0};
    if (symptom->kind == SYMPTOM_RECOMPILED) {
        key[3] = symptom->place;
        key[4] = jit_loops(study)->items[symptom->source].kind;
    }
    return KEYSET_ADD(keys, key);
}

static int compare_recurrences(const void *left, const void *right) {
    const Recurrence *a = left, *b = right;
    if (a->typical->kind == b->typical->kind && a->repeats != b->repeats)
        return ORDER(b->repeats, a->repeats);
    return ORDER(a->typical, b->typical);
}

Recurrences jit_recurrences(Study *study) {
    const JitSymptoms *symptoms = jit_symptoms(study);
    Recurrences list = {0};
    KeySet keys = {0};
    for (size_t i = 0; i < symptoms->count; i++) {
        if (symptoms->items[i].notable) {
            uint32_t id = add_key(&keys, study, &symptoms->items[i]);
            ARRAY_COVER(list, id);
            list.items[id].repeats++;
        }
    }
    uint32_t *seen = MEMORY_NEW(uint32_t, list.count);
    for (size_t i = 0; i < symptoms->count; i++) {
        uint32_t id =
            symptoms->items[i].notable ? add_key(&keys, study, &symptoms->items[i]) : NO_ID;
        if (id < list.count && seen[id]++ == list.items[id].repeats / 2)
            list.items[id].typical = &symptoms->items[i];
    }
    free(seen);
    keyset_free(&keys);
    ARRAY_SORT(list, compare_recurrences);
    return list;
}

static bool explains(const Run *run, const Symptom *symptom, Text counter) {
    if (symptom->kind == SYMPTOM_CHAIN)
        return text_is(counter, "derived.bridges_per_loop");
    if (symptom->kind == SYMPTOM_RECOMPILED || symptom->kind == SYMPTOM_COPIES)
        return false;
    if (!text_take(&counter, "abort."))
        return text_is(counter, "derived.abort_percent");
    return symptom->kind == SYMPTOM_TOO_LONG ? jit_reason_is_length(counter)
                                             : text_equal(counter, run_text(run, symptom->detail));
}

bool jit_symptoms_explain(Study *study, uint32_t input, Text counter) {
    const JitSymptoms *symptoms = jit_symptoms(study);
    for (size_t i = 0; i < symptoms->count; i++) {
        const Symptom *symptom = &symptoms->items[i];
        if (symptom->notable &&
            (input == NO_ID || run_jit(study->run)->logs.items[symptom->log].input == input) &&
            explains(study->run, symptom, counter))
            return true;
    }
    return false;
}
