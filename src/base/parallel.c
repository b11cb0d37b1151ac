#include "base/parallel.h"

#include <pthread.h>
#include <stdbool.h>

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
