#include "pypy/analysis/jit_callers.h"

#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_walk.h"

typedef struct {
    Study *study;
    const JitLoops *loops;
    const JitPlace *places;
    KeySet starts;    /* the log and the place of each built-in loop */
    IdArray by_start; /* the loop */
    KeySet keys;
    ARRAY(JitCaller) list;
} Builder;

static bool is_built_in(const Builder *builder, uint32_t loop) {
    return !builder->places[builder->loops->items[loop].place].is_python;
}

/* A place does not tell apart the regexps that are logged alike. */
static void list_starts(Builder *builder) {
    for (uint32_t id = 0; id < builder->loops->count; id++) {
        const JitLoop *loop = &builder->loops->items[id];
        const uint32_t key[] = {loop->log, loop->place};
        if (is_built_in(builder, id) && loop->alike == 1 && loop->place != JIT_NOWHERE &&
            KEYSET_ADD(&builder->starts, key) == builder->by_start.count)
            ARRAY_PUSH(builder->by_start, id);
    }
}

/* What a loop runs is gathered by function, and what runs it by line. */
static void add(Builder *builder, JitCaller found) {
    const JitPlace *place = &builder->places[found.place];
    if (!place->is_python || !is_built_in(builder, found.loop))
        return;
    const uint32_t key[] = {found.loop, found.relation,
                            found.relation == JIT_RUNS ? place->function_id : place->line_id};
    uint32_t id = KEYSET_ADD(&builder->keys, key);
    ARRAY_COVER(builder->list, id);
    JitCaller *known = &builder->list.items[id];
    if (known->place == JIT_NOWHERE)
        *known = found;
    else
        known->runs = jit_count_sum(known->runs, found.runs);
}

/* The built-in loop that starts where the walk stands, or NO_ID. */
static uint32_t loop_entered(const Builder *builder, uint32_t log, const JitWalk *walk) {
    const uint32_t key[] = {log, jit_place_or_regexp(walk->places, walk->place)};
    uint32_t id = KEYSET_FIND(&builder->starts, key);
    return id < builder->by_start.count ? builder->by_start.items[id] : NO_ID;
}

/* A built-in is inlined up to its loop, and then called. The call names no trace if the loop was
 * not yet compiled, so the inlined part counts where there is one. */
static void add_trace(Builder *builder, uint32_t trace) {
    uint32_t own = builder->loops->loop_of[trace], entered = NO_ID;
    uint32_t log = builder->loops->items[own].log;
    JitWalk walk = jit_walk(builder->study, trace);
    for (PlaceId before = walk.python.place; jit_walk_next(&walk); before = walk.python.place) {
        PlaceId python = walk.python.place;
        if (walk.op->kind == JIT_OP_BYTECODE) {
            uint32_t here =
                builder->places[walk.place].is_python ? NO_ID : loop_entered(builder, log, &walk);
            if (here != NO_ID && here != entered)
                add(builder, (JitCaller){here, JIT_RUN_FROM, python, walk.runs});
            if (before == JIT_NOWHERE)
                add(builder, (JitCaller){own, JIT_RUNS, python, walk.runs});
            entered = here;
        }
        uint32_t target =
            walk.op->kind == JIT_OP_CALL ? jit_target_of(builder->study, walk.op, trace) : NO_ID;
        if (target == NO_ID)
            continue;
        uint32_t called = builder->loops->loop_of[target];
        if (python == JIT_NOWHERE)
            add(builder,
                (JitCaller){own, JIT_RUNS, builder->loops->items[called].place, walk.runs});
        else if (called != entered)
            add(builder, (JitCaller){called, JIT_RUN_FROM, python, walk.runs});
    }
}

static int by_loop(const void *left, const void *right) {
    const JitCaller *a = left, *b = right;
    if (a->loop != b->loop)
        return ORDER(a->loop, b->loop);
    if (a->relation != b->relation)
        return ORDER(a->relation, b->relation);
    return a->runs != b->runs ? ORDER(b->runs, a->runs) : ORDER(a->place, b->place);
}

static JitCallers *keep(Builder *builder) {
    Arena *arena = &builder->study->arena;
    ARRAY_SORT(builder->list, by_loop);
    uint32_t *first_of = arena_adopt(arena, array_of_no_ids(builder->loops->count));
    for (uint32_t i = (uint32_t)builder->list.count; i-- > 0;)
        first_of[builder->list.items[i].loop] = i;
    JitCallers *callers = ARENA_NEW(arena, JitCallers, 1);
    *callers = (JitCallers){arena_adopt(arena, builder->list.items), (uint32_t)builder->list.count,
                            first_of};
    return callers;
}

const JitCallers *jit_callers(Study *study, const Cancel *cancel) {
    if (jit_cache(study)->callers)
        return jit_cache(study)->callers;
    Builder builder = {
        .study = study, .loops = jit_loops(study), .places = jit_places(study)->items};
    list_starts(&builder);
    uint32_t trace = 0;
    for (; trace < run_jit(study->run)->traces.count && !cancel_at_step(cancel, trace); trace++)
        add_trace(&builder, trace);
    if (trace == run_jit(study->run)->traces.count)
        jit_cache(study)->callers = keep(&builder);
    else
        ARRAY_FREE(builder.list);
    keyset_free(&builder.starts);
    keyset_free(&builder.keys);
    ARRAY_FREE(builder.by_start);
    return jit_cache(study)->callers;
}

JitCaller jit_caller_of_loop(Study *study, uint32_t loop) {
    const JitCallers *callers = jit_callers(study, NULL);
    uint32_t first = callers->first_of[loop];
    return first == NO_ID ? (JitCaller){.loop = loop, .place = JIT_NOWHERE} : callers->items[first];
}

JitCaller jit_caller_of_bridge(Study *study, uint32_t bridge) {
    const JitStart *start = &jit_starts(study)[bridge];
    uint32_t loop = jit_loops(study)->loop_of[bridge];
    if (jit_places(study)->items[start->place].is_python)
        return (JitCaller){.loop = loop, .place = JIT_NOWHERE};
    if (start->python.place != JIT_NOWHERE)
        return (JitCaller){loop, JIT_RUN_FROM, start->python.place, start->passes};
    return jit_caller_of_loop(study, loop);
}
