#include "pypy/analysis/jit_guards.h"

#include "pypy/analysis/jit_walk.h"

static void tally_bridge(JitBridgeTally *tally, Study *study, uint32_t bridge,
                         uint32_t place_in_chain) {
    int64_t count = run_jit(study->run)->traces.items[bridge].count;
    tally->bridges++;
    tally->longest_chain = MAX(tally->longest_chain, place_in_chain);
    tally->runs = jit_count_sum(tally->runs, count);
    if (place_in_chain > 1)
        return;
    tally->chains++;
    tally->failures = jit_count_sum(tally->failures, count);
    tally->passes = jit_count_sum(tally->passes, jit_starts(study)[bridge].passes);
}

void jit_tally_add(JitBridgeTally *tally, Study *study, uint32_t bridge) {
    tally_bridge(tally, study, bridge, jit_guards(study)->place_in_chain[bridge]);
}

double jit_fail_percent(int64_t failures, int64_t passes) {
    if (failures == JIT_UNKNOWN || passes <= 0)
        return JIT_UNKNOWN;
    return (double)MIN(failures, passes) * 100 / (double)passes;
}

const JitGuards *jit_guards(Study *study) {
    if (jit_cache(study)->guards)
        return jit_cache(study)->guards;
    const JitTrace *traces = run_jit(study->run)->traces.items;
    size_t count = run_jit(study->run)->traces.count;
    uint32_t *guard_of = arena_adopt(&study->arena, array_of_no_ids(count));
    uint32_t *place_in_chain = ARENA_NEW(&study->arena, uint32_t, count);
    ARRAY(JitGuard) list = {0};
    KeySet keys = {0};
    for (uint32_t id = 0; id < count; id++) {
        const JitTrace *trace = &traces[id];
        if (trace->kind != JIT_TRACE_BRIDGE)
            continue;
        const JitStart *start = &jit_starts(study)[id];
        const uint32_t key[] = {trace->log, start->guard,
                                jit_places(study)->items[start->place].line_id};
        guard_of[id] = KEYSET_ADD(&keys, key);
        ARRAY_COVER(list, guard_of[id]);
        JitGuard *guard = &list.items[guard_of[id]];
        if (!guard->tally.bridges)
            *guard = (JitGuard){trace->log, start->place, start->guard, id};
        bool is_chained = trace->parent != NO_ID && guard_of[trace->parent] == guard_of[id];
        place_in_chain[id] = is_chained ? place_in_chain[trace->parent] + 1 : 1;
        tally_bridge(&guard->tally, study, id, place_in_chain[id]);
        if (!is_chained && trace->count > traces[guard->busiest].count)
            guard->busiest = id;
    }
    keyset_free(&keys);
    jit_cache(study)->guards = ARENA_NEW(&study->arena, JitGuards, 1);
    *jit_cache(study)->guards = (JitGuards){arena_adopt(&study->arena, list.items),
                                            (uint32_t)list.count, guard_of, place_in_chain};
    return jit_cache(study)->guards;
}
