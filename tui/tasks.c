#include "tui/tasks.h"

static void work(void *context, const Cancel *cancel) {
    const Work *own = &((const Browser *)context)->work;
    own->task->run(own->screen, cancel);
}

static void wake(void *context) {
    terminal_wake(((const Browser *)context)->terminal);
}

static void start(Browser *browser, Screen *screen, const Task *task) {
    browser->work = (Work){.task = task, .screen = screen, .started_ms = browser_clock_ms()};
    if (task->start)
        task->start(screen);
    browser->work.job = job_start((JobPlan){work, wake, browser});
}

static void finish(Browser *browser) {
    Work ended = browser->work;
    job_finish(ended.job);
    browser->work = (Work){0};
    if (ended.task->finish)
        ended.task->finish(ended.screen, ended.end);
}

static bool wait_until(Browser *browser, uint64_t deadline_ms) {
    uint64_t left = deadline_ms - MIN(deadline_ms, browser_clock_ms());
    if (browser->work.job && !job_wait(browser->work.job, (unsigned)left))
        return false;
    if (browser->work.job)
        finish(browser);
    ARRAY_EACH(closed, browser->session->closed)
        if (*closed == browser->drawn)
            browser->drawn = NULL;
    session_free_closed(browser->session);
    return true;
}

static void ask_to_stop(Work *own, TaskEnd end) {
    if (!own->job || own->task->kind == TASK_WRITING)
        return;
    job_cancel(own->job);
    if (own->end != TASK_CANCELLED)
        own->end = end;
}

bool tasks_are_awaited(const Browser *browser) {
    const Work *own = &browser->work;
    return own->job && own->end == TASK_ENDED && own->task->kind != TASK_AHEAD &&
           own->screen == session_top(browser->session);
}

void tasks_check(Browser *browser) {
    Work *own = &browser->work;
    if (own->job && (own->screen != session_top(browser->session) ||
                     (own->task->is_outdated && own->task->is_outdated(own->screen))))
        ask_to_stop(own, TASK_STOPPED);
    wait_until(browser, 0);
}

bool tasks_stop(Browser *browser, TaskEnd end) {
    ask_to_stop(&browser->work, end);
    return wait_until(browser, browser->answer_by_ms);
}

bool tasks_catch_up(Browser *browser) {
    tasks_check(browser);
    while (wait_until(browser, browser->answer_by_ms)) {
        Screen *top = session_top(browser->session);
        const Task *task = top && top->ops->needed_task ? top->ops->needed_task(top) : NULL;
        if (top && !task) {
            task = top->request;
            top->request = NULL;
        }
        if (!task)
            return true;
        start(browser, top, task);
    }
    return false;
}

bool tasks_work_ahead(Browser *browser) {
    enum { BRIEF_MS = 8 }; /* the frame does not wait longer for what no key asked for */
    Screen *top = session_top(browser->session);
    if (tasks_are_running(browser) || browser->keys.count || browser->help ||
        menu_is_open(&browser->menu) || !top)
        return false;
    const Task *task = top->ops->task_ahead ? top->ops->task_ahead(top) : NULL;
    if (!task)
        task = reload_task_ahead(browser);
    if (!task)
        return false;
    start(browser, top, task);
    return wait_until(browser, MIN(browser->answer_by_ms, browser->work.started_ms + BRIEF_MS));
}

bool tasks_abandon(Browser *browser) {
    if (browser->work.job && browser->work.task->kind == TASK_WRITING)
        finish(browser);
    if (tasks_stop(browser, TASK_STOPPED))
        return true;
    job_abandon(browser->work.job);
    return false;
}
