/* For a loop or a function that takes time: the one thing that the compiler could not do there, or
 * that it did well. There must be a profile. */
#ifndef OPTSCOPE_HOTSPOTS_OBSTACLES_H
#define OPTSCOPE_HOTSPOTS_OBSTACLES_H

#include "remarks/analysis/times.h"

typedef struct {
    Tone tone;
    RemarkId remark; /* that says it, or NO_ID */
    Text words;      /* a clause, such as "not vectorized: ..." */
    Text advice;
} Obstacle;

/* Of one of the loops that the vectorizer judged. */
Obstacle obstacle_of_loop(Arena *arena, Study *study, uint32_t loop);
/* From the remark on a call of the function that was not inlined. */
Obstacle obstacle_of_call(Arena *arena, Study *study, uint32_t function, RemarkId call);
/* Of one of those that spill. */
Obstacle obstacle_of_spills(Arena *arena, Study *study, uint32_t loop);

/* Whether so many of its function's instructions move the loop's values to and from the stack that
 * it may matter. The loop may be NO_ID. */
bool loop_spills_much(Study *study, uint32_t loop);

/* By the Timing's function: if it is small, the remark on its hottest call that was not inlined;
 * otherwise NO_ID. The caller frees the result. */
RemarkId *obstacles_find_calls(Study *study);

#endif
