#include "pypy/analysis/jit_symptom_costs.h"

#include "pypy/analysis/jit_aborts.h"
#include "pypy/analysis/jit_guards.h"

static bool is_to_blame(Study *study, const Symptom *symptom, const JitAttemptKey *attempt) {
    const JitPlaces *places = jit_places(study);
    const JitPlace *own = &places->items[symptom->place];
    PlaceId first = jit_place_of(places, attempt->first);
    if (symptom->kind == SYMPTOM_RECOMPILED)
        return attempt->reason == NO_ID && first == symptom->place;
    if (symptom->kind == SYMPTOM_ABORTS)
        return attempt->reason == symptom->detail && places->items[first].line_id == own->line_id;
    PlaceId culprit =
        jit_place_of(places, attempt->longest == NO_ID ? attempt->last : attempt->longest);
    return symptom->kind == SYMPTOM_TOO_LONG &&
           jit_reason_is_length(run_text(study->run, attempt->reason)) &&
           places->items[culprit].function_id == own->function_id;
}

JitBlame jit_blame(Study *study) {
    const JitIndex *index = run_jit(study->run);
    const JitSymptoms *symptoms = jit_symptoms(study);
    JitBlame blame = {array_of_no_ids(index->attempts.count),
                      array_of_no_ids(jit_guards(study)->count)};
    for (uint32_t id = 0; id < symptoms->count; id++) {
        const Symptom *symptom = &symptoms->items[id];
        if (!symptom->notable)
            continue;
        if (symptom->kind == SYMPTOM_CHAIN)
            blame.of_guard[symptom->source] = id;
        for (size_t i = 0; symptom->kind != SYMPTOM_CHAIN && i < index->attempts.count; i++) {
            const JitAttemptKey *attempt = &index->attempts.items[i].key;
            if (attempt->log == symptom->log && is_to_blame(study, symptom, attempt))
                blame.of_attempt[i] = id;
        }
    }
    return blame;
}

/* Whether the bridge, from that operation on, can still fail over to the next of its chain. */
static bool leads_along_chain(Study *study, JitFrame frame) {
    const JitIndex *index = run_jit(study->run);
    const JitTrace *trace = &index->traces.items[frame.trace];
    const uint32_t *guard_of = jit_guards(study)->guard_of;
    /* A sample lands on the instruction after a jump that was mispredicted. */
    uint32_t first =
        frame.op >= JIT_SLOW_PATH ? trace->first_op : MAX(frame.op, trace->first_op + 1) - 1;
    for (uint32_t id = first; id < trace->first_op + trace->op_count; id++) {
        const JitOp *op = &index->ops.items[id];
        if (op->kind == JIT_OP_GUARD && op->bridge != NO_ID &&
            guard_of[op->bridge] == guard_of[frame.trace])
            return true;
    }
    return false;
}

const Symptom *jit_blame_sample(Study *study, const JitBlame *blame, const JitSample *sample) {
    uint32_t id = sample->attempt == NO_ID ? NO_ID : blame->of_attempt[sample->attempt];
    if (sample->activity == ACTIVITY_COMPILED) {
        JitFrame frame = run_jit_samples(study->run)->frames.items[sample->first_frame];
        uint32_t guard = jit_guards(study)->guard_of[frame.trace];
        if (guard != NO_ID && blame->of_guard[guard] != NO_ID && leads_along_chain(study, frame))
            id = blame->of_guard[guard];
    }
    return id == NO_ID ? NULL : &jit_symptoms(study)->items[id];
}

void jit_blame_free(JitBlame *blame) {
    free(blame->of_attempt);
    free(blame->of_guard);
}
