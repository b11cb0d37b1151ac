/* Lets long work ask whether it is still wanted. A NULL Cancel never cancels. */
#ifndef OPTSCOPE_BASE_CANCEL_H
#define OPTSCOPE_BASE_CANCEL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool (*requested)(void *context);
    void *context;
} Cancel;

static inline bool cancel_requested(const Cancel *cancel) {
    return cancel && cancel->requested(cancel->context);
}

/* For a loop over rows: asks once in 256 steps. */
static inline bool cancel_at_step(const Cancel *cancel, size_t step) {
    return step % 256 == 255 && cancel_requested(cancel);
}

/* Remembers a request, so that the caller of some work can tell whether that stopped early.
 * Set `source`, and give the work the result of cancel_latch. */
typedef struct {
    const Cancel *source;
    bool tripped;
} CancelLatch;

static inline bool cancel_latch_poll(void *context) {
    CancelLatch *latch = context;
    latch->tripped = latch->tripped || cancel_requested(latch->source);
    return latch->tripped;
}

static inline Cancel cancel_latch(CancelLatch *latch) {
    return (Cancel){cancel_latch_poll, latch};
}

#endif
