#include "pypy/analysis/jit_walk.h"

static JitWalk walk_from(Study *study, uint32_t trace, const JitStart *start) {
    const JitIndex *index = run_jit(study->run);
    const JitTrace *walked = &index->traces.items[trace];
    return (JitWalk){.place = start->place,
                     .depth = start->depth,
                     .runs = walked->count,
                     .python = start->python,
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
        if (walk->places->items[walk->place].is_python)
            walk->python = (JitPython){walk->place, walk->depth};
        else if (walk->depth <= walk->python.depth)
            walk->python = (JitPython){JIT_NOWHERE, 0};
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
                                                     .op = walk.next - 1,
                                                     .passes = walk.runs,
                                                     .python = walk.python};
    }
    return starts;
}

/* The loops and entries by their log and number, which several can share. */
typedef struct JitNumbers {
    uint32_t count;
    struct NumberedTrace {
        uint32_t log, trace;
        uint64_t number;
    } * items;
} JitNumbers;

static int by_number(const void *left, const void *right) {
    const struct NumberedTrace *a = left, *b = right;
    if (a->log != b->log)
        return ORDER(a->log, b->log);
    return a->number != b->number ? ORDER(a->number, b->number) : ORDER(a->trace, b->trace);
}

static const JitNumbers *numbers_of(Study *study) {
    if (jit_cache(study)->numbers)
        return jit_cache(study)->numbers;
    const JitIndex *index = run_jit(study->run);
    JitNumbers *numbers = jit_cache(study)->numbers = ARENA_NEW(&study->arena, JitNumbers, 1);
    numbers->items = ARENA_NEW(&study->arena, struct NumberedTrace, index->traces.count);
    for (uint32_t id = 0; id < index->traces.count; id++) {
        const JitTrace *trace = &index->traces.items[id];
        if (jit_trace_is_root(trace->kind))
            numbers->items[numbers->count++] = (struct NumberedTrace){trace->log, id, trace->id};
    }
    ARRAY_SORT(*numbers, by_number);
    return numbers;
}

/* The trace that a call_assembler names: the latest of that number, or else the first to come. */
static uint32_t callee_of(Study *study, const JitOp *op, uint32_t caller) {
    Text descr = op->kind == JIT_OP_CALL ? run_text(study->run, op->descr) : TEXT("");
    struct NumberedTrace wanted = {run_jit(study->run)->traces.items[caller].log, caller};
    if (!text_take(&descr, "<Loop") || !text_take_decimal(&descr, &wanted.number))
        return NO_ID;
    const JitNumbers *numbers = numbers_of(study);
    uint32_t later = 0;
    for (uint32_t end = numbers->count; later < end;) {
        uint32_t middle = later + (end - later) / 2;
        if (by_number(&numbers->items[middle], &wanted) <= 0)
            later = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = later ? later - 1 : 0; i <= later && i < numbers->count; i++)
        if (numbers->items[i].log == wanted.log && numbers->items[i].number == wanted.number)
            return numbers->items[i].trace;
    return NO_ID;
}

uint32_t jit_target_of(Study *study, const JitOp *op, uint32_t trace) {
    if (op->kind == JIT_OP_JUMP && op->label != NO_ID)
        return run_jit(study->run)->labels.items[op->label].trace;
    return op->kind == JIT_OP_GUARD ? op->bridge : callee_of(study, op, trace);
}
