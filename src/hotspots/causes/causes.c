#include "hotspots/causes/causes.h"

#include "hotspots/cache.h"
#include "hotspots/causes/plain_loops.h"
#include "hotspots/places.h"

/* With fewer samples, a third of them can fall on one instruction by chance. */
enum { SAMPLES_LEAST = 20 };

/* Below this share of the whole run, a remedy cannot gain what a person would notice. */
enum { PROBLEM_PERCENT_LEAST = 5 };

/* A spot is looked into from this share on, so there are at most 200. */
static const double looked_into_percent = 0.5;

typedef enum {
    LOOKS_AT_CALLS, /* it needs only the call chains */
    LOOKS_AT_CODE,
    LOOKS_AT_OWN_CODE, /* its remedy is no use if a library wrote the instruction */
} Needs;

/* The first claim wins. Causes that stall an instruction come before those that only keep a loop
 * scalar. */
static const struct {
    bool (*find)(const Scene *scene, Claim *claim);
    Needs needs;
} causes[] = {
    {find_unoptimized, LOOKS_AT_CALLS},
    {find_costly_library_call, LOOKS_AT_CALLS},
    {find_allocation, LOOKS_AT_CALLS},
    {find_page_faults, LOOKS_AT_CALLS},
    {find_lock, LOOKS_AT_CALLS},
    {find_system_call, LOOKS_AT_CALLS},
    {find_replaceable_call, LOOKS_AT_CALLS},
    {find_known_library_call, LOOKS_AT_CALLS},
    {find_hashing, LOOKS_AT_CALLS},
    {find_small_wrapped_call, LOOKS_AT_CALLS},
    {find_atomic, LOOKS_AT_CODE},
    {find_division, LOOKS_AT_OWN_CODE},
    {find_loop_of_replaceable_calls, LOOKS_AT_OWN_CODE},
    {find_long_bit_count, LOOKS_AT_OWN_CODE},
    {find_branch_misses, LOOKS_AT_OWN_CODE},
    {find_store_forwarding, LOOKS_AT_OWN_CODE},
    {find_pointer_chase, LOOKS_AT_CODE},
    {find_stride, LOOKS_AT_CODE},
    {find_crossed_rows, LOOKS_AT_OWN_CODE},
    {find_scattered_access, LOOKS_AT_OWN_CODE},
    {find_small_call, LOOKS_AT_OWN_CODE},
    {find_scalarized, LOOKS_AT_OWN_CODE},
    {find_dependency_chain, LOOKS_AT_OWN_CODE},
    {find_long_extreme_chain, LOOKS_AT_OWN_CODE},
    {find_bounds_check, LOOKS_AT_OWN_CODE},
    {find_many_checks, LOOKS_AT_OWN_CODE},
    {find_aliasing, LOOKS_AT_OWN_CODE},
    {find_spills, LOOKS_AT_OWN_CODE},
    {find_not_vectorized, LOOKS_AT_OWN_CODE},
    {find_other_library_call, LOOKS_AT_CALLS},
};

static bool is_worth_looking_into(const Run *run, const HotSpot *spot) {
    return spot->time.samples >= SAMPLES_LEAST &&
           time_percent(run, spot->time) >= looked_into_percent;
}

/* The instructions tell of a spot only if their loop has most of its time. */
static bool has_telling_code(Study *study, const HotSpot *spot) {
    const ProfileIndex *index = run_profile(study->run);
    if (spot->routine == NO_ID || spot->kind == SPOT_FOREIGN ||
        !is_worth_looking_into(study->run, spot))
        return false;
    const Routine *routine = &index->routines.items[spot->routine];
    if (spot->kind == SPOT_CALL && (index->timing.functions.items[routine->function].is_system ||
                                    2 * spot->in_loop.weight < spot->time.weight))
        return false;
    return routine->instructions && spot->in_loop.samples >= SAMPLES_LEAST;
}

static bool can_act_on(const Scene *scene, const Claim *claim, Needs needs) {
    return needs != LOOKS_AT_OWN_CODE || !claim->step || scene_frame(scene, claim->step).is_own;
}

/* A short loop around a call spends its own time on that call too: on the arguments, on the values
 * that it saves, and on the return. Returns the call's spot, or NULL. */
