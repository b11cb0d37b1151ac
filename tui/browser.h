/* The browser's state, and what its screens can ask of it. */
#ifndef OPTSCOPE_TUI_BROWSER_H
#define OPTSCOPE_TUI_BROWSER_H

#include "app/prompt.h"
#include "app/session.h"
#include "tui/terminal.h"

struct Browser {
    const Options *options;
    Terminal *terminal;
    Session *session;
    Screen *help; /* over everything, or NULL */
    Prompt prompt;

    Loader *loader; /* NULL unless the session's paths are being loaded */
    PipedRuns piped;

    Buffer message; /* until the next key */
    Tone message_tone;
    Buffer search;
    bool hide_noise;
    bool quitting;

    uint64_t last_key_ms;
    bool key_is_held; /* so a frame should be light, and another will follow its release */

    uint64_t patient_until_ms;
    Cancel patience;
};

void browser_say(Browser *browser, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
/* For work that starts now: it is cancelled by a waiting key once it has taken a moment. */
const Cancel *browser_until_next_key(Browser *browser);
/* For work that starts now: it is cancelled once a person would notice the wait. */
const Cancel *browser_briefly(Browser *browser);

/* Starts loading the session's paths. */
void browser_load(Browser *browser);
/* Lays a comparison of these inputs over the present session. */
void browser_compare_inputs(Browser *browser, const PathList paths[static SIDE_COUNT]);

uint64_t browser_clock_ms(void);

#endif
