/* One set of runs with the screens that are open on it. Comparing marked inputs lays a new desk
 * over the old one. A desk owns its paths, workspace and screens. */
#ifndef OPTSCOPE_APP_SESSION_H
#define OPTSCOPE_APP_SESSION_H

#include "app/run_set.h"
#include "app/screen.h"

typedef ARRAY(Screen *) ScreenStack;

typedef struct Desk Desk;

struct Desk {
    PathList paths[SIDE_COUNT];
    size_t run_count;
    Workspace workspace; /* empty until the first load ends */
    bool swapped;

    ScreenStack stacks[TAB_COUNT];
    Tab tab;

    Desk *below;
    Arena arena;
};

/* Copies the paths. */
Desk *desk_new(const PathList *paths, size_t run_count, Desk *below);
void desk_free(Desk *desk);

/* NULL if the tab has no screen yet. */
Screen *desk_top(const Desk *desk);
void desk_push(Desk *desk, Screen *screen);
void desk_pop(Desk *desk);

/* Takes over the workspace; the screens keep their places. */
void desk_replace_workspace(Desk *desk, Workspace workspace);
void desk_swap_sides(Desk *desk);

/* The tab's first view that has data in some run, or NULL. */
const View *desk_view_with_data(const Desk *desk, Tab tab);

#endif
