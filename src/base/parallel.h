/* For work that is done once for each of two runs. */
#ifndef OPTSCOPE_BASE_PARALLEL_H
#define OPTSCOPE_BASE_PARALLEL_H

#include "base/cancel.h"

#include <pthread.h>

/* Lets two threads ask one Cancel. Start it as SHARED_CANCEL(source). */
typedef struct {
    const Cancel *source;
    pthread_mutex_t lock;
} SharedCancel;

#define SHARED_CANCEL(cancel)                                                                      \
    { (cancel), PTHREAD_MUTEX_INITIALIZER }

Cancel cancel_shared(SharedCancel *shared);

/* Calls `work` on both, at the same time if a thread can be had, and waits for both.
 * The two must share nothing that either changes. */
void parallel_both(void (*work)(void *context), void *first, void *second);

#endif
