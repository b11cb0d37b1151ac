/* Tells the loops that vectorizing would plausibly help. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_PLAIN_LOOPS_H
#define OPTSCOPE_HOTSPOTS_CAUSES_PLAIN_LOOPS_H

#include "hotspots/causes/scene.h"

/* What lies on the hot path. */
typedef struct {
    size_t calls, vectors;
    size_t streams, irregular; /* accesses that go through memory in order, and those that do not */
    size_t fixed_stores;       /* to the same place in every iteration */
    size_t data_exits;         /* branches that leave the loop because of what was loaded */
    size_t data_branches;      /* those that stay in it */
    size_t index_checks;
    const Step *data_branch, *index_check; /* the first of each, or NULL */
    bool has_inner_loop;
} LoopShape;

LoopShape loop_shape(const Scene *scene);
/* A short scalar loop over arrays, in order, whose iterations need nothing from each other but a
 * sum. */
bool loop_is_plain(const Scene *scene);
/* The same, if it were not for its calls. */
bool loop_is_plain_around_calls(const Scene *scene);
/* Such as a sum or a maximum, whose order no compiler changes unless it is told that it may. */
bool loop_carries_float(const Scene *scene);
/* Whether it has far more time than the code around it. A loop that runs only a few times whenever
 * it is entered gains nothing from vectors. */
bool loop_runs_long(const Scene *scene);

#endif
