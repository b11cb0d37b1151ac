/* Sums and maxima of floating-point numbers, in which each step waits for the one before. */
#include "hotspots/causes/plain_loops.h"
#include "hotspots/causes/values.h"

#include <assert.h>

/* The only step that uses its result, or NULL. */
static const Step *only_user(const Scene *scene, const Step *maker) {
    const Step *found = NULL;
    ARRAY_EACH(user, scene->steps) {
        if (!scene_feeds(scene, maker, user))
            continue;
        if (found)
            return NULL;
        found = user;
    }
    return found;
}

static bool adds_to(const Scene *scene, const Step *maker, const Step *user) {
    const Operation *operation = user->operation;
    if (operation->kind != OPERATION_FLOAT_FUSED)
        return operation->kind == OPERATION_FLOAT_ADD || operation->kind == OPERATION_FLOAT_EXTREME;
    for (size_t i = 0; i < operation->input_count; i++)
        if (scene_step(scene, user->makers[i]) == maker &&
            operation->inputs[i] != operation->addend)
            return false;
    return true;
}

/* How many additions a value passes through until it is back at the step, or 0 if it is used in any
 * other way. The order of those can then change, and only rounding with it. */
static size_t reduction_length(const Scene *scene, const Step *start) {
    size_t length = 0;
    const Step *step = start;
    for (size_t i = 0; i < scene->steps.count; i++) {
        const Step *user = only_user(scene, step);
        bool is_copy = user && user->operation->kind == OPERATION_MOVE && !step_uses_data(user);
        if (!user || (!is_copy && !adds_to(scene, step, user)))
            return 0;
        length += !is_copy;
        step = user;
        if (step == start)
            return length;
    }
    return 0;
}

static bool is_in_reduction(const Scene *scene, const Step *step) {
    const Operation *operation = step->operation;
    return operation->is_float && !operation->is_vector && operation->kind != OPERATION_MOVE &&
           reduction_length(scene, step);
}

static void choose_reduction_remedy(const Scene *scene, Claim *claim) {
    const Build *build = &scene->build;
    bool is_extreme = claim->step->operation->kind == OPERATION_FLOAT_EXTREME;
    bool has_flags = build->compiler == COMPILER_GCC || build->compiler == COMPILER_CLANG;
    LoopShape shape = loop_shape(scene);
    claim->remedy = is_extreme ? "remedy.several-extremes" : "remedy.several-sums";
    if (!has_flags || shape.irregular || shape.data_branch || is_extreme ||
        build_has_flag(build, TEXT("-fassociative-math")))
        return;
    claim_flags(scene, claim, "remedy.reorder",
                build->compiler == COMPILER_GCC
                    ? "-O3 -fassociative-math -fno-signed-zeros -fno-trapping-math"
                    : "-fassociative-math -fno-signed-zeros -fno-trapping-math");
}

static bool carries_extreme(const Scene *scene, const Step *step) {
    return step->operation->kind == OPERATION_FLOAT_EXTREME && !step->operation->is_vector &&
           scene_carries(scene, step);
}

static bool carries_value(const Scene *scene, const Step *step) {
    return step->result.kind > MOTION_STEPS && scene_carries(scene, step);
}

static bool stores(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.stores;
}

/* Go's max and Rust's f32::max take several instructions, to get NaN and -0 right. */
bool find_long_extreme_chain(const Scene *scene, Claim *claim) {
    enum { STEPS_MOST = 40, EXTREMES_IN_ONE_MAX = 2 };
    static const double chain_wait_least = 0.5;
    if (scene->loop == NO_ID || scene->steps.count > STEPS_MOST || loop_shape(scene).calls ||
        loop_shape(scene).has_inner_loop || scene_suspects(scene, stores).count)
        return false;
    Suspects extremes = scene_suspects(scene, carries_extreme);
    bool is_one_chain = extremes.count <= EXTREMES_IN_ONE_MAX;
    extremes.wait = scene_suspects(scene, carries_value).wait;
    claim->remedy = "remedy.several-extremes";
    return is_one_chain && claim_wait(claim, "dependency-chain", extremes, chain_wait_least) &&
           loop_runs_long(scene);
}

static bool may_stall(const Scene *scene, const Step *step) {
    if (step_divides(step) || step->operation->kind == OPERATION_UNKNOWN)
        return true;
    return step_uses_data(step) && !seen_in_cache(scene, step);
}

/* A processor retires a very short loop's instructions together, so the samples may follow any of
 * them. If nothing else can stall it, the chain sets its pace. */
static bool claim_tight_chain(const Scene *scene, Claim *claim) {
    enum { STEPS_FOR_EACH_ADDITION = 6 };
    static const double share_least = 0.8;
    if (!claim->step || loop_shape(scene).data_branch ||
        scene->steps.count > STEPS_FOR_EACH_ADDITION * reduction_length(scene, claim->step))
        return false;
    claim->evidence = "seen.chain";
    claim->share = 1 - scene_suspects(scene, may_stall).wait;
    claim_add(claim, value_count("count", scene->steps.count));
    return claim->share >= share_least;
}

/* An addition takes about three cycles, in which a processor could do a dozen other
 * instructions. */
bool find_dependency_chain(const Scene *scene, Claim *claim) {
    enum { STEPS_FOR_EACH_ADDITION = 12, STEPS_MOST = 200, CHAINS_MOST = 2 };
    static const double chain_wait_least = 0.3;
    if (scene->loop == NO_ID || scene->steps.count > STEPS_MOST)
        return false;
    Suspects additions = scene_suspects(scene, is_in_reduction);
    if (!claim_wait(claim, "dependency-chain", additions, chain_wait_least) &&
        !claim_tight_chain(scene, claim))
        return false;
    size_t length = reduction_length(scene, claim->step);
    assert(length > 0); /* it passed is_in_reduction */
    size_t chains = additions.count / length;
    LoopShape shape = loop_shape(scene);
    if (length * STEPS_FOR_EACH_ADDITION < scene->steps.count || chains > CHAINS_MOST ||
        shape.calls || shape.has_inner_loop || !loop_runs_long(scene))
        return false;
    choose_reduction_remedy(scene, claim);
    return true;
}
