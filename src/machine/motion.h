/* How the result of one instruction moves, given how its inputs do. */
#ifndef OPTSCOPE_MACHINE_MOTION_H
#define OPTSCOPE_MACHINE_MOTION_H

#include "machine/iteration.h"

/* A value of which nothing more is known. It has no origin yet. */
Motion motion_of_kind(MotionKind kind);
/* These fill in the step's `address`, `loaded` and `result`, from its other motions. */
void motion_find_address(Step *step);
void motion_find_loaded(Step *step);
/* `result_origin` is what the result's register held before, if an iteration starts with it. */
void motion_find_result(Step *step, uint32_t result_origin);

#endif
