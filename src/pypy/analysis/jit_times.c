#include "pypy/analysis/jit_times.h"

#include "input/owners.h"
#include "pypy/analysis/jit_callers.h"
#include "pypy/analysis/jit_contexts.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_operands.h"

typedef struct {
    Study *study;
    const JitIndex *index;
    const JitSamples *samples;
    Time *of_op, *of_trace, *of_loop, *of_guard, *under_op, *under_loop;
    uint32_t *op_of_sample;
    KeySet guessed;  /* a trace, and whether it was for a collection */
    IdArray guesses; /* by those */
} Builder;

/* An object of a fixed size takes its slow path only to collect. One of any size also takes it when
 * it is large, and a conditional call to let a list or a dict grow. */
static double likelihood(const Builder *builder, uint32_t id, bool is_collection) {
    enum { LIKELIER = 8 };
    const Run *run = builder->study->run;
    const JitOp *op = &builder->index->ops.items[id];
    double runs = (double)MAX(jit_contexts(builder->study)->of_op[id].runs, 1);
    if (op->kind == JIT_OP_ALLOCATION) {
        Text length = jit_op_argument(run, op, 0);
        if (!text_starts(length, "i"))
            return runs;
        return runs * 2 * (is_collection ? 1 : LIKELIER);
    }
    if (!jit_op_is(run, op, "cond_call"))
        return 0;
    if (is_collection || !text_contains(jit_op_argument(run, op, 1), "resize"))
        return runs / LIKELIER;
    return runs * LIKELIER;
}

/* Of equally likely ones, that with the most samples of its own writes the most fresh memory. */
static uint32_t guess_slow_path(Builder *builder, uint32_t trace_id, bool is_collection) {
    const uint32_t key[] = {trace_id, is_collection};
    uint32_t number = KEYSET_ADD(&builder->guessed, key);
    if (number < builder->guesses.count)
        return builder->guesses.items[number];
    const JitTrace *trace = &builder->index->traces.items[trace_id];
    uint32_t best = NO_ID;
    double most = 0;
    for (uint32_t id = trace->first_op; id < trace->first_op + trace->op_count; id++) {
        double own = likelihood(builder, id, is_collection);
        if (own > most ||
            (own > 0 && own == most && builder->of_op[id].weight > builder->of_op[best].weight)) {
            most = own;
            best = id;
        }
    }
    ARRAY_PUSH(builder->guesses, best);
    return best;
}

static void charge_operations(Builder *builder, bool of_slow_paths) {
    for (size_t i = 0; i < builder->samples->list.count; i++) {
        const JitSample *sample = &builder->samples->list.items[i];
        if (!sample->frame_count)
            continue;
        JitFrame frame = builder->samples->frames.items[sample->first_frame];
        if ((frame.op == JIT_SLOW_PATH) != of_slow_paths)
            continue;
        if (of_slow_paths)
            frame.op =
                guess_slow_path(builder, frame.trace, sample->activity == ACTIVITY_COLLECTOR);
        builder->op_of_sample[i] = frame.op;
        if (frame.op != NO_ID)
            time_add(&builder->of_op[frame.op], sample->time);
    }
}

/* In a recursion, a sample counts once for each loop and operation. */
static void charge_callers(Builder *builder, const JitSample *sample) {
    const JitFrame *frames = &builder->samples->frames.items[sample->first_frame];
    const uint32_t *loop_of = jit_loops(builder->study)->loop_of;
    for (uint32_t i = 1; i < sample->frame_count; i++) {
        bool is_new_loop = true, is_new_op = true;
        for (uint32_t inner = 0; inner < i; inner++) {
            is_new_loop &= loop_of[frames[inner].trace] != loop_of[frames[i].trace];
            is_new_op &= frames[inner].op != frames[i].op;
        }
        if (is_new_loop)
            time_add(&builder->under_loop[loop_of[frames[i].trace]], sample->time);
        if (is_new_op)
            time_add(&builder->under_op[frames[i].op], sample->time);
    }
}

static void charge_trace(Builder *builder, const JitSample *sample) {
    uint32_t trace = builder->samples->frames.items[sample->first_frame].trace;
    time_add(&builder->of_trace[trace], sample->time);
    time_add(&builder->of_loop[jit_loops(builder->study)->loop_of[trace]], sample->time);
    if (builder->index->traces.items[trace].kind == JIT_TRACE_BRIDGE)
        time_add(&builder->of_guard[jit_guards(builder->study)->guard_of[trace]], sample->time);
}

