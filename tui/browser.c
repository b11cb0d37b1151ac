#include "tui/browser.h"

#include <time.h>

uint64_t browser_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void browser_say(Browser *browser, Tone tone, const char *format, ...) {
    buffer_clear(&browser->message);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&browser->message, format, arguments);
    va_end(arguments);
    browser->message_tone = tone;
}

void browser_ask_search(Browser *browser, PromptListener *listener, void *context) {
    prompt_open(&browser->prompt,
                (PromptPurpose){.label = "Search: ",
                                .hint = "a regex, or \"text\"    Up recalls",
                                .history = &browser->searches,
                                .listener = listener,
                                .context = context},
                TEXT(""));
}

bool browser_take_search(Browser *browser, PromptEvent event, Text text) {
    buffer_clear(&browser->message);
    filter_free(&browser->found);
    if (event == PROMPT_ACCEPTED && text.length)
        buffer_set(&browser->search, text);
    if (event == PROMPT_ACCEPTED)
        text = buffer_text(&browser->search);
    Error error;
    if (event != PROMPT_CANCELLED && text.length &&
        !filter_parse_search(&browser->found, text, &error))
        browser_say(browser, event == PROMPT_EDITED ? TONE_WARM : TONE_BAD, "%s", error.message);
    return event == PROMPT_ACCEPTED && browser_found(browser);
}

void browser_load(Browser *browser) {
    LoadOptions options = browser->options->load;
    options.piped = &browser->piped;
    options.sources = &browser->options->sources;
    options.done = terminal_wake;
    options.context = browser->terminal;
    const Session *owner = session_owner(browser->session);
    reload_note_start(browser);
    browser->loader = loader_start(owner->paths, owner->run_count, &options);
}

void browser_compare_inputs(Browser *browser, const PathList paths[static SIDE_COUNT]) {
    if (browser->loader) {
        browser_say(browser, TONE_WARM, "A load is under way; Esc cancels it.");
        return;
    }
    browser->session = session_new(paths, SIDE_COUNT, browser->session);
    browser_load(browser);
}

void browser_close_help(Browser *browser) {
    if (browser->help)
        screen_free(browser->help);
    browser->help = NULL;
}
