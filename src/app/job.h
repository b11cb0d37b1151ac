/* One piece of work on a thread of its own. Every Job ends with job_finish or job_abandon. */
#ifndef OPTSCOPE_APP_JOB_H
#define OPTSCOPE_APP_JOB_H

#include "base/cancel.h"

typedef struct Job Job;

typedef struct {
    void (*work)(void *context, const Cancel *cancel);
    void (*done)(void *context); /* on the job's thread, once job_wait would return true */
    void *context;
    bool is_endless; /* it goes on until cancelled, so it is left undone if there is no thread */
} JobPlan;

/* If no thread can be had, the work is done before this returns. */
Job *job_start(JobPlan plan);
void job_cancel(Job *job);
/* Whether the work has ended within that time. */
bool job_wait(Job *job, unsigned milliseconds);
/* Leaves the job running, for a program that is about to end. */
void job_abandon(Job *job);
/* Waits for the end, and frees the job. */
void job_finish(Job *job);

#endif
