/* Samples are first gathered into groups, by line and kind of call. The groups then become spots:
 * some on their own, some with the rest of their line or function. */
#include "pypy/analysis/jit_spots.h"

#include "profile/index.h"
#include "pypy/analysis/jit_contexts.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_symptom_costs.h"
#include "pypy/analysis/jit_times.h"

enum {
    COSTLY_PERCENT_LEAST = 10,
    ALLOCATION_PERCENT_LEAST = 20, /* ordinary programs spend up to that on their objects */
    CALL_PERCENT_LEAST = 5,        /* smaller calls count for their function */
    CYCLES_A_NANOSECOND = 3,
};

/* From so many nanoseconds a call, the data is long: some hundred items, or some thousand for a
 * mere copy. On a few items the same calls are as fast as any other way. 0 if there is
 * no remedy. */
static const double slow_nanoseconds[CALL_KINDS] = {
    [CALL_SHIFT] = 100, [CALL_SEARCH] = 100, [CALL_COPY] = 300,   [CALL_STRING_COPY] = 300,
    [CALL_SCAN] = 500,  [CALL_SORT] = 1000,  [CALL_OTHER] = 5000,
};

typedef struct {
    JitSpot spot;
    uint32_t line; /* a line_id, or what else tells it from the other groups of its kind */
    /* The calls that compiled code made, and their time. Each trace counts with its most run.
     * A collection's length depends on other objects, so it is left out. */
    double calls, weight_of_calls;
    bool lacks_counts;
    double most_in_trace, most_of_name, most_from_own, from_any_own;
} Group;

typedef struct {
    Study *study;
    JitBlame blame;
    KeySet keys;
    ARRAY(Group) groups;
    KeySet tally_keys;
    ARRAY(double) tallies;
} Builder;

typedef enum { TALLY_TRACE, TALLY_RUNS, TALLY_OWN, TALLY_NAME } TallyKind;

double jit_time_percent(const Run *run, Time time) {
    double whole = run_jit_samples(run)->whole.weight;
    return whole > 0 ? time.weight * 100 / whole : 0;
}

bool jit_symptom_is_timed(const Run *run, const Symptom *symptom) {
    JitSampling sampling = run_jit_sampling(run, symptom->log);
    if (symptom->kind == SYMPTOM_CHAIN)
        return sampling.is_sampled;
    if (symptom->kind == SYMPTOM_COPIES)
        return sampling.has_stacks;
    return sampling.clock != JIT_CLOCK_NONE && run_jit(run)->logs.items[symptom->log].has_attempts;
}

static const JitPlace *place_at(const Builder *builder, PlaceId place) {
    return &jit_places(builder->study)->items[place];
}

static double *tally(Builder *builder, const Group *group, TallyKind kind, uint32_t what) {
    const uint32_t key[] = {(uint32_t)(group - builder->groups.items), kind, what};
    uint32_t id = KEYSET_ADD(&builder->tally_keys, key);
    ARRAY_COVER(builder->tallies, id);
    return &builder->tallies.items[id];
}

static Group *add_to_group(Builder *builder, JitSpot spot, uint32_t line, const JitSample *sample) {
    const uint32_t key[] = {spot.kind, spot.symptom ? spot.symptom->kind : 0,
                            spot.symptom ? spot.symptom->detail : 0, spot.call.kind, line};
    uint32_t id = KEYSET_ADD(&builder->keys, key);
    spot.log = sample->log;
    if (id >= builder->groups.count)
        ARRAY_PUSH(builder->groups, (Group){spot, line});
    Group *group = &builder->groups.items[id];
    time_add(&group->spot.time, sample->time);
    if (sample->activity == ACTIVITY_COLLECTOR)
        time_add(&group->spot.collecting, sample->time);
    return group;
}

