/* Loops that do one element at a time, where a vector would do many. */
#include "hotspots/causes/plain_loops.h"
#include "hotspots/compiler_words.h"
#include "remarks/analysis/advice.h"

static bool is_lane(const Scene *scene, const Step *step) {
    (void)scene;
    return step->operation->kind == OPERATION_LANE;
}

static bool stores_scalar(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.stores &&
           step->operation->access.size < 16;
}

/* Off the hot path too, since each lane's store has a branch around it. */
static size_t count_in_loop(const Scene *scene, bool (*test)(const Operation *operation)) {
    size_t count = 0;
    for (size_t i = 0; i < scene->code->instructions.count; i++)
        count += scene->code->routine->loops[i] == scene->loop && test(&scene->code->operations[i]);
    return count;
}

static bool is_narrow_store(const Operation *operation) {
    return operation->access.stores && !operation->access.is_slot &&
           operation->access.size <= sizeof(uint64_t);
}

static bool is_vector_comparison(const Operation *operation) {
    Text rest = operation->text;
    return operation->is_vector && text_contains(text_take_field(&rest, " "), "cm");
}

static bool loads_one_lane(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.loads &&
           step->operation->access.size <= sizeof(uint64_t) &&
           step->address.kind >= MOTION_COMPUTED;
}

bool find_scalarized(const Scene *scene, Claim *claim) {
    enum { LANES_LEAST = 4 };
    LoopShape shape = loop_shape(scene);
    if (scene->loop == NO_ID || !shape.vectors || shape.calls || shape.has_inner_loop)
        return false;
    size_t stores = count_in_loop(scene, is_narrow_store);
    Suspects gathered = scene_suspects(scene, loads_one_lane);
    if (shape.data_branches >= LANES_LEAST && stores >= LANES_LEAST &&
        count_in_loop(scene, is_vector_comparison)) {
        const Step *store = scene_suspects(scene, stores_scalar).worst;
        *claim = (Claim){"scalarized", "seen.lanes", "remedy.store-always",
                         .step = store ? store : shape.data_branch, .share = 1};
        claim_add(claim, value_count("count", stores));
        return true;
    }
    if (gathered.count < LANES_LEAST || scene_suspects(scene, is_lane).count < LANES_LEAST)
        return false;
    *claim = (Claim){"scalarized.gather", "seen.lanes", .step = gathered.worst, .share = 1};
    claim_add(claim, value_count("count", gathered.count));
    return true;
}

static void claim_checks(const Scene *scene, Claim *claim, const char *cause, LoopShape shape) {
    *claim = (Claim){cause, "seen.checks", .step = shape.index_check, .share = 1};
    Text call = claim_helpers_call(scene, claim);
    if (claim->frame.is_own)
        claim_add(claim, value_code(scene->study, "checked", call));
    else
        claim_add(claim, value_access(scene, "checked", claim->step));
    claim_add(claim, value_count("checks", shape.index_checks));
    claim_add(claim, value_count("count", scene->steps.count));
}

/* LLVM may vectorize a loop in spite of its checks, and leave its last iterations to a copy. */
static bool has_vectorized_twin(const Scene *scene) {
    const Routine *routine = scene->code->routine;
    for (uint32_t i = 0; i < routine->instructions; i++) {
        uint32_t loop = routine->loops[i];
        if (loop == NO_ID || !scene->code->operations[i].is_vector ||
            routine->loop_parents[loop] != routine->loop_parents[scene->loop])
            continue;
        ARRAY_EACH(step, scene->steps)
            if (scene_shares_source(scene, i, step->instruction))
                return true;
    }
    return false;
}

/* Go has no vectorizer that a check could stop. */
bool find_bounds_check(const Scene *scene, Claim *claim) {
    LoopShape shape = loop_shape(scene);
    if (!shape.index_check || shape.data_exits || !loop_is_plain(scene) ||
        scene->build.language == LANGUAGE_GO)
        return false;
    claim_checks(scene, claim, has_vectorized_twin(scene) ? "bounds-check.rest" : "bounds-check",
                 shape);
    if (scene->build.language == LANGUAGE_RUST)
        claim->remedy = "remedy.slices";
    else if (scene->build.language == LANGUAGE_CXX)
        claim->remedy = "remedy.unchecked";
    return true;
}

/* Where no vector is at stake, a check costs only its own two or three instructions. Removing a
 * single one gained a tenth, so there is a remedy only for several. */
bool find_many_checks(const Scene *scene, Claim *claim) {
    enum { STEPS_FOR_EACH_CHECK = 8, REMEDIED_CHECKS_LEAST = 3 };
    LoopShape shape = loop_shape(scene);
    if (scene->loop == NO_ID || shape.index_checks * STEPS_FOR_EACH_CHECK < scene->steps.count ||
        shape.calls || shape.data_exits || shape.has_inner_loop)
        return false;
    claim_checks(scene, claim, "bounds-check.each", shape);
    if (scene->build.language == LANGUAGE_GO && shape.index_checks >= REMEDIED_CHECKS_LEAST)
        claim->remedy = "remedy.slices-go";
    return true;
}

static bool loads_element(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.loads &&
           !step->operation->access.stores && step->address.kind == MOTION_STEPS;
}

static void name_obstacle(const Scene *scene, Claim *claim, const LoopShape *shape, Text verdict) {
    const Step *store = scene_suspects(scene, stores_scalar).worst,
               *load = scene_suspects(scene, loads_element).worst;
    bool is_about_memory = text_contains(verdict, "alias") || text_contains(verdict, "depend") ||
                           text_contains(verdict, "memory");
    if (shape->data_branch) {
        claim->step = shape->data_branch;
        claim_add(claim,
                  value_code(scene->study, "branch", scene_statement(scene, shape->data_branch)));
    } else if (is_about_memory && store && load) {
        claim->step = store;
        claim_add(claim, value_access(scene, "store", store));
        claim_add(claim, value_access(scene, "load", load));
    }
}

/* Without remarks, only this much can be told: below -O3, GCC leaves most loops scalar. */
static bool lacks_only_the_level(const Scene *scene, const LoopShape *shape) {
    bool is_low = scene->build.level == LEVEL_LOW || scene->build.level == LEVEL_USUAL;
    bool has_obstacle = shape->data_branch || shape->fixed_stores || loop_carries_float(scene);
    return scene->build.compiler == COMPILER_GCC && is_low && !has_obstacle;
}

bool find_not_vectorized(const Scene *scene, Claim *claim) {
    if (scene->spot->kind != SPOT_LOOP || !loop_is_plain(scene) || !loop_runs_long(scene))
        return false;
    LoopShape shape = loop_shape(scene);
    uint32_t judged = judged_loop_of_spot(scene->study, scene->spot);
    *claim =
        (Claim){"not-vectorized.hot", "seen.scalar", .step = &ARRAY_LAST(scene->steps), .share = 1};
    claim_add(claim, value_count("count", scene->steps.count));
    if (judged == NO_ID) {
        claim_add(claim, value_string("verdict", "not vectorized"));
        return lacks_only_the_level(scene, &shape) &&
               claim_flags(scene, claim, "remedy.flags", "-O3");
    }
    LoopOutcome outcome = loop_outcome(&scene->study->arena, scene->study, judged);
    claim->remark_advice = advice_for_loop(scene->study, outcome.verdict);
    claim_add(claim, value_text("verdict", outcome.words));
    name_obstacle(scene, claim, &shape, outcome.words);
    return !outcome.is_vectorized && claim->remark_advice.length;
}
