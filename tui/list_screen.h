/* The screen that shows a view: a list, and a detail pane that follows its cursor. Its keys are
 * handled by list_screen.c, and by list_links.c and list_external.c for those that lead elsewhere;
 * list_draw.c draws it. */
#ifndef OPTSCOPE_TUI_LIST_SCREEN_H
#define OPTSCOPE_TUI_LIST_SCREEN_H

#include "tui/browser.h"
#include "tui/detail_pane.h"

/* What a screen shows of one run, in a form that outlasts a reload. */
typedef struct {
    size_t run;
    Buffer where, focus;
    Buffer name; /* empty for the run's own */
} ListSide;

typedef struct {
    Screen screen;
    ListSide sides[SIDE_COUNT];
    size_t side_count;

    Listing listing;
    Error failure; /* why there is no table, or why the wanted filter is not applied */
    ListPane list;
    DetailPane detail;
    Row detail_row;
    bool enlarged;

    IdArray jumps; /* the rows to come back to */
    size_t stop_rank;
    Buffer filter_before_prompt;
    Buffer export_path;
    PathList marks[SIDE_COUNT];
    size_t marked_runs[SIDE_COUNT];
    Arena arena;
} ListScreen;

/* A screen on the whole of the session's runs. */
Screen *list_screen_new(Browser *browser, const View *view);
/* Applies --filter, --sort and --limit. */
bool list_screen_apply_options(Screen *screen, const Options *options, Error *error);
Query list_screen_query(const ListScreen *screen);

void list_draw(Screen *base, Area area, StatusInfo *info);

/* These return whether the command was theirs. They need a table. */
bool list_links_act(ListScreen *screen, Command command);
bool list_external_act(ListScreen *screen, Command command);

void list_links_add_hints(ListScreen *screen, StatusInfo *info);

#endif
