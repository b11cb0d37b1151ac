/* The list screen's work that may be slow: making its rows, and seeking through them. */
#include "app/seek.h"
#include "base/number.h"
#include "tui/list_screen.h"

static void start_update(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    arrangement_copy(&screen->work.aim, &screen->listing.wanted);
    screen->work.query = list_screen_query(screen);
    screen->work.generation = screen->listing.generation;
}

static void run_update(Screen *base, const Cancel *cancel) {
    ListScreen *screen = (ListScreen *)base;
    ListWork *work = &screen->work;
    work->update = listing_update(&screen->listing, &work->aim, &work->query, cancel, &work->error);
    if (screen->listing.generation != work->generation)
        screen->has_preview = preview_is_worthwhile(screen);
}

static bool aim_has_changed(const Screen *base) {
    const ListScreen *screen = (const ListScreen *)base;
    return !arrangement_equal(&screen->work.aim, &screen->listing.wanted) ||
           screen->work.query.hide_noise != base->browser->hide_noise;
}

/* A filter that is being typed may be wrong for now; any other that fails is given up. */
static void take_failure(ListScreen *screen) {
    Browser *browser = screen->screen.browser;
    Listing *listing = &screen->listing;
    Buffer *filter = &listing->wanted.filter;
    bool typing = prompt_is_open(&browser->prompt);
    screen->failure = screen->work.error;
    screen->work.gave_up = true;
    if (!screen->filter_is_borrowed && (listing->table || filter->length))
        browser_say(browser, typing ? TONE_WARM : TONE_BAD, "%s", screen->failure.message);
    if (typing)
        return;
    if (!text_equal(buffer_text(filter), buffer_text(&screen->filter_before_prompt)))
        buffer_set(filter, buffer_text(&screen->filter_before_prompt));
    else if (listing->table)
        listing_revert(listing);
    else
        buffer_clear(filter);
    buffer_clear(&screen->filter_before_prompt);
}

static void take_cancellation(ListScreen *screen) {
    Browser *browser = screen->screen.browser;
    Listing *listing = &screen->listing;
    if (listing->table) {
        listing_revert(listing);
        browser->hide_noise = listing->hid_noise;
        browser_say(browser, TONE_WARM, "Cancelled; these are the rows from before.");
    } else {
        screen->work.gave_up = true;
        error_set(&screen->failure, "Cancelled. Enter builds this view after all.");
    }
}

static void finish_update(Screen *base, TaskEnd end) {
    ListScreen *screen = (ListScreen *)base;
    screen->work.gave_up = false;
    screen->failure = (Error){0};
    if (screen->listing.generation != screen->work.generation) {
        screen->jumps.count = screen->stop_rank = 0;
        screen->detail_row = NO_ROW;
        if (screen->focus == PANE_PREVIEW && !screen->has_preview)
            screen->focus = PANE_LIST;
    }
    if (screen->work.update == UPDATE_FAILED && !aim_has_changed(base))
        take_failure(screen);
    else if (screen->work.update == UPDATE_INTERRUPTED && end == TASK_CANCELLED)
        take_cancellation(screen);
}

const Task *list_tasks_needed(Screen *base) {
    static const Task update = {.doing = "Building the view",
                                .start = start_update,
                                .run = run_update,
                                .is_outdated = aim_has_changed,
                                .finish = finish_update};
    ListScreen *screen = (ListScreen *)base;
    Query query = list_screen_query(screen);
    if (listing_is_current(&screen->listing, &query) ||
        (screen->work.gave_up && !aim_has_changed(base)))
        return NULL;
    return &update;
}

static void run_indexing(Screen *base, const Cancel *cancel) {
    search_index_prepare(((ListScreen *)base)->listing.table, cancel);
}

static void start_preview(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    screen->work.previewed = preview_find_outdated(screen);
    screen->work.preview =
        preview_new(screen->work.previewed, screen->panes.areas[PANE_PREVIEW].height);
}

static void run_preview(Screen *base, const Cancel *cancel) {
    ListWork *work = &((ListScreen *)base)->work;
    work->succeeded = preview_build(work->preview, cancel);
}

static void finish_preview(Screen *base, TaskEnd end) {
    ListScreen *screen = (ListScreen *)base;
    Preview *built = screen->work.preview;
    (void)end;
    screen->work.preview = NULL;
    if (!screen->work.succeeded) {
        preview_free(built);
        return;
    }
    if (!screen->preview)
        screen->detail.tallest = 0;
    preview_free(screen->work.previewed->preview);
    screen->work.previewed->preview = built;
}

