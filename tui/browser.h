/* The browser's state, and what its screens can ask of it. */
#ifndef OPTSCOPE_TUI_BROWSER_H
#define OPTSCOPE_TUI_BROWSER_H

#include "app/job.h"
#include "app/menu.h"
#include "app/prompt.h"
#include "app/session.h"
#include "tui/reload.h"
#include "tui/terminal.h"

/* The task that is running; see tasks.h. */
typedef struct {
    Job *job; /* NULL if there is none */
    const Task *task;
    Screen *screen;
    uint64_t started_ms;
    TaskEnd end;
} Work;

/* A stretch of the frame that a click turns into a key, or that names a view. */
typedef struct {
    size_t row, column, end;
    KeyCode code;
    const View *view;
} ClickTarget;

struct Browser {
    const Options *options;
    Terminal *terminal;
    Session *session;
    Screen *help; /* over everything, or NULL */
    Prompt prompt;
    Menu menu;

    Loader *loader; /* NULL unless the session's paths are being loaded */
    PipedRuns piped;
    Reload reload;
    Work work;

    Buffer message; /* until the next key */
    Tone message_tone;
    Buffer search;
    Filter found; /* that search, parsed, while its matches are pointed out */
    History filters, searches;
    bool hide_noise;
    bool quitting, has_offered_to_keep;
    Buffer farewell; /* printed on the restored terminal */

    ARRAY(Key) keys;       /* typed, and waiting for a task */
    uint64_t answer_by_ms; /* a task is waited for until then, and after that a frame is drawn */
    uint64_t last_key_ms;
    uint64_t preview_due_ms; /* over SSH, the preview waits for the cursor to rest */
    bool key_is_held;        /* so a frame should be light, and another will follow its release */

    /* From the last frame. */
    const Screen *drawn; /* what the terminal's kept frame shows, or NULL */
    Hints hints;         /* that screen's */
    ARRAY(ClickTarget) targets;
};

void browser_say(Browser *browser, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

/* Opens the prompt for a search. Its listener passes each event to browser_take_search, which
 * returns whether there is now something to look for. */
void browser_ask_search(Browser *browser, PromptListener *listener, void *context);
bool browser_take_search(Browser *browser, PromptEvent event, Text text);

/* The regex whose matches are pointed out, or NULL. */
static inline Regex *browser_found(const Browser *browser) {
    return browser->found.terms.count ? browser->found.terms.items[0].regex : NULL;
}

/* Starts loading the session's paths. */
void browser_load(Browser *browser);
/* Lays a comparison of these inputs over the present session. */
void browser_compare_inputs(Browser *browser, const PathList paths[static SIDE_COUNT]);
void browser_close_help(Browser *browser);

uint64_t browser_clock_ms(void);

#endif
