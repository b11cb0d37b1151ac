#include "base/parallel.h"

typedef struct {
    void (*work)(void *context);
    void *context;
} Job;

static void *run_job(void *context) {
    const Job *job = context;
    job->work(job->context);
    return NULL;
}

void parallel_both(void (*work)(void *context), void *first, void *second) {
    Job job = {work, second};
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run_job, &job) == 0;
    work(first);
    if (started)
        pthread_join(thread, NULL);
    else
        work(second);
}

static bool poll_shared(void *context) {
    SharedCancel *shared = context;
    if (!shared->source)
        return false;
    pthread_mutex_lock(&shared->lock);
    bool is_requested = cancel_requested(shared->source);
    pthread_mutex_unlock(&shared->lock);
    return is_requested;
}

Cancel cancel_shared(SharedCancel *shared) {
    return (Cancel){poll_shared, shared};
}