/* While a filter or a search is being typed, the index that it will need is made first. The
 * preview waits while the cursor is on its way. */
const Task *list_tasks_ahead(Screen *base) {
    static const Task indexing = {.doing = "Indexing", .kind = TASK_AHEAD, .run = run_indexing};
    static const Task previewing = {.doing = "Making the preview",
                                    .kind = TASK_AHEAD,
                                    .start = start_preview,
                                    .run = run_preview,
                                    .finish = finish_preview};
    ListScreen *screen = (ListScreen *)base;
    const Table *table = screen->listing.table;
    if (!table)
        return NULL;
    if (prompt_is_open(&base->browser->prompt) && !search_index_is_complete(table))
        return &indexing;
    bool is_moving = base->browser->key_is_held || base->browser->preview_due_ms;
    return !is_moving && preview_find_outdated(screen) ? &previewing : NULL;
}

static void start_seek(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    buffer_set(&screen->work.pattern, buffer_text(&base->browser->search));
    screen->work.seek = screen->requested_seek;
    screen->work.error = (Error){0};
    screen->work.succeeded = false;
}

static void run_seek(Screen *base, const Cancel *cancel) {
    ListScreen *screen = (ListScreen *)base;
    Listing *listing = &screen->listing;
    ListWork *work = &screen->work;
    bool forwards = work->seek == COMMAND_NEXT_MATCH || work->seek == COMMAND_NEXT_STOP;
    if (!listing->table)
        return;
    switch (work->seek) {
    case COMMAND_SEARCH:
        work->succeeded =
            seek_match(listing, buffer_text(&work->pattern), SEEK_FIRST, cancel, &work->error);
        break;
    case COMMAND_NEXT_MATCH:
    case COMMAND_PREVIOUS_MATCH:
        work->succeeded = seek_match(listing, buffer_text(&work->pattern),
                                     forwards ? SEEK_NEXT : SEEK_PREVIOUS, cancel, &work->error);
        break;
    case COMMAND_HOTTEST:
        screen->stop_rank = 0;
        work->succeeded = seek_hottest(listing);
        break;
    default:
        work->succeeded = screen->side_count == SIDE_COUNT
                              ? seek_change(listing, forwards)
                              : seek_stop(listing, forwards, &screen->stop_rank);
    }
}

static void report_stop(const ListScreen *screen) {
    Browser *browser = screen->screen.browser;
    const Table *table = screen->listing.table;
    bool comparing = screen->side_count == SIDE_COUNT;
    if (!screen->work.succeeded)
        browser_say(browser, TONE_DIM, "No %s %s.",
                    screen->work.seek == COMMAND_NEXT_STOP ? "further" : "earlier",
                    comparing ? "change" : "stop in this view");
    else if (!comparing && !table->stops_follow_rows)
        browser_say(browser, TONE_PLAIN, "Number %s of %s by heat.", GROUPED(screen->stop_rank),
                    GROUPED(table->stops.count));
}

static void finish_seek(Screen *base, TaskEnd end) {
    const ListScreen *screen = (ListScreen *)base;
    const ListWork *work = &screen->work;
    if (end != TASK_ENDED || !screen->listing.table)
        return;
    if (work->seek == COMMAND_NEXT_STOP || work->seek == COMMAND_PREVIOUS_STOP)
        report_stop(screen);
    else if (error_is_set(&work->error))
        browser_say(base->browser, TONE_BAD, "%s", work->error.message);
    else if (!work->succeeded && work->seek == COMMAND_HOTTEST)
        browser_say(base->browser, TONE_DIM, "Nothing here is hotter than the rest.");
    else if (!work->succeeded)
        browser_say(base->browser, TONE_WARM, "No match for %s", buffer_string(&work->pattern));
}

void list_tasks_seek(ListScreen *screen, Command command) {
    static const Task seek = {
        .doing = "Searching", .start = start_seek, .run = run_seek, .finish = finish_seek};
    Browser *browser = screen->screen.browser;
    if ((command == COMMAND_NEXT_MATCH || command == COMMAND_PREVIOUS_MATCH) &&
        !browser->search.length) {
        browser_say(browser, TONE_DIM, "Search with / first.");
        return;
    }
    screen->requested_seek = command;
    screen->screen.request = &seek;
}
