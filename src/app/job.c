#include "app/job.h"

#include "base/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

struct Job {
    JobPlan plan;
    pthread_t thread;
    bool has_thread;
    atomic_bool cancelled;
    pthread_mutex_t lock; /* guards `ended` */
    pthread_cond_t has_ended;
    bool ended;
};

static bool is_cancelled(void *context) {
    return atomic_load_explicit(&((Job *)context)->cancelled, memory_order_relaxed);
}

static void *run(void *context) {
    Job *job = context;
    job->plan.work(job->plan.context, &(Cancel){is_cancelled, job});
    pthread_mutex_lock(&job->lock);
    job->ended = true;
    pthread_cond_signal(&job->has_ended);
    pthread_mutex_unlock(&job->lock);
    job->plan.done(job->plan.context);
    return NULL;
}

Job *job_start(JobPlan plan) {
    Job *job = MEMORY_NEW(Job, 1);
    job->plan = plan;
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->has_ended, NULL);
    /* The handlers of these signals draw, which only the starting thread may do. */
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTSTP);
    sigaddset(&blocked, SIGWINCH);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    job->has_thread = pthread_create(&job->thread, NULL, run, job) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!job->has_thread && !plan.is_endless)
        run(job);
    return job;
}

void job_cancel(Job *job) {
    atomic_store(&job->cancelled, true);
}

bool job_wait(Job *job, unsigned milliseconds) {
    enum { MILLION = 1000000, BILLION = 1000000000 };
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    int64_t nanoseconds = deadline.tv_nsec + (int64_t)milliseconds * MILLION;
    deadline.tv_sec += nanoseconds / BILLION;
    deadline.tv_nsec = nanoseconds % BILLION;
    pthread_mutex_lock(&job->lock);
    while (!job->ended && pthread_cond_timedwait(&job->has_ended, &job->lock, &deadline) == 0)
        continue;
    bool ended = job->ended;
    pthread_mutex_unlock(&job->lock);
    return ended;
}

void job_abandon(Job *job) {
    if (job->has_thread)
        pthread_detach(job->thread);
}

void job_finish(Job *job) {
    if (job->has_thread)
        pthread_join(job->thread, NULL);
    pthread_cond_destroy(&job->has_ended);
    pthread_mutex_destroy(&job->lock);
    free(job);
}
