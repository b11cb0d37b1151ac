/* Finds the processor time that a recording has no samples of.
 *
 * Most systems let only root sample the kernel, and perf then drops each tick of the clock that
 * falls there. If it also recorded when each thread ran, with --switch-events, the ticks that are
 * missing can be counted. Nothing tells which line caused them. Zero an Unsampled; end with
 * unsampled_free. */
#ifndef OPTSCOPE_PROFILE_READ_UNSAMPLED_H
#define OPTSCOPE_PROFILE_READ_UNSAMPLED_H

#include "base/intern.h"
#include "base/sampling.h"

typedef struct {
    KeySet threads;
    ARRAY(uint64_t) since; /* by those: when it began to run, or 0 if it does not */
    uint64_t nanoseconds;
} Unsampled;

/* These must come in the order of their times. */
void unsampled_note_start(Unsampled *unsampled, uint32_t thread, uint64_t time);
void unsampled_note_stop(Unsampled *unsampled, uint32_t thread, uint64_t time);
/* How many more samples like these the threads' time would have given; 0 if it is only a few. */
uint64_t unsampled_count(const Unsampled *unsampled, Time sampled);
void unsampled_free(Unsampled *unsampled);

#endif
