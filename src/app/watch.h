/* Notices that inputs or sources have changed on disk. A thread looks at their sizes and times,
 * which also works over NFS, and so seldom that it takes at most 0.5% of a core. Every Watch ends
 * with watch_stop. */
#ifndef OPTSCOPE_APP_WATCH_H
#define OPTSCOPE_APP_WATCH_H

#include "app/run_set.h"

typedef struct Watch Watch;

typedef struct {
    const PathList *paths; /* one list for each run; they must outlive the watch */
    const RunSet *runs;    /* what was loaded from them; only watch_start reads it */
    struct timespec load_started;
    bool is_eager;                 /* a reload will follow, so look more often */
    void (*notify)(void *context); /* on the watch's thread, when there is news */
    void *context;
} WatchPlan;

typedef struct {
    bool inputs_changed;
    bool is_due;              /* they have gone quiet since, or a log has kept growing */
    const char *stale_source; /* one that is newer than its records, or NULL */
} WatchNews;

Watch *watch_start(WatchPlan plan);
/* `recorded` is when the records that name it were written. */
void watch_add_source(Watch *watch, const char *path, time_t recorded);
void watch_look_now(Watch *watch);
/* The news lasts as long as the watch. */
WatchNews watch_news(Watch *watch);
void watch_stop(Watch *watch);

#endif
