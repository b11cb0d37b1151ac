#include "remarks/analysis/calls.h"

#include "remarks/analysis/symbols.h"

typedef struct {
    uint32_t *starts; /* by symbol, into `ids` */
    RemarkId *ids;
} CallsByCaller;

typedef struct Calls {
    bool *is_overtaken; /* by remark; NULL until needed, as is the rest */
    CallsByCaller inlined, refused;
} Calls;

static Calls *calls_of(Study *study) {
    if (!remark_cache(study)->calls)
        remark_cache(study)->calls = ARENA_NEW(&study->arena, Calls, 1);
    return remark_cache(study)->calls;
}

CallEvent remark_call_event(const Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    CallEvent event =
        call_event_of(run_text(study->run, remark->kind), run_text(study->run, remark->pass),
                      run_text(study->run, remark->name));
    return event != CALL_UNTOLD && remark_argument(study, id, "Callee") ? event : CALL_UNTOLD;
}

/* Between its steps GCC clones functions, and a clone's name is a bare one with a suffix. */
typedef struct {
    uint32_t callee, caller; /* hashes of names; the caller is 0 for the call in any copy */
    Location location;
    CallEvent event;
} Decision;

static Decision decision_of(Study *study, RemarkId id, bool in_any_copy, CallEvent event) {
    const Remark *remark = study_remark(study, id);
    Text callee = symbols_own_name(study, remark_argument(study, id, "Callee")->value);
    Text caller = in_any_copy ? TEXT("") : symbols_own_name(study, remark->symbol);
    return (Decision){(uint32_t)text_hash(callee), in_any_copy ? 0 : (uint32_t)text_hash(caller),
                      remark->location, event};
}

static bool was_decided(Study *study, const KeySet *decisions, RemarkId id, bool in_any_copy,
                        CallEvent event) {
    Decision decision = decision_of(study, id, in_any_copy, event);
    return KEYSET_FIND(decisions, decision) != NO_ID;
}

/* A success at link time has no place, but its note has. */
static bool is_told_without_place(Study *study, const KeySet *decisions, RemarkId id) {
    Decision decision = decision_of(study, id, false, CALL_INLINED);
    decision.location = NO_LOCATION;
    return KEYSET_FIND(decisions, decision) != NO_ID;
}

static bool is_overtaken(Study *study, const KeySet *decisions, RemarkId id, CallEvent event) {
    switch (event) {
    case CALL_PUT_OFF:
        return was_decided(study, decisions, id, true, CALL_INLINED) ||
               was_decided(study, decisions, id, true, CALL_REFUSED) ||
               was_decided(study, decisions, id, true, CALL_COPIED);
    case CALL_REFUSED:
        return was_decided(study, decisions, id, false, CALL_COPIED) &&
               !was_decided(study, decisions, id, true, CALL_INLINED);
    case CALL_COPIED:
        return was_decided(study, decisions, id, true, CALL_INLINED) ||
               is_told_without_place(study, decisions, id);
    default: return false;
    }
}

static bool *find_overtaken(Study *study) {
    uint32_t count = remark_count(run_remarks(study->run));
    bool *overtaken = ARENA_NEW(&study->arena, bool, count);
    KeySet decisions = {0};
    IdArray calls = {0};
    for (RemarkId id = 0; id < count; id++) {
        CallEvent event = remark_producer(study, id) == &gcc_producer ? remark_call_event(study, id)
                                                                      : CALL_UNTOLD;
        if (event == CALL_UNTOLD)
            continue;
        Decision here = decision_of(study, id, false, event),
                 anywhere = decision_of(study, id, true, event);
        KEYSET_ADD(&decisions, here);
        KEYSET_ADD(&decisions, anywhere);
        ARRAY_PUSH(calls, id);
    }
    /* What is left of one call in one function may still be several records with other figures. */
    KeySet kept = {0};
    for (size_t i = calls.count; i-- > 0;) {
        RemarkId id = calls.items[i];
        CallEvent event = remark_call_event(study, id);
        Decision call = decision_of(study, id, false, event);
        call.callee = remark_argument(study, id, "Callee")->value;
        call.caller = study_remark(study, id)->symbol;
        overtaken[id] = is_overtaken(study, &decisions, id, event) ||
                        (call.location.line && !KEYSET_ADD_IF_NEW(&kept, call));
    }
    keyset_free(&kept);
    keyset_free(&decisions);
    ARRAY_FREE(calls);
    return overtaken;
}

bool remark_decides_call(Study *study, RemarkId id) {
    if (remark_call_event(study, id) == CALL_UNTOLD)
        return false;
    if (remark_producer(study, id) != &gcc_producer)
        return true;
    Calls *calls = calls_of(study);
    if (!calls->is_overtaken)
        calls->is_overtaken = find_overtaken(study);
    return !calls->is_overtaken[id];
}

static CallsByCaller group_by_caller(Study *study, CallEvent event) {
    uint32_t symbols = interner_count(&study->run->strings);
    uint32_t *starts = ARENA_NEW(&study->arena, uint32_t, (size_t)symbols + 1);
    Outcome outcome = event == CALL_INLINED ? OUTCOME_PASSED : OUTCOME_MISSED;
    IdArray found = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        if (remark_outcome(study, id) == outcome && remark_call_event(study, id) == event) {
            ARRAY_PUSH(found, id);
            starts[study_remark(study, id)->symbol]++;
        }
    }
    for (StringId symbol = 0; symbol < symbols; symbol++)
        starts[symbol + 1] += starts[symbol];
    RemarkId *ids = ARENA_NEW(&study->arena, RemarkId, found.count);
    for (size_t i = found.count; i-- > 0;)
        ids[--starts[study_remark(study, found.items[i])->symbol]] = found.items[i];
    ARRAY_FREE(found);
    return (CallsByCaller){starts, ids};
}

static RemarkList calls_in(Study *study, CallsByCaller *calls, CallEvent event, StringId symbol) {
    if (!calls->starts)
        *calls = group_by_caller(study, event);
    uint32_t start = calls->starts[symbol];
    return (RemarkList){study, calls->ids + start, calls->starts[symbol + 1] - start};
}

RemarkList calls_inlined_into(Study *study, StringId symbol) {
    return calls_in(study, &calls_of(study)->inlined, CALL_INLINED, symbol);
}

RemarkList calls_refused_in(Study *study, StringId symbol) {
    return calls_in(study, &calls_of(study)->refused, CALL_REFUSED, symbol);
}