static void count_calls(Builder *builder, Group *group, const JitSample *sample,
                        const JitOrigin *origin) {
    if (sample->is_warm_up || origin->op == NO_ID)
        return;
    int64_t runs = jit_contexts(builder->study)->of_op[origin->op].runs;
    double *most = tally(builder, group, TALLY_RUNS, origin->trace);
    group->lacks_counts |= runs == JIT_UNKNOWN || sample->is_inherited;
    group->calls += fmax((double)runs - *most, 0);
    *most = fmax((double)runs, *most);
    if (sample->activity != ACTIVITY_COLLECTOR)
        group->weight_of_calls += sample->time.weight;
}

static void note_origin(Builder *builder, Group *group, const JitSample *sample,
                        const JitOrigin *origin) {
    uint32_t trace =
        origin->trace != NO_ID
            ? origin->trace
            : run_jit_samples(builder->study->run)->frames.items[sample->first_frame].trace;
    double *in_trace = tally(builder, group, TALLY_TRACE, trace);
    *in_trace += sample->time.weight;
    if (*in_trace > group->most_in_trace) {
        group->most_in_trace = *in_trace;
        group->spot.trace = trace;
    }
    if (origin->own == JIT_NOWHERE || origin->own == origin->python)
        return;
    double *from_own = tally(builder, group, TALLY_OWN, place_at(builder, origin->own)->line_id);
    *from_own += sample->time.weight;
    group->from_any_own += sample->time.weight;
    if (*from_own > group->most_from_own) {
        group->most_from_own = *from_own;
        group->spot.own = origin->own;
        group->spot.entered = origin->entered;
    }
}

/* What makes a number big says more than what then works on it, and a sum seldom does. */
static int blame_for_size(JitCall call) {
    if (call.kind != CALL_BIG_INTEGER || !call.name)
        return 0;
    return strcmp(call.name, "+") == 0 ? 1 : 2;
}

/* A line can make several calls of one kind. */
static void note_name(Builder *builder, Group *group, const JitSample *sample, JitCall call) {
    double *of_name = tally(builder, group, TALLY_NAME,
                            (uint32_t)text_hash(call.name ? text_of(call.name) : TEXT("")));
    *of_name += sample->time.weight;
    int order = ORDER(blame_for_size(call), blame_for_size(group->spot.call));
    if (order > 0 || (order == 0 && *of_name > group->most_of_name)) {
        group->most_of_name = *of_name;
        group->spot.call = call;
    }
}

static void add_sample(Builder *builder, size_t number) {
    Study *study = builder->study;
    const JitSample *sample = &run_jit_samples(study->run)->list.items[number];
    const Symptom *symptom = jit_blame_sample(study, &builder->blame, sample);
    if (symptom) {
        const JitPlace *place = place_at(builder, symptom->place);
        Group *group = add_to_group(
            builder, (JitSpot){JIT_SPOT_SYMPTOM, .symptom = symptom, .place = symptom->place},
            symptom->kind == SYMPTOM_TOO_LONG ? place->function_id : place->line_id, sample);
        if (sample->frame_count) {
            JitOrigin origin = jit_origin(study, number);
            note_origin(builder, group, sample, &origin);
        }
        return;
    }
    if (!sample->frame_count) {
        add_to_group(builder, (JitSpot){JIT_SPOT_ACTIVITY, .activity = sample->activity},
                     sample->activity, sample);
        return;
    }
    JitOrigin origin = jit_origin(study, number);
    JitSpot spot = {.call = jit_call_of_sample(study, number, &origin),
                    .place = origin.python != JIT_NOWHERE ? origin.python : origin.built_in};
    spot.kind = spot.call.kind == CALL_NONE ? JIT_SPOT_CODE : JIT_SPOT_CALL;
    /* deepcopy recurses, so many of its stacks do not reach the calling line. All its calls are one
     * group. */
    uint32_t line = spot.call.kind == CALL_DEEP_COPY ? 0 : place_at(builder, spot.place)->line_id;
    Group *group = add_to_group(builder, spot, line, sample);
    note_name(builder, group, sample, spot.call);
    count_calls(builder, group, sample, &origin);
    note_origin(builder, group, sample, &origin);
}

