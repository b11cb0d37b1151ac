/* The edit-and-look loop: r builds and runs or loads again, the status says what changed, c
 * compares with the load before, and --watch reloads by itself. */
#ifndef OPTSCOPE_TUI_RELOAD_H
#define OPTSCOPE_TUI_RELOAD_H

#include "app/change_summary.h"
#include "app/screen.h"
#include "app/watch.h"

/* The browser owns one, which starts zeroed but for `captures`. */
typedef struct {
    Captures *captures; /* NULL without --build and --run */
    struct timespec load_started;

    Watch *watch;           /* on the session of the command line, from its first load */
    size_t sources_watched; /* of its last run */

    bool wants_summary;
    Study *compared[SIDE_COUNT]; /* for the task that makes it */
    ChangeSummary summary;
} Reload;

/* Leaves a failed command's output on the screen until Enter is pressed. */
void reload_wait_for_enter(int keyboard, const char *what_follows);

/* The keys r and c. For c, no task may be running. */
void reload_again(Browser *browser);
void reload_compare(Browser *browser);

/* Called for each load: as it starts, and then with the loader's runs. */
void reload_note_start(Browser *browser);
RunSet reload_take_runs(Browser *browser);
/* Gives the runs to the open session, and says so. */
void reload_accept(Browser *browser, RunSet runs);

/* Called whenever the browser wakes: tends the watch, and reloads if --watch says so. */
void reload_check(Browser *browser);
/* What is worth doing once the screen is drawn, or NULL. */
const Task *reload_task_ahead(const Browser *browser);
/* Adds to the status what is out of date. */
void reload_add_state(const Browser *browser, Buffer *state);
void reload_free(Browser *browser);

#endif
