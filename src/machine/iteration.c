/* The path is followed three times. The first shows what an iteration does to each register, and so
 * which ones step. The other two carry that into the registers that are made from those. */
#include "machine/iteration.h"

#include "base/intern.h"
#include "machine/motion.h"

enum { PASSES = 3, SLOT_INPUT = OPERATION_INPUTS_MOST };

/* Looking for a load that feeds itself takes time with the square of the path's length. */
enum { CHASE_STEPS_MOST = 600 };

/* A register, or after those a stack slot. */
typedef struct {
    bool is_written; /* anywhere in the loop */
    uint32_t maker;  /* the step that last wrote it, or NO_ID */
    Motion at_start, now;
} Location;

typedef struct {
    const IterationPlan *plan;
    Steps steps;
    KeySet slots;
    ARRAY(Location) locations;
    bool is_last_pass; /* origins then only serve to compare addresses */
} Follower;

static uint32_t slot_of(Follower *follower, const Access *access) {
    const int64_t key[] = {access->base, access->offset};
    uint32_t id = REG_COUNT + KEYSET_ADD(&follower->slots, key);
    ARRAY_COVER(follower->locations, id);
    return id;
}

static bool is_clobbered_by_call(const Follower *follower, uint8_t reg) {
    return !register_survives_calls(follower->plan->machine, reg);
}

/* The locations that the instruction writes, other than the base that it may advance. */
static IdArray list_results(Follower *follower, const Operation *operation) {
    IdArray list = {0};
    for (size_t i = 0; i < operation->result_count; i++)
        ARRAY_PUSH(list, operation->results[i]);
    if (operation->access.is_slot && operation->access.stores)
        ARRAY_PUSH(list, slot_of(follower, &operation->access));
    for (uint32_t reg = 0; reg < REG_COUNT; reg++) {
        bool is_vector = reg >= REG_VECTOR;
        if ((operation->kind == OPERATION_CALL && is_clobbered_by_call(follower, (uint8_t)reg)) ||
            (operation->kind == OPERATION_UNKNOWN && is_vector))
            ARRAY_PUSH(list, reg);
    }
    return list;
}

static bool advances_base(const Operation *operation) {
    return operation->access.advance && operation->access.base != REG_NONE;
}

static void mark_written(Follower *follower) {
    const IterationPlan *plan = follower->plan;
    ARRAY_COVER(follower->locations, REG_COUNT - 1);
    for (size_t i = 0; i < plan->count; i++) {
        if (!plan->is_inside[i])
            continue;
        if (plan->operations[i].access.is_slot)
            slot_of(follower, &plan->operations[i].access);
        IdArray results = list_results(follower, &plan->operations[i]);
        ARRAY_EACH(id, results)
            follower->locations.items[*id].is_written = true;
        ARRAY_FREE(results);
        if (advances_base(&plan->operations[i]))
            follower->locations.items[plan->operations[i].access.base].is_written = true;
    }
}

static uint32_t maker_of(const Follower *follower, uint32_t location) {
    return location == REG_NONE ? NO_ID : follower->locations.items[location].maker;
}

static void link_step(Follower *follower, uint32_t id) {
    Step *step = &follower->steps.items[id];
    const Operation *operation = step->operation;
    for (size_t i = 0; i < OPERATION_INPUTS_MOST; i++)
        step->makers[i] =
            i < operation->input_count ? maker_of(follower, operation->inputs[i]) : NO_ID;
    bool loads_slot = operation->access.is_slot && operation->access.loads;
    step->makers[SLOT_INPUT] =
        loads_slot ? follower->locations.items[slot_of(follower, &operation->access)].maker : NO_ID;
    step->address_makers[0] =
        operation->access.is_slot ? NO_ID : maker_of(follower, operation->access.base);
    step->address_makers[1] = maker_of(follower, operation->access.index);
    IdArray results = list_results(follower, operation);
    ARRAY_EACH(location, results)
        follower->locations.items[*location].maker = id;
    ARRAY_FREE(results);
}

/* A chase passes through loads, copies and sums, but not through a test: a binary search
 * is none. */
