/* Instructions that are slow in themselves. */
#include "hotspots/causes/plain_loops.h"
#include "hotspots/causes/values.h"

/* A division or a locked instruction is one of many in its loop, so a quarter of the samples is a
 * lot. */
static const double wait_least = 0.25;

static bool is_atomic(const Scene *scene, const Step *step) {
    (void)scene;
    return step->operation->is_atomic;
}

static bool counts_references(const Scene *scene, const Step *step) {
    static const char *const owners[] = {"shared_ptr", "_Sp_counted", "__shared_count", "Arc"};
    const Routine *routine = scene->code->routine;
    const Stretch *stretch = routine_stretch(routine, step->instruction);
    for (uint32_t call = stretch ? stretch->call : NO_ID;; call = routine->calls[call].caller) {
        Text name = study_readable(scene->study, call == NO_ID ? routine->symbols[0]
                                                               : routine->calls[call].callee);
        for (size_t i = 0; i < COUNT_OF(owners); i++)
            if (text_contains(name, owners[i]))
                return true;
        if (call == NO_ID)
            return false;
    }
}

bool find_atomic(const Scene *scene, Claim *claim) {
    if (!claim_wait(claim, "atomic", scene_suspects(scene, is_atomic), wait_least))
        return false;
    claim->remedy = counts_references(scene, claim->step) ? "remedy.borrow" : "remedy.local-count";
    return true;
}

static bool divides(const Scene *scene, const Step *step) {
    (void)scene;
    return step_divides(step);
}

static size_t divisor_position(const Step *step) {
    return step->operation->input_count - 1U;
}

static bool has_fixed_divisor(const Step *step) {
    return (step->operation->access.loads ? step->loaded : step->inputs[divisor_position(step)])
               .kind == MOTION_FIXED;
}

/* Multiplying by a constant's inverse takes about as long as a recent processor's division. It
 * gains where several can overlap, and not where each remainder needs the one before. */
static const char *fixed_divisor_remedy(const Scene *scene, const Step *step) {
    Text statement = scene_statement(scene, step);
    bool reduces_sum = text_contains(statement, ") %") || text_contains(statement, ")%");
    bool only_adds = !text_contains(statement, "*");
    bool adds_one = text_contains(statement, "+ 1) %") || text_contains(statement, "+1)%");
    if (adds_one && only_adds)
        return "remedy.wrap";
    if (!reduces_sum || !scene_carries(scene, step))
        return "remedy.constant-divisor";
    return only_adds && text_contains(statement, "+") ? "remedy.subtract-once"
                                                      : "remedy.power-of-two";
}

static bool divides_by_literal(Text statement) {
    size_t sign = MIN(text_find(statement, "%"), text_find(statement, "/"));
    Text divisor = text_from(statement, MIN(sign, statement.length));
    if (!text_take(&divisor, "%") && !text_take(&divisor, "/"))
        return false;
    text_take(&divisor, "=");
    divisor = text_trim(divisor);
    return divisor.length && char_is_digit(divisor.data[0]);
}

static const char *integer_remedy(const Scene *scene, Claim *claim) {
    const Step *step = claim->step;
    /* A compiler divides by a constant only to save space. */
    if (divides_by_literal(scene_statement(scene, step)) && scene->build.level == LEVEL_LOW &&
        claim_flags(scene, claim, "remedy.flags", "-O2"))
        return claim->remedy;
    bool is_loaded = step->operation->access.loads;
    Seen divisors = is_loaded
                        ? seen_addresses(scene, step)
                        : seen_input(scene, step, step->operation->inputs[divisor_position(step)]);
    uint64_t divisor = seen_is_constant(&divisors) && !is_loaded ? divisors.items[0] : 0;
    if (divisor && !(divisor & (divisor - 1))) {
        claim_add(claim, value_count("divisor", divisor));
        return "remedy.mask";
    }
    bool may_be_fixed = scene->loop == NO_ID && !seen_is_telling(&divisors);
    if (!seen_is_constant(&divisors) && !has_fixed_divisor(step) && !may_be_fixed)
        return NULL;
    return fixed_divisor_remedy(scene, step);
}

