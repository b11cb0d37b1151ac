#include "hotspots/causes/plain_loops.h"

/* The programs of tests/fixtures/causes that gain from vectorizing have up to 35, after
 * unrolling. */
enum { PLAIN_STEPS_MOST = 48 };

static bool reports_bad_index(Text name) {
    static const char *const parts[] = {
        "panic_bounds_check",   "slice_index",        "_index_len_fail",
        "runtime.panicIndex",   "runtime.panicSlice", "runtime.panicBounds",
        "__throw_out_of_range", "_assert_fail",       "_gfortran_runtime_error"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_contains(name, parts[i]))
            return true;
    return false;
}

/* The person's own check ends so. */
static bool gives_up(Text name) {
    return word_is_among(name, "__cxa_allocate_exception abort");
}

/* Follows the straight code from there to its first call. GCC moves it to a cold part, which then
 * has to be known by the inlined function that holds the branch. */
static bool leads_to(const Scene *scene, uint32_t from, bool (*is_wanted)(Text name)) {
    enum { INSTRUCTIONS_MOST = 12 };
    const Instructions *code = &scene->code->instructions;
    for (size_t count = 0; from < code->count && count < INSTRUCTIONS_MOST; count++) {
        const Instruction *instruction = &code->items[from];
        const Reference *reference = routine_reference(scene->code->routine, from);
        if (instruction->flow == FLOW_CALL || instruction->flow == FLOW_STOP)
            return reference && is_wanted(run_text(scene->study->run, reference->name));
        if (instruction->flow == FLOW_BRANCH || instruction->flow == FLOW_RETURN)
            return false;
        from = instruction->flow == FLOW_JUMP ? instructions_target(code, instruction) : from + 1;
    }
    return false;
}

static bool is_in_range_check(const Scene *scene, const Step *step) {
    const Stretch *stretch = routine_stretch(scene->code->routine, step->instruction);
    return stretch && stretch->call != NO_ID &&
           text_contains(
               run_text(scene->study->run, scene->code->routine->calls[stretch->call].callee),
               "_M_range_check");
}

static void add_branch(const Scene *scene, const Step *step, LoopShape *shape) {
    const Routine *routine = scene->code->routine;
    const Instructions *code = &scene->code->instructions;
    const uint32_t ways[] = {instructions_target(code, &code->items[step->instruction]),
                             step->instruction + 1};
    bool leaves = false, checks = is_in_range_check(scene, step), is_on_data = false;
    for (size_t i = 0; i < step->operation->input_count; i++)
        is_on_data |= step->inputs[i].kind >= MOTION_COMPUTED;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (ways[i] < code->count &&
            routine_loop_nests(routine, routine->loops[ways[i]], scene->loop))
            continue;
        leaves = true;
        checks |= leads_to(scene, ways[i], reports_bad_index) ||
                  (!is_on_data && leads_to(scene, ways[i], gives_up));
    }
    if (checks && !shape->index_checks++)
        shape->index_check = step;
    if (checks || !is_on_data)
        return;
    shape->data_exits += leaves;
    shape->data_branches += !leaves;
    if (!shape->data_branch)
        shape->data_branch = step;
}

static bool goes_in_order(const Step *step) {
    enum { UNROLLED_MOST = 8 };
    int64_t most = (int64_t)step->operation->access.size * UNROLLED_MOST;
    return step->address.kind == MOTION_STEPS && step->address.step_register == STEP_IS_CONSTANT &&
           step->address.step <= most && step->address.step >= -most;
}

LoopShape loop_shape(const Scene *scene) {
    LoopShape shape = {0};
    ARRAY_EACH(step, scene->steps) {
        shape.calls += step->operation->kind == OPERATION_CALL;
        shape.vectors += step->operation->is_vector || step->operation->kind == OPERATION_UNKNOWN;
        if (step_uses_data(step) && goes_in_order(step))
            shape.streams++;
        else if (step_uses_data(step) && step->address.kind != MOTION_FIXED)
            shape.irregular++;
        else if (step_uses_data(step))
            shape.fixed_stores += step->operation->access.stores;
        if (scene->loop != NO_ID &&
            scene->code->instructions.items[step->instruction].flow == FLOW_BRANCH)
            add_branch(scene, step, &shape);
    }
    for (size_t loop = 0; loop < scene->code->routine->loop_count; loop++)
        shape.has_inner_loop |= scene->code->routine->loop_parents[loop] == scene->loop;
    return shape;
}

/* Lanes can each keep a sum, a mask or a maximum, but not a hash. */
static bool scrambles(const Step *step) {
    const Operation *operation = step->operation;
    switch (operation->kind) {
    case OPERATION_MULTIPLY:
    case OPERATION_SHIFT_RIGHT:
    case OPERATION_DIVIDE:
    case OPERATION_ROOT:
    case OPERATION_FLOAT_MULTIPLY: return true;
    case OPERATION_LINEAR:
        return operation->factors[0] > 1 ||
               (operation->input_count == 2 && operation->inputs[0] == operation->inputs[1]);
    default: return text_starts(operation->text, "ro");
    }
}

static bool stores_element(const Step *step) {
    return step_uses_data(step) && step->operation->access.stores && goes_in_order(step);
}

/* As a prefix sum does. The lanes of a vector would each need the one before. */
static bool stores_running_value(const Scene *scene, const Step *store) {
    for (size_t i = 0; i < store->operation->input_count; i++) {
        const Step *maker = scene_step(scene, store->makers[i]);
        if (maker && maker->result.kind > MOTION_STEPS && scene_carries(scene, maker))
            return true;
    }
    return false;
}

/* As in a[i] = a[i - 1] + 1: the next iterations load what this one stores. */
static bool is_loaded_soon(const Scene *scene, const Step *store) {
    enum { VECTOR_BYTES = 16 };
    ARRAY_EACH(load, scene->steps) {
        int64_t distance = 0;
        if (!step_uses_data(load) || !load->operation->access.loads ||
            !steps_distance(load, store, &distance))
            continue;
        int64_t ahead = store->address.step > 0 ? distance : -distance;
        int64_t step = store->address.step > 0 ? store->address.step : -store->address.step;
        if (ahead >= step && ahead < VECTOR_BYTES)
            return true;
    }
    return false;
}

bool loop_is_plain_around_calls(const Scene *scene) {
    if (scene->loop == NO_ID || scene->steps.count > PLAIN_STEPS_MOST)
        return false;
    LoopShape shape = loop_shape(scene);
    if (shape.vectors || shape.irregular || !shape.streams || shape.has_inner_loop)
        return false;
    ARRAY_EACH(step, scene->steps) {
        if (scrambles(step) && scene_carries(scene, step))
            return false;
        if (stores_element(step) &&
            (stores_running_value(scene, step) || is_loaded_soon(scene, step)))
            return false;
    }
    return true;
}

bool loop_carries_float(const Scene *scene) {
    ARRAY_EACH(step, scene->steps)
        if (step->operation->is_float && scene_carries(scene, step))
            return true;
    return false;
}

bool loop_is_plain(const Scene *scene) {
    return loop_is_plain_around_calls(scene) && !loop_shape(scene).calls;
}

bool loop_runs_long(const Scene *scene) {
    enum { TIMES_AS_MUCH = 4 };
    const Routine *routine = scene->code->routine;
    Time around = {0};
    for (size_t i = 0; i < routine->instructions; i++)
        if (routine->loops[i] == routine->loop_parents[scene->loop])
            time_add(&around, scene->code->samples[i].time);
    return scene->time.weight >= TIMES_AS_MUCH * around.weight;
}