static void push_makers(const Step *step, IdArray *pending) {
    OperationKind kind = step->operation->kind;
    if (kind != OPERATION_MOVE && kind != OPERATION_LINEAR && kind != OPERATION_SELECT &&
        kind != OPERATION_AND)
        return;
    for (size_t i = 0; i < COUNT_OF(step->makers); i++)
        if (i >= step->operation->input_count || step->operation->inputs[i] != REG_FLAGS)
            ARRAY_PUSH(*pending, step->makers[i]);
    ARRAY_PUSH(*pending, step->address_makers[0]);
    ARRAY_PUSH(*pending, step->address_makers[1]);
}

static bool feeds_own_address(const Steps *steps, uint32_t load, uint32_t *visited_by) {
    IdArray pending = {0};
    ARRAY_PUSH(pending, steps->items[load].address_makers[0]);
    ARRAY_PUSH(pending, steps->items[load].address_makers[1]);
    bool is_found = false;
    while (pending.count && !is_found) {
        uint32_t id = pending.items[--pending.count];
        if (id == NO_ID || visited_by[id] == load)
            continue;
        visited_by[id] = load;
        is_found = id == load;
        push_makers(&steps->items[id], &pending);
    }
    ARRAY_FREE(pending);
    return is_found;
}

static void link_steps(Follower *follower) {
    Steps *steps = &follower->steps;
    ARRAY_EACH(location, follower->locations)
        location->maker = NO_ID;
    for (size_t pass = 0; pass < (follower->plan->repeats ? 2 : 1); pass++)
        for (uint32_t id = 0; id < steps->count; id++)
            link_step(follower, id);
    uint32_t *visited_by = array_of_no_ids(steps->count);
    for (uint32_t id = 0; id < steps->count && steps->count <= CHASE_STEPS_MOST; id++) {
        Step *step = &steps->items[id];
        bool loads_address = step_uses_data(step) && step->operation->access.loads &&
                             step->operation->access.size >= sizeof(uint32_t);
        bool is_plain =
            step->operation->kind == OPERATION_MOVE || step->operation->kind == OPERATION_SELECT;
        step->is_chase = loads_address && is_plain && feeds_own_address(steps, id, visited_by);
    }
    free(visited_by);
}

static Motion motion_in(const Follower *follower, uint8_t reg) {
    Motion nothing = motion_of_kind(MOTION_FIXED);
    nothing.is_distance_exact = true;
    return reg == REG_NONE ? nothing : follower->locations.items[reg].now;
}

static Motion with_origin(Motion value, uint32_t origin) {
    value.origin = origin;
    value.distance = 0;
    value.is_distance_exact = true;
    return value;
}

static void read_inputs(Follower *follower, Step *step) {
    const Operation *operation = step->operation;
    for (size_t i = 0; i < operation->input_count; i++)
        step->inputs[i] = motion_in(follower, operation->inputs[i]);
    step->base = motion_in(follower, operation->access.base);
    step->index = motion_in(follower, operation->access.index);
    step->arguments[0] = motion_in(follower, machine_argument(follower->plan->machine, 0));
    step->arguments[1] = motion_in(follower, REG_VECTOR);
    motion_find_address(step);
    if (operation->access.is_slot)
        step->loaded = follower->locations.items[slot_of(follower, &operation->access)].now;
    else
        motion_find_loaded(step);
}

static void take_step(Follower *follower, uint32_t id) {
    Step *step = &follower->steps.items[id];
    const Operation *operation = step->operation;
    read_inputs(follower, step);
    IdArray results = list_results(follower, operation);
    bool writes_slot = operation->access.is_slot && operation->access.stores;
    motion_find_result(step,
                       writes_slot ? slot_of(follower, &operation->access) : operation->results[0]);
    if (follower->plan->is_in_inner_loop[step->instruction] || operation->kind == OPERATION_UNKNOWN)
        step->result = motion_of_kind(MOTION_UNKNOWN);
    if (step->result.origin == NO_ID || (follower->is_last_pass && !step->result.is_distance_exact))
        step->result = with_origin(step->result, (uint32_t)follower->locations.count + id);
    ARRAY_EACH(location, results)
        follower->locations.items[*location].now = step->result;
    ARRAY_FREE(results);
    if (advances_base(operation)) {
        Motion *base = &follower->locations.items[operation->access.base].now;
        base->distance = (int64_t)((uint64_t)base->distance + (uint64_t)operation->access.advance);
    }
}

