#include "pypy/analysis/jit_loops.h"

#include "base/sort.h"
#include "pypy/analysis/jit_regexps.h"
#include "pypy/analysis/jit_walk.h"

typedef struct {
    Study *study;
    const JitIndex *index;
    KeySet keys;
    JitLoop *list;         /* by key; there is room for one of each trace and attempt */
    IdArray invalidations; /* by loop: how many there had been at its latest compilation */
    uint32_t *loop_of, *next_trace;
    uint32_t *ordinals;  /* by trace, from jit_regexps.h */
    bool *has_outermost; /* by loop of a regexp: a trace that begins a match or a search */
} Builder;

static uint32_t find_loop(const Builder *builder, uint32_t log, JitLoopKind kind, PlaceId place) {
    const uint32_t key[] = {log, kind, place, NO_ID};
    return KEYSET_FIND(&builder->keys, key);
}

/* `apart` is NO_ID, or a number that keeps it from being merged with others. */
static uint32_t add_loop(Builder *builder, uint32_t log, JitLoopKind kind, PlaceId place,
                         uint32_t apart) {
    const uint32_t key[] = {log, kind, place, apart};
    uint32_t known = builder->keys.count, id = KEYSET_ADD(&builder->keys, key);
    if (id == known)
        builder->list[id] = (JitLoop){.log = log,
                                      .kind = kind,
                                      .place = place,
                                      .name = jit_location_at(builder->study, place)->function,
                                      .alike = 1,
                                      .first_trace = NO_ID,
                                      .last_trace = NO_ID,
                                      .invalidated = NO_ID};
    return id;
}

static int64_t iterations_of(const JitIndex *index, const JitTrace *trace) {
    enum { USUAL_LABELS = 2 };
    bool may_lack_labels =
        trace->damaged && trace->kind != JIT_TRACE_ENTRY && trace->label_count < USUAL_LABELS;
    if (may_lack_labels || (!trace->label_count && trace->count == JIT_UNKNOWN))
        return JIT_UNKNOWN;
    int64_t sum = 0;
    for (uint32_t i = 0; i < trace->label_count; i++)
        sum = jit_count_sum(sum, index->labels.items[trace->first_label + i].count);
    return sum;
}

static uint32_t add_compilation(Builder *builder, uint32_t trace_id) {
    static const JitLoopKind kinds[] = {[JIT_TRACE_LOOP] = JIT_LOOP_PLAIN,
                                        [JIT_TRACE_ENTRY] = JIT_LOOP_ENTRY,
                                        [JIT_TRACE_BRIDGE] = JIT_LOOP_FRAGMENT,
                                        [JIT_TRACE_HEADLESS] = JIT_LOOP_FRAGMENT};
    const JitTrace *trace = &builder->index->traces.items[trace_id];
    PlaceId place = jit_starts(builder->study)[trace_id].place;
    uint32_t id = add_loop(builder, trace->log, kinds[trace->kind], place,
                           place == JIT_NOWHERE ? trace_id : NO_ID);
    JitLoop *loop = &builder->list[id];
    ARRAY_COVER(builder->invalidations, id);
    if (loop->compilations++ && trace->invalidations > builder->invalidations.items[id])
        loop->invalidated = trace->invalidated;
    builder->invalidations.items[id] = trace->invalidations;
    loop->entries = jit_count_sum(loop->entries, trace->count);
    loop->iterations = jit_count_sum(loop->iterations, iterations_of(builder->index, trace));
    return id;
}

/* The first of the regexps that are alike is the one that find_loop finds. */
static uint32_t add_regexp(Builder *builder, uint32_t log, PlaceId regexp, uint32_t ordinal) {
    uint32_t first = add_loop(builder, log, JIT_LOOP_PLAIN, regexp, NO_ID);
    builder->list[first].alike = MAX(builder->list[first].alike, ordinal + 1);
    uint32_t id = ordinal ? add_loop(builder, log, JIT_LOOP_PLAIN, regexp, ordinal) : first;
    builder->list[id].ordinal = ordinal;
    return id;
}

