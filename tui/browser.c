#include "tui/browser.h"

#include <time.h>

enum { MOMENT_MS = 30, NOTICEABLE_MS = 250 };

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

static bool is_overdue(void *context) {
    return browser_clock_ms() >= ((const Browser *)context)->patient_until_ms;
}

static bool is_key_waiting(void *context) {
    enum { LOOK_EVERY_MS = 5 };
    Browser *browser = context;
    if (!is_overdue(browser))
        return false;
    if (terminal_has_key(browser->terminal) || !terminal_wait(browser->terminal, 0))
        return true;
    browser->patient_until_ms = browser_clock_ms() + LOOK_EVERY_MS;
    return false;
}

static const Cancel *start_waiting(Browser *browser, uint64_t patience_ms,
                                   bool (*requested)(void *)) {
    browser->patient_until_ms = browser_clock_ms() + patience_ms;
    browser->patience = (Cancel){requested, browser};
    return &browser->patience;
}

const Cancel *browser_until_next_key(Browser *browser) {
    return start_waiting(browser, MOMENT_MS, is_key_waiting);
}

const Cancel *browser_briefly(Browser *browser) {
    return start_waiting(browser, NOTICEABLE_MS, is_overdue);
}

void browser_load(Browser *browser) {
    LoadOptions options = browser->options->load;
    options.piped = &browser->piped;
    options.sources = &browser->options->sources;
    options.done = terminal_wake;
    options.context = browser->terminal;
    browser->loader = loader_start(browser->session->paths, browser->session->run_count, &options);
}

void browser_compare_inputs(Browser *browser, const PathList paths[static SIDE_COUNT]) {
    if (browser->loader) {
        browser_say(browser, TONE_WARM, "A load is under way; Esc cancels it.");
        return;
    }
    browser->session = session_new(paths, SIDE_COUNT, browser->session);
    browser_load(browser);
}
