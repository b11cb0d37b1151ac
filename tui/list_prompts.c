/* The list screen's prompts for a filter and for a search. */
#include "tui/list_screen.h"

static void on_filter(void *context, PromptEvent event, Text text) {
    ListScreen *screen = context;
    buffer_clear(&screen->screen.browser->message);
    buffer_set(&screen->listing.wanted.filter,
               event == PROMPT_CANCELLED ? buffer_text(&screen->filter_before_prompt) : text);
    screen->filter_is_borrowed = screen->work.gave_up = false;
}

static void start_completion(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    screen->work.query = list_screen_query(screen);
    buffer_set(&screen->work.pattern, prompt_before_cursor(&base->browser->prompt));
}

static void run_completion(Screen *base, const Cancel *cancel) {
    ListScreen *screen = (ListScreen *)base;
    ListWork *work = &screen->work;
    if (screen->listing.table)
        work->completions = completions_for_filter(&work->query, screen->listing.table,
                                                   buffer_text(&work->pattern), cancel);
}

static void finish_completion(Screen *base, TaskEnd end) {
    Browser *browser = base->browser;
    Completions *completions = &((ListScreen *)base)->work.completions;
    if (end != TASK_ENDED || !prompt_is_open(&browser->prompt)) {
        completions_free(completions);
        return;
    }
    if (!completions->words.count)
        browser_say(browser, TONE_DIM, "No column or value starts like that.");
    prompt_offer(&browser->prompt, *completions);
    *completions = (Completions){0};
}

static void complete(void *context) {
    static const Task completion = {.doing = "Completing",
                                    .kind = TASK_FOR_PROMPT,
                                    .start = start_completion,
                                    .run = run_completion,
                                    .finish = finish_completion};
    ((Screen *)context)->request = &completion;
}

void list_prompts_filter(ListScreen *screen) {
    Browser *browser = screen->screen.browser;
    Text filter = buffer_text(&screen->listing.wanted.filter);
    buffer_set(&screen->filter_before_prompt, filter);
    prompt_open(&browser->prompt,
                (PromptPurpose){.label = "Filter: ",
                                .hint = "regex  column=value  column>N  !term    Tab completes  Up "
                                        "recalls",
                                .history = &browser->filters,
                                .listener = on_filter,
                                .complete = complete,
                                .context = screen},
                filter);
}

static void on_search(void *context, PromptEvent event, Text text) {
    ListScreen *screen = context;
    if (browser_take_search(screen->screen.browser, event, text))
        list_tasks_seek(screen, COMMAND_SEARCH);
}

void list_prompts_search(ListScreen *screen) {
    browser_ask_search(screen->screen.browser, on_search, screen);
}