/* A regexp's traces call one another, so its entries are those of the outermost, if it has any. */
static uint32_t add_part_of_regexp(Builder *builder, uint32_t trace_id, const JitPlace *start) {
    const JitTrace *trace = &builder->index->traces.items[trace_id];
    uint32_t id = add_regexp(builder, trace->log, start->regexp, builder->ordinals[trace_id]);
    JitLoop *loop = &builder->list[id];
    bool is_outermost = text_is(start->at.opcode, "Match") || text_ends(start->at.opcode, "Search");
    if (is_outermost && !builder->has_outermost[id])
        loop->entries = 0;
    builder->has_outermost[id] |= is_outermost;
    if (is_outermost == builder->has_outermost[id])
        loop->entries = jit_count_sum(loop->entries, trace->count);
    if (!loop->compilations || trace->kind == JIT_TRACE_LOOP)
        loop->kind = trace->kind == JIT_TRACE_LOOP ? JIT_LOOP_PLAIN : JIT_LOOP_ENTRY;
    loop->compilations = 1;
    loop->iterations = jit_count_sum(loop->iterations, iterations_of(builder->index, trace));
    return id;
}

static uint32_t add_root(Builder *builder, uint32_t trace) {
    const JitPlace *start =
        &jit_places(builder->study)->items[jit_starts(builder->study)[trace].place];
    if (start->regexp != JIT_NOWHERE && jit_trace_is_root(builder->index->traces.items[trace].kind))
        return add_part_of_regexp(builder, trace, start);
    return add_compilation(builder, trace);
}

static void number_regexps(Builder *builder) {
    for (uint32_t id = 0; id < builder->keys.count; id++) {
        JitLoop *loop = &builder->list[id];
        if (loop->ordinal)
            loop->alike =
                builder->list[find_loop(builder, loop->log, JIT_LOOP_PLAIN, loop->place)].alike;
        if (loop->alike > 1)
            loop->name =
                arena_printf(&builder->study->arena, "%s (%u)", loop->name.data, loop->ordinal + 1);
    }
}

static void add_trace(Builder *builder, uint32_t trace) {
    uint32_t parent = builder->index->traces.items[trace].parent;
    uint32_t id = parent == NO_ID ? add_root(builder, trace) : builder->loop_of[parent];
    JitLoop *loop = &builder->list[id];
    builder->loop_of[trace] = id;
    loop->bridges += parent != NO_ID;
    if (loop->first_trace == NO_ID)
        loop->first_trace = trace;
    else
        builder->next_trace[loop->last_trace] = trace;
    loop->last_trace = trace;
}

/* Sets `compiled_in` to the log's number for each place of which it holds or reports code. */
static void mark_compiled(Builder *builder, uint32_t log, const JitAttempt *attempts,
                          uint32_t *compiled_in) {
    const JitIndex *index = builder->index;
    const JitPlaces *places = jit_places(builder->study);
    for (uint32_t i = 0; i < index->logs.items[log].trace_count; i++)
        for (JitWalk walk = jit_walk(builder->study, index->logs.items[log].first_trace + i);
             jit_walk_next(&walk);)
            compiled_in[walk.place] = log;
    const JitAttempt *end = index->attempts.items + index->attempts.count;
    for (; attempts < end && attempts->key.log == log; attempts++) {
        if (attempts->key.reason == NO_ID) {
            compiled_in[jit_place_of(places, attempts->key.first)] = log;
            compiled_in[jit_place_of(places, attempts->key.last)] = log;
        }
    }
}

