/* One iteration of a loop along its hot path: which instruction feeds which, and how each value
 * changes from one iteration to the next. A stack slot is followed as a register is. */
#ifndef OPTSCOPE_MACHINE_ITERATION_H
#define OPTSCOPE_MACHINE_ITERATION_H

#include "machine/operations.h"

/* From the most regular. A sum is of the later kind of its two parts. */
typedef enum {
    MOTION_FIXED,
    MOTION_STEPS,    /* by the same amount each time */
    MOTION_ADVANCES, /* by amounts that vary, as a position in a text does */
    MOTION_UNKNOWN,
    MOTION_COMPUTED, /* as a hash is */
    MOTION_LOADED,
    MOTION_CHASED, /* loaded from where it pointed the time before */
} MotionKind;

enum { STEP_IS_CONSTANT = REG_NONE, STEP_IS_UNKNOWN = REG_NONE - 1 };

typedef struct {
    MotionKind kind;
    int64_t step;          /* if it steps: this much, times the register's value */
    uint8_t step_register; /* or one of the two above */
    uint64_t span;         /* how far what is computed or loaded in it can range */
    bool is_reloaded;      /* it stays the same, but is read from memory each time */
    /* It is `distance` more than the value that has this number. Two addresses of one origin can be
     * compared. */
    uint32_t origin;
    int64_t distance;
    bool is_distance_exact;
} Motion;

typedef struct {
    uint32_t instruction;
    const Operation *operation;
    /* The steps that made its inputs, and its address's base and index, or NO_ID. One that is not
     * before it did so in the iteration before. The last input is the stack slot that it loads. */
    uint32_t makers[OPERATION_INPUTS_MOST + 1], address_makers[2];
    bool is_chase; /* it loads what its own address will next be made from */
    Motion inputs[OPERATION_INPUTS_MOST], loaded, result;
    Motion base, index, address;
    Motion arguments[2]; /* of a call: the first integer and the first floating-point one */
} Step;

typedef ARRAY(Step) Steps;

typedef struct {
    Machine machine;
    const Operation *operations;
    size_t count;
    const bool *is_inside, *is_in_inner_loop; /* by instruction */
    IdArray path;                             /* from hot_path_find */
    bool repeats;
} IterationPlan;

/* The caller frees the result. */
Steps iteration_follow(const IterationPlan *plan);

/* Whether two steps' addresses are a known distance apart. If so, sets how far the second lies past
 * the first. */
bool steps_distance(const Step *first, const Step *second, int64_t *distance);

/* A square root uses the divider too. */
static inline bool step_divides(const Step *step) {
    return step->operation->kind == OPERATION_DIVIDE || step->operation->kind == OPERATION_ROOT;
}

static inline bool step_uses_data(const Step *step) {
    return operation_uses_memory(step->operation) && !step->operation->access.is_slot &&
           step->operation->kind != OPERATION_PREFETCH;
}

#endif