static bool shares_its_divisor(const Scene *scene, const Step *step) {
    ARRAY_EACH(other, scene->steps)
        if (other != step && other->operation->kind == OPERATION_DIVIDE &&
            !other->operation->access.loads && !step->operation->access.loads &&
            other->inputs[divisor_position(other)].origin ==
                step->inputs[divisor_position(step)].origin)
            return true;
    return false;
}

static bool is_only_compared(const Scene *scene, const Step *root) {
    size_t comparisons = 0;
    ARRAY_EACH(user, scene->steps) {
        if (user == root || !scene_feeds(scene, root, user))
            continue;
        if (user->operation->kind != OPERATION_COMPARE &&
            !text_contains(user->operation->text, "cmp"))
            return false;
        comparisons++;
    }
    return comparisons > 0;
}

/* For a negative number, the C library's sqrt is called to set errno. */
static bool calls_sqrt(const Scene *scene) {
    const Routine *routine = scene->code->routine;
    for (size_t i = 0; i < routine->reference_count; i++)
        if (word_is_among(run_text(scene->study->run, routine->references[i].name), "sqrt sqrtf"))
            return true;
    return false;
}

static void choose_float_remedy(const Scene *scene, Claim *claim) {
    const Step *step = claim->step;
    bool is_root = step->operation->kind == OPERATION_ROOT;
    if (is_root && is_only_compared(scene, step))
        claim->remedy = "remedy.squares";
    else if (!is_root && (has_fixed_divisor(step) || shares_its_divisor(scene, step)))
        claim->remedy = "remedy.reciprocal";
    else if (is_root && calls_sqrt(scene) && loop_is_plain(scene))
        claim_flags(scene, claim, "remedy.flags",
                    scene->build.compiler == COMPILER_GCC ? "-O3 -fno-math-errno"
                                                          : "-fno-math-errno");
}

enum { USERS_MOST = 2 };

static bool needs_division(const Scene *scene, const Step *step, size_t depth) {
    if (divides(scene, step))
        return true;
    for (size_t i = 0; i < OPERATION_INPUTS_MOST && depth; i++) {
        const Step *maker = scene_step(scene, step->makers[i]);
        if (maker && maker < step && !step_uses_data(step) &&
            needs_division(scene, maker, depth - 1))
            return true;
    }
    return false;
}

/* As in a ring buffer, where the index may be the remainder of the iteration before. An access that
 * misses the cache is slow by itself. */
static bool is_indexed_by_division(const Scene *scene, const Step *step) {
    for (size_t i = 0; i < COUNT_OF(step->address_makers) && step_uses_data(step); i++) {
        const Step *maker = scene_step(scene, step->address_makers[i]);
        if (maker && needs_division(scene, maker, USERS_MOST) && scene_carries(scene, maker))
            return seen_in_cache(scene, step);
    }
    return false;
}

static bool waits_for_division(const Scene *scene, const Step *step) {
    return needs_division(scene, step, USERS_MOST) || is_indexed_by_division(scene, step);
}

/* In a short loop several iterations are under way at once, and the instructions that need the
 * result take many of a division's samples. */
static bool claim_users_wait(const Scene *scene, Claim *claim) {
    enum { SHORT_LOOP_STEPS = 32 };
    static const double own_wait_least = 0.1, shared_wait_least = 0.5;
    if (scene->loop == NO_ID || scene->steps.count > SHORT_LOOP_STEPS || !claim->step)
        return false;
    bool sets_the_pace =
        scene_carries(scene, claim->step) && scene_suspects(scene, is_indexed_by_division).count;
    if (claim->share < own_wait_least && !sets_the_pace)
        return false;
    claim->evidence = "seen.users-wait";
    claim->share = scene_suspects(scene, waits_for_division).wait;
    return claim->share >= shared_wait_least;
}

bool find_division(const Scene *scene, Claim *claim) {
    if (!claim_wait(claim, "division", scene_suspects(scene, divides), wait_least) &&
        !claim_users_wait(scene, claim))
        return false;
    const Operation *operation = claim->step->operation;
    if (operation->kind == OPERATION_ROOT)
        claim->cause = "division.root";
    if (!operation->input_count && operation->kind == OPERATION_DIVIDE)
        return true;
    if (operation->is_float)
        choose_float_remedy(scene, claim);
    else
        claim->remedy = integer_remedy(scene, claim);
    return true;
}