static int hottest_first(const void *first, const void *second) {
    const JitSpot *a = first, *b = second;
    if (a->time.weight != b->time.weight)
        return ORDER(b->time.weight, a->time.weight);
    return a->place != b->place ? ORDER(a->place, b->place)
                                : ORDER(a->call.kind * ACTIVITY_COUNT + a->activity,
                                        b->call.kind * ACTIVITY_COUNT + b->activity);
}

static void absorb(JitSpot *spot, JitSpot *part) {
    time_add(&spot->time, part->time);
    time_add(&spot->collecting, part->collecting);
    part->time = (Time){0};
}

/* A copy allocates its result, and sorted() first copies. list.remove searches and then shifts. */
static bool is_part_of(JitCallKind part, JitCallKind whole) {
    if (part == CALL_GROWTH && whole == CALL_ALLOCATION)
        return true;
    if (part == CALL_ALLOCATION || part == CALL_GROWTH)
        return whole == CALL_COPY || whole == CALL_STRING_COPY || whole == CALL_SORT ||
               whole == CALL_BIG_INTEGER || whole == CALL_SCAN;
    return (part == CALL_COPY && whole == CALL_SORT) ||
           (part == CALL_SHIFT && whole == CALL_SEARCH);
}

static void join_within_lines(Builder *builder) {
    enum { WHOLE_ONE_IN = 8 }; /* with less than this of the part's time, it is beside the point */
    ARRAY_EACH(part, builder->groups) {
        for (JitCallKind kind = 0; part->spot.kind == JIT_SPOT_CALL && kind < CALL_KINDS; kind++) {
            const uint32_t key[] = {JIT_SPOT_CALL, 0, 0, kind, part->line};
            uint32_t id =
                is_part_of(part->spot.call.kind, kind) ? KEYSET_FIND(&builder->keys, key) : NO_ID;
            if (id == NO_ID || !part->spot.time.samples ||
                builder->groups.items[id].spot.time.weight * WHOLE_ONE_IN < part->spot.time.weight)
                continue;
            builder->groups.items[id].weight_of_calls += part->weight_of_calls;
            absorb(&builder->groups.items[id].spot, &part->spot);
        }
    }
}

/* Most stacks end before the person's code, if that is interpreted or far up. */
static void settle_caller(Group *group) {
    enum { KNOWN_ONE_IN = 10 };
    bool is_agreed = group->most_from_own * 3 >= group->from_any_own * 2;
    if (!is_agreed || group->from_any_own * KNOWN_ONE_IN < group->spot.time.weight)
        group->spot.own = group->spot.entered = JIT_NOWHERE;
}

/* For a process without counts, such as a worker of multiprocessing: a call on a few items does not
 * outweigh the rest of its loop by far. */
static bool dwarfs_its_loop(Study *study, const JitSpot *spot) {
    static const double share_least = 0.9;
    uint32_t loop = jit_loops(study)->loop_of[spot->trace];
    double whole =
        jit_times(study)->of_loop[loop].weight + jit_times(study)->under_loop[loop].weight;
    return spot->call.kind != CALL_OTHER && spot->time.weight >= whole * share_least;
}

static void measure_calls(Study *study, Group *group) {
    const Run *run = study->run;
    bool is_clock = text_is(run_text(run, run_timing(run)->quantity), QUANTITY_CLOCK);
    double each =
        group->calls > 0 && !group->lacks_counts ? group->weight_of_calls / group->calls : 0;
    double least = slow_nanoseconds[group->spot.call.kind] * (is_clock ? 1 : CYCLES_A_NANOSECOND);
    group->spot.nanoseconds_a_call = is_clock ? each : 0;
    group->spot.is_costly =
        least > 0 && (group->lacks_counts ? dwarfs_its_loop(study, &group->spot) : each >= least);
    if (group->spot.call.kind == CALL_STRING_COPY && each > 0 && each < least)
        group->spot.call = (JitCall){CALL_ALLOCATION, "short strings"};
}

static bool is_gathered_by_function(JitCallKind kind) {
    return kind == CALL_ALLOCATION || kind == CALL_BIG_INTEGER;
}