static void add_aborts(Builder *builder) {
    const JitPlaces *places = jit_places(builder->study);
    uint32_t *compiled_in = array_of_no_ids(places->count), marked = NO_ID;
    ARRAY_EACH(attempt, builder->index->attempts) {
        uint32_t log = attempt->key.log;
        if (log != marked)
            mark_compiled(builder, marked = log, attempt, compiled_in);
        PlaceId place = jit_place_of(places, attempt->key.first);
        if (attempt->key.reason == NO_ID || place == JIT_NOWHERE)
            continue;
        uint32_t id = find_loop(builder, log, JIT_LOOP_PLAIN, jit_place_or_regexp(places, place));
        if (id == NO_ID)
            id = find_loop(builder, log, JIT_LOOP_ENTRY, place);
        if (id == NO_ID && compiled_in[place] != log) {
            id =
                add_loop(builder, log, JIT_LOOP_ABORTED, jit_place_or_regexp(places, place), NO_ID);
            builder->list[id].entries = builder->list[id].iterations = JIT_UNKNOWN;
        }
        if (id != NO_ID)
            builder->list[id].aborts += attempt->count;
    }
    free(compiled_in);
}

/* A function that does not loop is as hot as its entries. Returns the loops in their new order. */
static JitLoop *rank_loops(Builder *builder) {
    size_t count = builder->keys.count;
    uint32_t *order = MEMORY_NEW(uint32_t, count), *ranks = MEMORY_NEW(uint32_t, count);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    for (uint32_t id = 0; id < count; id++) {
        const JitLoop *loop = &builder->list[id];
        order[id] = id;
        keys[id] = ~(loop->aborts + loop->compilations + loop->bridges);
    }
    sort_by_keys(order, keys, count);
    for (size_t i = 0; i < count; i++) {
        const JitLoop *loop = &builder->list[order[i]];
        keys[i] = ~sort_key_of_integer(MAX(loop->iterations, loop->entries));
    }
    sort_by_keys(order, keys, count);
    JitLoop *ranked = ARENA_NEW(&builder->study->arena, JitLoop, count);
    for (uint32_t rank = 0; rank < count; rank++) {
        ranked[rank] = builder->list[order[rank]];
        ranks[order[rank]] = rank;
    }
    for (size_t trace = 0; trace < builder->index->traces.count; trace++)
        builder->loop_of[trace] = ranks[builder->loop_of[trace]];
    free(order);
    free(ranks);
    free(keys);
    return ranked;
}

const JitLoops *jit_loops(Study *study) {
    if (jit_cache(study)->loops)
        return jit_cache(study)->loops;
    const JitIndex *index = run_jit(study->run);
    Builder builder = {.study = study,
                       .index = index,
                       .list = MEMORY_NEW(JitLoop, index->traces.count + index->attempts.count),
                       .ordinals = jit_regexps_tell_apart(study),
                       .has_outermost = MEMORY_NEW(bool, index->traces.count),
                       .loop_of = ARENA_NEW(&study->arena, uint32_t, index->traces.count),
                       .next_trace =
                           arena_adopt(&study->arena, array_of_no_ids(index->traces.count))};
    for (uint32_t trace = 0; trace < index->traces.count; trace++)
        add_trace(&builder, trace);
    number_regexps(&builder);
    add_aborts(&builder);
    jit_cache(study)->loops = ARENA_NEW(&study->arena, JitLoops, 1);
    *jit_cache(study)->loops =
        (JitLoops){rank_loops(&builder), builder.keys.count, builder.loop_of, builder.next_trace};
    keyset_free(&builder.keys);
    free(builder.list);
    free(builder.ordinals);
    free(builder.has_outermost);
    ARRAY_FREE(builder.invalidations);
    return jit_cache(study)->loops;
}

uint32_t jit_loop_at(Study *study, uint32_t log, PlaceId place) {
    const JitLoops *loops = jit_loops(study);
    place = jit_place_or_regexp(jit_places(study), place);
    for (uint32_t id = 0; id < loops->count; id++)
        if (loops->items[id].log == log && loops->items[id].place == place)
            return id;
    return NO_ID;
}

const char *jit_loop_kind_name(JitLoopKind kind) {
    static const char *const names[] = {"loop", "entry", "fragment", "aborted"};
    return names[kind];
}
