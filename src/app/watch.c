#include "app/watch.h"

#include "app/input_changes.h"
#include "app/job.h"

#include <pthread.h>
#include <sys/stat.h>

enum {
    EAGER_PAUSE_MS = 250,
    USUAL_PAUSE_MS = 1000,
    PAUSE_PER_LOOK = 200, /* times as long as the look took */
    PAUSE_PER_LOOK_IN_A_BUILD = 10,
    /* Copying or checking out a folder writes its files in any order. */
    COPYING_SECONDS = 2,
};

typedef struct {
    const char *path;
    time_t recorded;
} WatchedSource;

struct Watch {
    WatchPlan plan;
    InputChanges changes;
    Job *job;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t woken;
    bool is_woken;
    ARRAY(WatchedSource) sources;
    Arena arena;
    WatchNews news;
};

static bool is_stale(const Watch *watch, WatchedSource source) {
    struct stat status;
    if (stat(source.path, &status) != 0)
        return false;
    return status.st_mtime > source.recorded + COPYING_SECONDS ||
           (time_ms(status.st_mtim) > time_ms(watch->plan.load_started) &&
            status.st_mtime >= source.recorded);
}

static const char *find_stale_source(Watch *watch, const Cancel *cancel) {
    for (size_t i = 0; !cancel_requested(cancel); i++) {
        pthread_mutex_lock(&watch->lock);
        WatchedSource source =
            i < watch->sources.count ? watch->sources.items[i] : (WatchedSource){0};
        pthread_mutex_unlock(&watch->lock);
        if (!source.path || is_stale(watch, source))
            return source.path;
    }
    return NULL;
}

static void publish(Watch *watch, WatchNews news) {
    pthread_mutex_lock(&watch->lock);
    WatchNews old = watch->news;
    watch->news = news;
    pthread_mutex_unlock(&watch->lock);
    if (old.inputs_changed != news.inputs_changed || old.is_due != news.is_due ||
        old.stale_source != news.stale_source)
        watch->plan.notify(watch->plan.context);
}

static void sleep_until(Watch *watch, uint64_t deadline_ms) {
    struct timespec deadline = {(time_t)(deadline_ms / 1000), (long)(deadline_ms % 1000) * 1000000};
    pthread_mutex_lock(&watch->lock);
    while (!watch->is_woken && pthread_cond_timedwait(&watch->woken, &watch->lock, &deadline) == 0)
        continue;
    watch->is_woken = false;
    pthread_mutex_unlock(&watch->lock);
}

static uint64_t pause_after(const Watch *watch, WatchNews news, double look_ms) {
    if (!watch->plan.is_eager)
        return MAX(USUAL_PAUSE_MS, (uint64_t)(look_ms * PAUSE_PER_LOOK));
    bool is_building = news.inputs_changed && !news.is_due;
    return MAX(EAGER_PAUSE_MS,
               (uint64_t)(look_ms * (is_building ? PAUSE_PER_LOOK_IN_A_BUILD : PAUSE_PER_LOOK)));
}

static void keep_looking(void *context, const Cancel *cancel) {
    Watch *watch = context;
    WatchNews news = {0};
    for (uint64_t next_ms = 0; !cancel_requested(cancel); sleep_until(watch, next_ms)) {
        uint64_t now = clock_ms(CLOCK_REALTIME), used = clock_ms(CLOCK_THREAD_CPUTIME_ID);
        /* Being woken early is for the sources alone. */
        bool is_time = now >= next_ms;
        if (is_time && (watch->plan.is_eager || !news.inputs_changed)) {
            InputState state = input_changes_look(&watch->changes, now, cancel);
            news.inputs_changed = state != INPUTS_SAME;
            news.is_due = state == INPUTS_READY;
        }
        news.stale_source = find_stale_source(watch, cancel);
        if (!cancel_requested(cancel))
            publish(watch, news);
        if (is_time)
            next_ms = clock_ms(CLOCK_REALTIME) +
                      pause_after(watch, news, (double)(clock_ms(CLOCK_THREAD_CPUTIME_ID) - used));
    }
}

static void ignore_end(void *context) {
    (void)context;
}

Watch *watch_start(WatchPlan plan) {
    Watch *watch = MEMORY_NEW(Watch, 1);
    watch->plan = plan;
    input_changes_start(&watch->changes, plan.paths, plan.runs, time_ms(plan.load_started),
                        clock_ms(CLOCK_REALTIME));
    pthread_mutex_init(&watch->lock, NULL);
    pthread_cond_init(&watch->woken, NULL);
    watch->job = job_start((JobPlan){keep_looking, ignore_end, watch, .is_endless = true});
    return watch;
}

void watch_look_now(Watch *watch) {
    pthread_mutex_lock(&watch->lock);
    watch->is_woken = true;
    pthread_cond_signal(&watch->woken);
    pthread_mutex_unlock(&watch->lock);
}

void watch_add_source(Watch *watch, const char *path, time_t recorded) {
    pthread_mutex_lock(&watch->lock);
    ARRAY_PUSH(watch->sources,
               (WatchedSource){arena_copy(&watch->arena, text_of(path)).data, recorded});
    pthread_mutex_unlock(&watch->lock);
    watch_look_now(watch);
}

WatchNews watch_news(Watch *watch) {
    pthread_mutex_lock(&watch->lock);
    WatchNews news = watch->news;
    pthread_mutex_unlock(&watch->lock);
    return news;
}

void watch_stop(Watch *watch) {
    if (!watch)
        return;
    job_cancel(watch->job);
    watch_look_now(watch);
    job_finish(watch->job);
    pthread_cond_destroy(&watch->woken);
    pthread_mutex_destroy(&watch->lock);
    input_changes_free(&watch->changes);
    ARRAY_FREE(watch->sources);
    arena_free(&watch->arena);
    free(watch);
}
