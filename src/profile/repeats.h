/* Recordings that repeat one experiment, as --runs makes them. */
#ifndef OPTSCOPE_PROFILE_REPEATS_H
#define OPTSCOPE_PROFILE_REPEATS_H

#include "core/view.h"
#include "profile/index.h"

/* How many recordings the run has if they are repeats, and otherwise 0. */
size_t profile_repeats(const Run *run);
/* The same, as a view's `count_repeats`. */
size_t profile_count_repeats(const Scope *scope);

/* `repeat` is a scope's: from 1, or 0 for all the recordings together. */
static inline bool stack_is_in(const Stack *stack, size_t repeat) {
    return !repeat || stack->recording + 1 == repeat;
}

static inline Time repeat_total(const Run *run, size_t repeat) {
    return repeat ? run_profile(run)->recordings.items[repeat - 1].total
                  : run_profile(run)->timing.total;
}

static inline double repeat_percent(const Run *run, size_t repeat, Time time) {
    double whole = repeat_total(run, repeat).weight;
    return whole > 0 ? time.weight * 100 / whole : 0;
}

#endif
