#include "pypy/analysis/jit_walk.h"

static JitWalk walk_from(Study *study, uint32_t trace, const JitStart *start) {
    const JitIndex *index = run_jit(study->run);
    const JitTrace *walked = &index->traces.items[trace];
    return (JitWalk){.place = start->place,
                     .depth = start->depth,
                     .runs = walked->count,
                     .index = index,
                     .places = jit_places(study),
                     .next = walked->first_op,
                     .end = walked->first_op + walked->op_count};
}

JitWalk jit_walk(Study *study, uint32_t trace) {
    return walk_from(study, trace, &jit_starts(study)[trace]);
}

static void pass_guard(JitWalk *walk) {
    int64_t failures = walk->index->traces.items[walk->op->bridge].count;
    walk->runs = failures == JIT_UNKNOWN || walk->runs == JIT_UNKNOWN
                     ? JIT_UNKNOWN
                     : MAX(walk->runs - failures, 0);
}

bool jit_walk_next(JitWalk *walk) {
    if (walk->next == walk->end)
        return false;
    if (walk->op && walk->op->kind == JIT_OP_GUARD && walk->op->bridge != NO_ID)
        pass_guard(walk);
    const JitOp *op = walk->op = &walk->index->ops.items[walk->next++];
    if (op->kind == JIT_OP_BYTECODE) {
        walk->place = jit_place_of(walk->places, op->location);
        walk->depth = op->depth;
    } else if (op->kind == JIT_OP_LABEL) {
        walk->runs = op->label == NO_ID ? JIT_UNKNOWN : walk->index->labels.items[op->label].count;
    }
    return true;
}

static JitStart start_of_root(Study *study, uint32_t trace) {
    JitStart start = {
        .place = jit_place_of(jit_places(study), run_jit(study->run)->traces.items[trace].location),
        .guard = NO_ID,
        .passes = JIT_UNKNOWN};
    for (JitWalk walk = walk_from(study, trace, &start);
         start.place == JIT_NOWHERE && jit_walk_next(&walk);)
        start.place = walk.place;
    return start;
}

/* A bridge comes after its parent, so its start is known by the time it is walked. */
const JitStart *jit_starts(Study *study) {
    if (jit_cache(study)->starts)
        return jit_cache(study)->starts;
    const JitIndex *index = run_jit(study->run);
    JitStart *starts = jit_cache(study)->starts =
        ARENA_NEW(&study->arena, JitStart, index->traces.count);
    uint32_t bridges = 0;
    for (uint32_t id = 0; id < index->traces.count; id++) {
        const JitTrace *trace = &index->traces.items[id];
        if (id == index->logs.items[trace->log].first_trace)
            bridges = 0;
        if (trace->parent == NO_ID)
            starts[id] = start_of_root(study, id);
        if (trace->kind == JIT_TRACE_BRIDGE)
            starts[id].number = ++bridges;
        for (JitWalk walk = walk_from(study, id, &starts[id]); jit_walk_next(&walk);)
            if (walk.op->kind == JIT_OP_GUARD && walk.op->bridge != NO_ID)
                starts[walk.op->bridge] = (JitStart){.place = walk.place,
                                                     .depth = walk.depth,
                                                     .guard = walk.op->name,
                                                     .passes = walk.runs};
    }
    return starts;
}
