/* The screen that shows a view: a list, with details and a preview that follow its cursor.
 * list_screen.c takes its keys and hands most on to the files that are declared here. */
#ifndef OPTSCOPE_TUI_LIST_SCREEN_H
#define OPTSCOPE_TUI_LIST_SCREEN_H

#include "app/flame_pane.h"
#include "app/panes.h"
#include "tui/browser.h"
#include "tui/detail_pane.h"
#include "tui/halves.h"
#include "tui/preview.h"

/* What a screen shows of one run, in a form that outlasts a reload. */
typedef struct {
    size_t run;
    Buffer where, focus;
    Buffer name; /* empty for the run's own */
} ListSide;

/* What a task works from and leaves behind, apart from the state that keys change meanwhile. */
typedef struct {
    Arrangement aim;
    Query query;
    uint64_t generation; /* the listing's, at the start */
    Update update;
    bool gave_up; /* this aim failed or was cancelled, and is not tried again by itself */

    Command seek;
    Buffer pattern; /* to search for, or to complete */
    bool succeeded;
    Error error;
    Completions completions;
    Preview *preview;
    ListScreen *previewed; /* whose that is */
} ListWork;

struct ListScreen {
    Screen screen;
    ListSide sides[SIDE_COUNT];
    size_t side_count;

    Listing listing;
    Error failure; /* why there is no table, or why the wanted filter is not applied */
    ListWork work;
    Command requested_seek;
    ListPane list;
    SplitList split; /* in the list's place, for two listings of code */
    FlamePane flame; /* in the list's place, if the view is a flame graph */
    DetailPane detail;
    Row detail_row;
    Preview *preview; /* perhaps still of an earlier row; or NULL */
    bool has_preview; /* whether the table is worth one */
    Panes panes;      /* as last drawn */
    Pane focus;
    bool enlarged;

    IdArray jumps; /* the rows to come back to */
    size_t stop_rank;
    Buffer filter_before_prompt;
    bool filter_is_borrowed; /* it came along from the view before */
    Links offered;           /* by the open menu */
    Buffer export_path;
    PathList marks[SIDE_COUNT];
    size_t marked_runs[SIDE_COUNT];
    Arena arena;
};

/* A screen on the whole of the session's runs. */
Screen *list_screen_new(Browser *browser, const View *view);
/* The screen that takes the top one's place: `parked`, or if that is NULL a new one on the view. */
Screen *list_screen_beside(const Screen *top, const View *view, Screen *parked);
/* A new screen on one side of a comparison. */
ListScreen *list_screen_of_side(const ListScreen *screen, Side side);
/* Applies --filter, --sort and --limit. */
bool list_screen_apply_options(Screen *base, const Options *options, Error *error);
Query list_screen_query(const ListScreen *screen);

/* Whether q has something to leave within the screen. */
static inline bool list_screen_can_go_back(const ListScreen *screen) {
    return screen->jumps.count || screen->flame.zooms.count || screen->focus != PANE_LIST;
}

/* Two listings of code stand side by side, unless they are sorted or scrolled to other columns. */
static inline bool list_screen_is_split(const ListScreen *screen) {
    const Listing *listing = &screen->listing;
    return screen->screen.view->is_listing && listing->table && listing->table->pairs &&
           listing_order(listing).column == NO_COLUMN && !screen->list.layout.scrolled;
}

/* list_draw.c */
/* Only the rows, as a list or side by side. */
void list_draw_rows(ListScreen *screen, Area area);
void list_draw(Screen *base, Area area, StatusInfo *info);

/* list_status.c */
void list_status_describe(ListScreen *screen, StatusInfo *info);

/* list_tasks.c */
const Task *list_tasks_needed(Screen *base);
const Task *list_tasks_ahead(Screen *base);
/* Asks for one of the commands that may have to go through all the rows. */
void list_tasks_seek(ListScreen *screen, Command command);

/* list_prompts.c */
void list_prompts_filter(ListScreen *screen);
void list_prompts_search(ListScreen *screen);

/* The rest need a table. Those that act return whether the command was theirs. */
bool list_sort_act(ListScreen *screen, Command command);
/* Sorts by that column, or the other way round if it is sorted so already. */
void list_sort_by(ListScreen *screen, size_t column);

bool list_flame_act(ListScreen *screen, Command command);
void list_flame_click(ListScreen *screen, size_t line, size_t column);
void list_flame_add_hints(const ListScreen *screen, StatusInfo *info);

bool list_external_act(ListScreen *screen, Command command);

/* The caller frees the links, or pushes or frees the screen. */
Links list_links_of(Table *table, Row row);
ListScreen *list_links_new_screen(ListScreen *from, const Link *link);
bool list_links_act(ListScreen *screen, Command command);
void list_links_add_hints(ListScreen *screen, StatusInfo *info);

#endif