/* A loop that never compiled has the attempts at it, and the interpreter's time between them. */
static void charge_aborted_loops(Builder *builder) {
    Study *study = builder->study;
    Time *of_attempt = MEMORY_NEW(Time, builder->index->attempts.count);
    ARRAY_EACH(sample, builder->samples->list)
        if (sample->attempt != NO_ID)
            time_add(&of_attempt[sample->attempt], sample->time);
    for (size_t id = 0; id < builder->index->attempts.count; id++) {
        const JitAttemptKey *key = &builder->index->attempts.items[id].key;
        if (!of_attempt[id].samples || key->reason == NO_ID)
            continue;
        uint32_t loop = jit_loop_at(study, key->log, jit_place_of(jit_places(study), key->first));
        if (loop != NO_ID && jit_loops(study)->items[loop].kind == JIT_LOOP_ABORTED)
            time_add(&builder->of_loop[loop], of_attempt[id]);
    }
    free(of_attempt);
}

const JitTimes *jit_times(Study *study) {
    if (jit_cache(study)->times)
        return jit_cache(study)->times;
    const JitIndex *index = run_jit(study->run);
    const JitSamples *samples = run_jit_samples(study->run);
    Arena *arena = &study->arena;
    Builder builder = {study,
                       index,
                       samples,
                       .of_op = ARENA_NEW(arena, Time, index->ops.count),
                       .of_trace = ARENA_NEW(arena, Time, index->traces.count),
                       .of_loop = ARENA_NEW(arena, Time, jit_loops(study)->count),
                       .of_guard = ARENA_NEW(arena, Time, jit_guards(study)->count),
                       .under_op = ARENA_NEW(arena, Time, index->ops.count),
                       .under_loop = ARENA_NEW(arena, Time, jit_loops(study)->count),
                       .op_of_sample = arena_adopt(arena, array_of_no_ids(samples->list.count))};
    charge_operations(&builder, false);
    charge_operations(&builder, true);
    ARRAY_EACH(sample, samples->list) {
        if (!sample->frame_count)
            continue;
        charge_trace(&builder, sample);
        charge_callers(&builder, sample);
    }
    charge_aborted_loops(&builder);
    keyset_free(&builder.guessed);
    ARRAY_FREE(builder.guesses);
    jit_cache(study)->times = ARENA_NEW(arena, JitTimes, 1);
    *jit_cache(study)->times =
        (JitTimes){builder.of_op,    builder.of_trace,   builder.of_loop,     builder.of_guard,
                   builder.under_op, builder.under_loop, builder.op_of_sample};
    return jit_cache(study)->times;
}

bool jit_location_is_own(const JitLocation *at) {
    static const char *const folders[] = {"/site-packages/", "/dist-packages/", "/lib/pypy",
                                          "/lib-python/", "/lib_pypy/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (text_contains(at->file, folders[i]))
            return false;
    return jit_location_has_source(at) && source_owner(at->file) == OWNER_PERSON;
}

static void pass_place(Study *study, JitOrigin *origin, PlaceId id, JitFrame frame) {
    const JitPlace *place = &jit_places(study)->items[id];
    if (!place->is_python) {
        if (origin->python == JIT_NOWHERE)
            origin->built_in = id;
        return;
    }
    if (origin->python == JIT_NOWHERE) {
        origin->python = id;
        origin->op = frame.op;
        origin->trace = frame.trace;
    }
    if (jit_location_is_own(&place->at))
        origin->own = id;
    else
        origin->entered = id;
}

/* The interpreter leaves no frame. If the log shows just one line that runs a built-in's loop, that
 * line is taken for it: it is usually the same one, warming up. */
static void assume_caller(Study *study, JitOrigin *origin, uint32_t trace) {
    const JitCallers *callers = jit_callers(study, NULL);
    uint32_t loop = jit_loops(study)->loop_of[trace], count = 0;
    PlaceId place = JIT_NOWHERE;
    for (uint32_t i = callers->first_of[loop]; i < callers->count && callers->items[i].loop == loop;
         i++) {
        if (callers->items[i].relation == JIT_RUN_FROM) {
            place = callers->items[i].place;
            count++;
        }
    }
    if (count == 1)
        pass_place(study, origin, place, (JitFrame){trace, NO_ID});
}

JitOrigin jit_origin(Study *study, size_t number) {
    const JitSamples *samples = run_jit_samples(study->run);
    const JitSample *sample = &samples->list.items[number];
    const JitContexts *contexts = jit_contexts(study);
    JitOrigin origin = {.op = NO_ID, .trace = NO_ID};
    JitFrame frame = {NO_ID};
    for (uint32_t i = 0; i < sample->frame_count && origin.own == JIT_NOWHERE; i++) {
        frame = samples->frames.items[sample->first_frame + i];
        if (!i)
            frame.op = jit_times(study)->op_of_sample[number];
        uint32_t id =
            frame.op == NO_ID ? contexts->of_trace[frame.trace] : contexts->of_op[frame.op].context;
        for (; id != NO_ID && origin.own == JIT_NOWHERE; id = contexts->items[id].caller)
            pass_place(study, &origin, contexts->items[id].place, frame);
    }
    if (origin.python == JIT_NOWHERE && frame.trace != NO_ID)
        assume_caller(study, &origin, frame.trace);
    if (origin.own == JIT_NOWHERE)
        origin.entered = JIT_NOWHERE;
    return origin;
}