static void follow_once(Follower *follower) {
    for (uint32_t id = 0; id < follower->locations.count; id++) {
        Location *location = &follower->locations.items[id];
        location->now = with_origin(location->at_start, id);
    }
    for (uint32_t id = 0; id < follower->steps.count; id++)
        take_step(follower, id);
}

/* For a location to which an iteration adds something other than a constant. It steps if that is
 * the same each time. */
static Motion motion_of_sum(const Follower *follower, uint32_t location) {
    Motion value = motion_of_kind(MOTION_STEPS);
    size_t count = 0;
    ARRAY_EACH(step, follower->steps) {
        const Operation *operation = step->operation;
        size_t operands = (size_t)operation->input_count + operation->access.loads;
        if (step->result.origin != location || operation->kind != OPERATION_LINEAR || operands < 2)
            continue;
        size_t other = step->inputs[0].origin == location;
        bool is_input = other < operation->input_count;
        if ((is_input ? step->inputs[other] : step->loaded).kind != MOTION_FIXED)
            return motion_of_kind(MOTION_ADVANCES);
        uint8_t reg =
            is_input && step->makers[other] == NO_ID ? operation->inputs[other] : STEP_IS_UNKNOWN;
        value.step_register = count++ && reg != value.step_register ? STEP_IS_UNKNOWN : reg;
        value.step += operation->factors[other];
    }
    return value;
}

/* What a location holds when an iteration starts, given what the one before left in it. */
static Motion motion_at_start(const Follower *follower, uint32_t id) {
    const Location *location = &follower->locations.items[id];
    if (!location->is_written)
        return motion_of_kind(MOTION_FIXED);
    if (location->now.origin != id)
        return location->now;
    if (!location->now.is_distance_exact)
        return motion_of_sum(follower, id);
    /* Unchanged on this path, it is written on another. */
    Motion value = motion_of_kind(location->now.distance ? MOTION_STEPS : MOTION_UNKNOWN);
    value.step = location->now.distance;
    return value;
}

static void find_motions(Follower *follower) {
    bool repeats = follower->plan->repeats;
    ARRAY_EACH(location, follower->locations)
        location->at_start =
            motion_of_kind(repeats && !location->is_written ? MOTION_FIXED : MOTION_UNKNOWN);
    follower->is_last_pass = !repeats;
    follow_once(follower);
    for (size_t pass = 1; repeats && pass < PASSES; pass++) {
        for (uint32_t id = 0; id < follower->locations.count; id++)
            follower->locations.items[id].at_start = motion_at_start(follower, id);
        follower->is_last_pass = pass + 1 == PASSES;
        follow_once(follower);
    }
}

Steps iteration_follow(const IterationPlan *plan) {
    Follower follower = {plan};
    ARRAY_EACH(instruction, plan->path)
        ARRAY_PUSH(follower.steps, (Step){*instruction, &plan->operations[*instruction]});
    mark_written(&follower);
    link_steps(&follower);
    find_motions(&follower);
    keyset_free(&follower.slots);
    ARRAY_FREE(follower.locations);
    return follower.steps;
}

static uint64_t offset_of(const Step *step) {
    const Access *access = &step->operation->access;
    return (uint64_t)access->offset + (uint64_t)step->base.distance +
           (uint64_t)step->index.distance * access->scale;
}

bool steps_distance(const Step *first, const Step *second, int64_t *distance) {
    bool has_registers = first->base.origin != NO_ID || first->index.origin != NO_ID;
    bool is_exact = first->base.is_distance_exact && first->index.is_distance_exact &&
                    second->base.is_distance_exact && second->index.is_distance_exact;
    bool is_alike = first->base.origin == second->base.origin &&
                    first->index.origin == second->index.origin &&
                    first->operation->access.scale == second->operation->access.scale;
    *distance = (int64_t)(offset_of(second) - offset_of(first));
    return has_registers && is_exact && is_alike;
}
