/* Runs the top screen's tasks, one at a time, beside the thread that answers keys. A function that
 * waits does so only until the browser's `answer_by_ms`. */
#ifndef OPTSCOPE_TUI_TASKS_H
#define OPTSCOPE_TUI_TASKS_H

#include "tui/browser.h"

static inline bool tasks_are_running(const Browser *browser) {
    return browser->work.job != NULL;
}

enum { TASK_SLOW_MS = 200 };

static inline uint64_t tasks_age_ms(const Browser *browser) {
    return browser_clock_ms() - browser->work.started_ms;
}

static inline bool tasks_are_slow(const Browser *browser) {
    return tasks_are_running(browser) && tasks_age_ms(browser) >= TASK_SLOW_MS;
}

/* Whether the person is waiting for the running task, so that Esc cancels it. */
bool tasks_are_awaited(const Browser *browser);
/* Finishes the task if it has ended, and stops it if nobody wants it any more. */
void tasks_check(Browser *browser);
/* Stops the running task. Returns whether it has ended. */
bool tasks_stop(Browser *browser, TaskEnd end);
/* Runs what the top screen needs. Returns whether that is all done. */
bool tasks_catch_up(Browser *browser);
/* Starts what the top screen could use. Returns whether something was done in time. */
bool tasks_work_ahead(Browser *browser);
/* For quitting. False if the task goes on, so that nothing of the runs may be freed. */
bool tasks_abandon(Browser *browser);

#endif
