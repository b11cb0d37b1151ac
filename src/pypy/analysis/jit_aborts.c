#include "pypy/analysis/jit_aborts.h"

const JitAborts *jit_aborts(Study *study) {
    if (jit_cache(study)->aborts)
        return jit_cache(study)->aborts;
    const JitPlaces *places = jit_places(study);
    ARRAY(JitAbort) list = {0};
    KeySet keys = {0};
    ARRAY_EACH(attempt, run_jit(study->run)->attempts) {
        const JitAttemptKey *how = &attempt->key;
        if (how->reason == NO_ID)
            continue;
        PlaceId first = jit_place_of(places, how->first), last = jit_place_of(places, how->last);
        const uint32_t key[] = {how->log, how->reason, places->items[first].line_id,
                                places->items[last].line_id};
        uint32_t id = KEYSET_ADD(&keys, key);
        ARRAY_COVER(list, id);
        if (!list.items[id].count)
            list.items[id] = (JitAbort){how->log, how->reason, first,
                                        last,     how->field,  jit_place_of(places, how->longest)};
        list.items[id].count += attempt->count;
    }
    keyset_free(&keys);
    jit_cache(study)->aborts = ARENA_NEW(&study->arena, JitAborts, 1);
    *jit_cache(study)->aborts =
        (JitAborts){arena_adopt(&study->arena, list.items), (uint32_t)list.count};
    return jit_cache(study)->aborts;
}

bool jit_reason_is_length(Text reason) {
    return text_is(reason, "trace_too_long") || text_is(reason, "segmenting_trace");
}
