/* Instructions that are slow in themselves, or that have to wait for one another. */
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
    return step->operation->kind == OPERATION_DIVIDE || step->operation->kind == OPERATION_ROOT;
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

static const char *integer_remedy(const Scene *scene, Claim *claim) {
    const Step *step = claim->step;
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

static bool waits_for_division(const Scene *scene, const Step *step) {
    enum { USERS_MOST = 2 };
    return needs_division(scene, step, USERS_MOST);
}

/* In a short loop several iterations are under way at once, and the instructions that need the
 * result take many of a division's samples. */
static Suspects find_divisions(const Scene *scene) {
    enum { SHORT_LOOP_STEPS = 24 };
    static const double own_wait_least = 0.1, shared_wait_least = 0.5;
    Suspects found = scene_suspects(scene, divides);
    if (scene->loop == NO_ID || scene->steps.count > SHORT_LOOP_STEPS ||
        found.wait < own_wait_least || found.wait >= wait_least)
        return found;
    double shared = scene_suspects(scene, waits_for_division).wait;
    if (shared >= shared_wait_least)
        found.wait = shared;
    return found;
}

bool find_division(const Scene *scene, Claim *claim) {
    if (!claim_wait(claim, "division", find_divisions(scene), wait_least))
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

static bool is_in_bit_count(const Scene *scene, const Step *step) {
    OwnFrame frame = scene_frame(scene, step);
    Text library = study_readable(scene->study, frame.library),
         statement = scene_statement(scene, step);
    return text_contains(library, "count_ones") || text_contains(library, "popcount") ||
           (text_contains(library, "bitset") && text_contains(library, "count")) ||
           text_contains(statement, "__builtin_popcount") || text_contains(statement, "count_ones");
}

static bool counts_bits_at_once(const Scene *scene, const Step *step) {
    (void)scene;
    return step->operation->kind == OPERATION_COUNT_BITS || step->operation->kind == OPERATION_CALL;
}

/* Without POPCNT, clang and rustc count bits with a dozen shifts and masks. */
bool find_long_bit_count(const Scene *scene, Claim *claim) {
    enum { SEQUENCE_LEAST = 8, STEPS_MOST = 400 };
    static const double sequence_wait_least = 0.4;
    if (scene->code->routine->machine != MACHINE_X86_64 || scene->steps.count > STEPS_MOST ||
        scene_suspects(scene, counts_bits_at_once).count)
        return false;
    Suspects sequence = scene_suspects(scene, is_in_bit_count);
    if (sequence.count < SEQUENCE_LEAST ||
        !claim_wait(claim, "instruction-set.sequence", sequence, sequence_wait_least))
        return false;
    claim_add(claim, value_count("count", sequence.count));
    return claim_flags(scene, claim, "remedy.newer-cpu",
                       scene->build.language == LANGUAGE_RUST ? "-C target-cpu=native"
                                                              : "-march=native");
}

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

static bool adds_to(const Scene *scene, const Step *total, const Step *step) {
    const Operation *operation = step->operation;
    if (operation->kind != OPERATION_FLOAT_FUSED)
        return operation->kind == OPERATION_FLOAT_ADD || operation->kind == OPERATION_FLOAT_EXTREME;
    for (size_t i = 0; i < operation->input_count; i++)
        if (scene_step(scene, step->makers[i]) == total &&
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
    claim->remedy = "remedy.several-sums";
    if (!has_flags || shape.irregular || shape.data_branch || is_extreme ||
        build_has_flag(build, TEXT("-fassociative-math")))
        return;
    claim_flags(scene, claim, "remedy.reorder",
                build->compiler == COMPILER_GCC
                    ? "-O3 -fassociative-math -fno-signed-zeros -fno-trapping-math"
                    : "-fassociative-math -fno-signed-zeros -fno-trapping-math");
}

/* An addition takes about three cycles, in which a processor could do a dozen other instructions.
 */
bool find_dependency_chain(const Scene *scene, Claim *claim) {
    enum { STEPS_FOR_EACH_ADDITION = 12, STEPS_MOST = 200, CHAINS_MOST = 2 };
    static const double chain_wait_least = 0.3;
    if (scene->loop == NO_ID || scene->steps.count > STEPS_MOST ||
        !claim_wait(claim, "dependency-chain", scene_suspects(scene, is_in_reduction),
                    chain_wait_least))
        return false;
    size_t length = reduction_length(scene, claim->step),
           chains = scene_suspects(scene, is_in_reduction).count / length;
    LoopShape shape = loop_shape(scene);
    if (length * STEPS_FOR_EACH_ADDITION < scene->steps.count || chains > CHAINS_MOST ||
        shape.calls || shape.has_inner_loop || !loop_runs_long(scene))
        return false;
    choose_reduction_remedy(scene, claim);
    return true;
}
