/* One set of runs with the screens that are open on it. Comparing marked inputs lays a new session
 * over the old one. A session owns its paths, runs and screens. */
#ifndef OPTSCOPE_APP_SESSION_H
#define OPTSCOPE_APP_SESSION_H

#include "app/run_set.h"
#include "app/screen.h"
#include "app/syntax.h"
#include "catalog/catalog.h"

typedef struct Session Session;

struct Session {
    PathList paths[SIDE_COUNT];
    size_t run_count;
    RunSet runs;     /* empty until the first load ends */
    Study *previous; /* the last run as it was before the latest reload, or NULL */
    bool swapped;
    Highlighter highlighter;

    ScreenStack stacks[TABS_MOST];
    ScreenStack closed; /* a task may still be using these */
    size_t tab;         /* the open one's position among the catalog's tabs */

    Session *below;
    Arena arena;
};

/* Copies the paths. */
Session *session_new(const PathList *paths, size_t run_count, Session *below);
void session_free(Session *session);

/* The comparison with the load before borrows its runs from the session below it. */
static inline Session *session_owner(Session *session) {
    return session->runs.is_borrowed ? session->below : session;
}

/* NULL if the tab has no screen yet. */
Screen *session_top(const Session *session);
void session_push(Session *session, Screen *screen);
/* The screen lasts until session_free_closed. */
void session_pop(Session *session);
void session_free_closed(Session *session);
/* The screen on that view which the top one has replaced, or NULL. */
Screen *session_parked(const Session *session, const View *view);
/* Puts a new or a parked screen in the top one's place, and parks that. */
void session_replace_top(Session *session, Screen *screen);

/* Takes over the run set; the screens keep their places. */
void session_replace_runs(Session *session, RunSet runs);
void session_swap_sides(Session *session);

bool session_view_has_data(const Session *session, const View *view);
/* The tab's first view that has data in some run, or NULL. */
const View *session_view_with_data(const Session *session, size_t tab);
/* The tabs that have data. The digit keys count these, from 1. */
TabList session_tabs(const Session *session);

/* Whether that file was read by this session or one below it, under whatever name. */
bool session_has_input(const Session *session, const char *path);

#endif
