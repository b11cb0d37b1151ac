#include "tui/quitting.h"

#include "capture/files.h"
#include "capture/keep_late.h"
#include "capture/planning.h"

enum { WORTH_KEEPING_MS = 10000 }; /* a shorter capture is made again sooner than kept and found */
enum { CHOICE_KEEP, CHOICE_DISCARD, CHOICE_STAY };

static bool is_worth_keeping(const Captures *captures) {
    return captures && captures->took_ms >= WORTH_KEEPING_MS &&
           (capture_is_temporary(&captures->sides[CAPTURE_OF_BASELINE]) ||
            capture_is_temporary(&captures->sides[CAPTURE_OF_LAST_RUN]));
}

/* The first of optscope-kept, optscope-kept-2... that does not exist. */
static const char *free_folder_name(Arena *arena) {
    const char *name = "optscope-kept";
    for (size_t number = 2; file_exists(name); number++)
        name = arena_printf(arena, "optscope-kept-%zu", number).data;
    return name;
}

/* Adds the arguments that open that run again. */
static bool keep_run(Browser *browser, size_t run, Buffer *command, Arena *arena, Error *error) {
    bool is_last = run + 1 == browser->options->run_count;
    const Capture *capture =
        &browser->reload.captures->sides[is_last ? CAPTURE_OF_LAST_RUN : CAPTURE_OF_BASELINE];
    const char *folder = capture->request ? capture->request->keep : NULL;
    if (capture_is_temporary(capture)) {
        folder = free_folder_name(arena);
        if (!capture_keep_late(capture, folder, error))
            return false;
    }
    ARRAY_EACH(path, browser->options->paths[run]) {
        buffer_add_char(command, ' ');
        shell_add_quoted(command, text_of(*path));
    }
    if (folder) {
        buffer_add_char(command, ' ');
        shell_add_quoted(command, text_of(folder));
    }
    buffer_add_string(command, is_last ? "" : " --vs");
    return true;
}

static void keep_and_quit(Browser *browser) {
    Arena arena = {0};
    Error error;
    bool is_kept = true;
    buffer_set(&browser->farewell, TEXT("the capture is kept; to open it again, run: optscope"));
    for (size_t run = 0; run < browser->options->run_count && is_kept; run++)
        is_kept = keep_run(browser, run, &browser->farewell, &arena, &error);
    arena_free(&arena);
    browser->quitting = is_kept;
    if (is_kept)
        return;
    buffer_clear(&browser->farewell);
    browser_say(browser, TONE_BAD, "It was not kept: %s", error.message);
}

static void chosen(void *context, size_t choice) {
    Browser *browser = context;
    browser->quitting = choice == CHOICE_DISCARD;
    if (choice == CHOICE_KEEP)
        keep_and_quit(browser);
}

void quitting_ask(Browser *browser, bool insists) {
    const Captures *captures = browser->reload.captures;
    if (!is_worth_keeping(captures) || (insists && browser->has_offered_to_keep)) {
        browser->quitting = true;
        return;
    }
    browser->has_offered_to_keep = true;
    Arena arena = {0};
    Menu *menu = &browser->menu;
    menu_open(menu, (MenuPurpose){.title = "This capture took a while, and goes when you quit",
                                  .chosen = chosen,
                                  .context = browser});
    menu_add(menu, (MenuItem){.label = arena_printf(&arena, "Keep it in %s/, and quit",
                                                    free_folder_name(&arena)),
                              .value = CHOICE_KEEP});
    menu_add(menu, (MenuItem){.label = TEXT("Discard it, and quit (Q)"), .value = CHOICE_DISCARD});
    menu_add(menu, (MenuItem){.label = TEXT("Stay"), .value = CHOICE_STAY});
    arena_free(&arena);
}