static void merge_into(JitSpot *spot, JitSpot *part) {
    if (blame_for_size(part->call) > blame_for_size(spot->call)) {
        spot->call = part->call;
        spot->place = part->place;
        spot->trace = part->trace;
    }
    if (part->part.time.weight > spot->part.time.weight)
        spot->part = part->part;
    absorb(spot, part);
}

/* The groups come from the hottest, which so gives a merged spot its place. */
static void merge_by_function(Builder *builder, JitSpotKind kind) {
    KeySet keys = {0};
    IdArray heads = {0};
    ARRAY_EACH(group, builder->groups) {
        JitSpot *spot = &group->spot;
        if (spot->kind != kind || !spot->time.samples ||
            (kind == JIT_SPOT_CALL && !is_gathered_by_function(spot->call.kind)))
            continue;
        const uint32_t key[] = {spot->call.kind, place_at(builder, spot->place)->function_id};
        uint32_t id = KEYSET_ADD(&keys, key);
        if (id < heads.count)
            merge_into(&builder->groups.items[heads.items[id]].spot, spot);
        else
            ARRAY_PUSH(heads, (uint32_t)(group - builder->groups.items));
    }
    keyset_free(&keys);
    ARRAY_FREE(heads);
}

static void judge(const Builder *builder, JitSpot *spot) {
    double percent = jit_time_percent(builder->study->run, spot->time);
    JitCallKind kind = spot->call.kind;
    if (kind == CALL_ALLOCATION || kind == CALL_GROWTH)
        spot->is_costly = percent >= ALLOCATION_PERCENT_LEAST;
    else if (spot->kind == JIT_SPOT_SYMPTOM || kind == CALL_BIG_INTEGER || kind == CALL_DEEP_COPY)
        spot->is_costly = percent >= COSTLY_PERCENT_LEAST;
    else
        spot->is_costly &= percent >= COSTLY_PERCENT_LEAST;
    if (spot->kind == JIT_SPOT_CALL && percent < CALL_PERCENT_LEAST &&
        place_at(builder, spot->place)->is_python) {
        spot->kind = JIT_SPOT_CODE;
        spot->part = (JitSpotPart){spot->call, spot->place, spot->time};
        spot->call = (JitCall){CALL_NONE};
    }
}

static void make_spots(Builder *builder, JitSpots *spots) {
    ARRAY_EACH(group, builder->groups)
        settle_caller(group);
    join_within_lines(builder);
    ARRAY_EACH(group, builder->groups)
        measure_calls(builder->study, group);
    ARRAY_SORT(builder->groups, hottest_first);
    merge_by_function(builder, JIT_SPOT_CALL);
    ARRAY_EACH(group, builder->groups)
        judge(builder, &group->spot);
    merge_by_function(builder, JIT_SPOT_CODE);
    ARRAY_SORT(builder->groups, hottest_first);
    JitSpot *items = ARENA_NEW(&builder->study->arena, JitSpot, builder->groups.count);
    ARRAY_EACH(group, builder->groups)
        if (group->spot.time.samples)
            items[spots->count++] = group->spot;
    spots->items = items;
}

const JitSpots *jit_spots(Study *study) {
    if (jit_cache(study)->spots)
        return jit_cache(study)->spots;
    const JitSamples *samples = run_jit_samples(study->run);
    JitSpots *spots = ARENA_NEW(&study->arena, JitSpots, 1);
    Builder builder = {study, jit_blame(study)};
    for (size_t i = 0; i < samples->list.count; i++) {
        JitActivity activity = samples->list.items[i].activity;
        if (activity != ACTIVITY_STARTING && activity != ACTIVITY_LOGGING)
            add_sample(&builder, i);
        time_add(&spots->activities[activity], samples->list.items[i].time);
    }
    make_spots(&builder, spots);
    jit_blame_free(&builder.blame);
    keyset_free(&builder.keys);
    keyset_free(&builder.tally_keys);
    ARRAY_FREE(builder.groups);
    ARRAY_FREE(builder.tallies);
    return jit_cache(study)->spots = spots;
}