static const HotSpot *find_surrounded_call(const Scene *scene) {
    enum { STEPS_FOR_EACH_CALL = 16, CALL_ONE_IN = 4 };
    if (scene->spot->kind != SPOT_LOOP || !scene->steps.count ||
        scene->steps.count > STEPS_FOR_EACH_CALL * loop_shape(scene).calls)
        return NULL;
    ARRAY_EACH(other, hot_spots(scene->study)->list) {
        const Site *site = &scene->index->sites.items[other->site];
        if (other->time.weight * CALL_ONE_IN < scene->spot->time.weight)
            break;
        if (other->kind == SPOT_CALL && site->routine == scene->routine &&
            site_loop(scene->index, site) == scene->loop)
            return other;
    }
    return NULL;
}

static Scene open_scene(Study *study, const HotSpot *spot) {
    Scene scene = scene_open(study, spot);
    if (has_telling_code(study, spot))
        scene_read_code(&scene, spot->routine, spot->loop);
    return scene;
}

static Diagnosis try_causes(const Scene *scene) {
    const HotSpot *spot = scene->spot;
    const Site *site = &scene->index->sites.items[spot->site];
    Diagnosis diagnosis = {.function = spot->function,
                           .frame = spot->frame,
                           .routine = site->routine,
                           .instruction = site->instruction};
    for (size_t i = 0; i < COUNT_OF(causes) && !diagnosis.cause; i++) {
        Claim claim = {.share = 1};
        bool can_look = causes[i].needs == LOOKS_AT_CALLS || scene->steps.count;
        if (can_look && causes[i].find(scene, &claim) && can_act_on(scene, &claim, causes[i].needs))
            claim_word(scene, &claim, &diagnosis);
        ARRAY_FREE(claim.values);
    }
    return diagnosis;
}

static const Diagnosis *diagnose(Study *study, const HotSpot *spot) {
    Diagnosis *diagnosis = ARENA_NEW(&study->arena, Diagnosis, 1);
    Scene scene = open_scene(study, spot);
    *diagnosis = try_causes(&scene);
    const HotSpot *call = diagnosis->cause ? NULL : find_surrounded_call(&scene);
    scene_close(&scene);
    if (call) {
        scene = open_scene(study, call);
        *diagnosis = try_causes(&scene);
        diagnosis->blamed = spot->time;
        diagnosis->is_aftermath = true;
        scene_close(&scene);
    }
    return diagnosis;
}

const Diagnosis *spot_diagnosis(Study *study, const HotSpot *spot) {
    const HotSpots *spots = hot_spots(study);
    HotSpotCache *cache = hot_spot_cache(study);
    if (!cache->diagnoses)
        cache->diagnoses = ARENA_NEW(&study->arena, const Diagnosis *, spots->list.count);
    const Diagnosis **known = &cache->diagnoses[spot - spots->list.items];
    if (!*known)
        *known = diagnose(study, spot);
    return *known;
}

const Diagnosis *diagnosis_at(Study *study, uint32_t routine, uint32_t instruction) {
    ARRAY_EACH(spot, hot_spots(study)->list) {
        if (time_percent(study->run, spot->time) < TIME_WORTH_PERCENT)
            break;
        const Diagnosis *diagnosis = spot_diagnosis(study, spot);
        if (diagnosis->cause && diagnosis->routine == routine &&
            diagnosis->instruction == instruction)
            return diagnosis;
    }
    return NULL;
}

Text diagnosis_rule(const Diagnosis *diagnosis) {
    return diagnosis->cause ? wording_rule(diagnosis->cause) : (Text){0};
}

bool diagnosis_is_problem(const Run *run, const Diagnosis *diagnosis) {
    return diagnosis->remedy.length && diagnosis->blamed.samples >= SAMPLES_LEAST &&
           time_percent(run, diagnosis->blamed) >= PROBLEM_PERCENT_LEAST;
}

Link diagnosis_link(Study *study, const Diagnosis *diagnosis, Arena *arena) {
    Link link = assembly_link(study, diagnosis->routine, diagnosis->instruction, arena);
    if (!link.view)
        link = code_source_link(study, diagnosis->function, diagnosis->frame.place, arena);
    return link.view
               ? link
               : timed_function_link(
                     study, &run_timing(study->run)->functions.items[diagnosis->function], arena);
}
