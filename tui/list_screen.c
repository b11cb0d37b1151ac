#include "tui/list_screen.h"

#include "app/seek.h"
#include "base/number.h"
#include "table/order.h"

Query list_screen_query(const ListScreen *screen) {
    const Browser *browser = screen->screen.browser;
    Query query = {.view = screen->screen.view,
                   .side_count = screen->side_count,
                   .hide_noise = browser->hide_noise,
                   .browsing = true};
    for (size_t i = 0; i < screen->side_count; i++) {
        const ListSide *side = &screen->sides[i];
        Study *study = browser->session->runs.studies[side->run];
        query.sides[i] = (QuerySide){study,
                                     {buffer_text(&side->where), buffer_text(&side->focus)},
                                     side->name.length ? buffer_text(&side->name) : study->name};
    }
    return query;
}

/* A filter that is being typed may be wrong for now; any other that fails is given up. */
static void update(ListScreen *screen, const Cancel *cancel) {
    Browser *browser = screen->screen.browser;
    Listing *listing = &screen->listing;
    Query query = list_screen_query(screen);
    uint64_t generation = listing->generation;
    if (listing_update(listing, &query, cancel, &screen->failure) == UPDATE_FAILED) {
        bool typing = prompt_is_open(&browser->prompt);
        browser_say(browser, typing ? TONE_WARM : TONE_BAD, "%s", screen->failure.message);
        if (!typing && listing->table) {
            listing_revert(listing);
        } else if (!typing && listing->wanted.filter.length) {
            buffer_clear(&listing->wanted.filter);
            listing_update(listing, &query, NULL, &screen->failure);
        }
    }
    if (listing->generation != generation) {
        screen->jumps.count = screen->stop_rank = 0;
        screen->detail_row = NO_ROW;
    }
}

static void prepare(Screen *screen) {
    update((ListScreen *)screen, browser_until_next_key(screen->browser));
}

/* While a filter or a search is being typed, build the index that it will need. */
static void idle(Screen *screen) {
    Table *table = ((ListScreen *)screen)->listing.table;
    if (table && prompt_is_open(&screen->browser->prompt))
        search_index_prepare(table, browser_until_next_key(screen->browser));
}

static void on_filter(void *context, PromptEvent event, Text text) {
    ListScreen *screen = context;
    buffer_set(&screen->listing.wanted.filter,
               event == PROMPT_CANCELLED ? buffer_text(&screen->filter_before_prompt) : text);
    if (event == PROMPT_EDITED)
        return;
    update(screen, browser_briefly(screen->screen.browser));
    /* The rows show the last valid prefix of a wrong filter, so go back to the old filter. */
    if (error_is_set(&screen->failure))
        buffer_set(&screen->listing.wanted.filter, buffer_text(&screen->filter_before_prompt));
}

static void search(ListScreen *screen, bool forwards) {
    Browser *browser = screen->screen.browser;
    Error error;
    const Cancel *cancel = browser_until_next_key(browser);
    if (!browser->search.length)
        browser_say(browser, TONE_DIM, "Search with / first.");
    else if (!seek_match(&screen->listing, buffer_text(&browser->search), forwards, cancel,
                         &error) &&
             (error_is_set(&error) || !cancel_requested(cancel)))
        browser_say(browser, TONE_BAD, "%s%s", error_is_set(&error) ? "" : "No match for ",
                    error_is_set(&error) ? error.message : buffer_string(&browser->search));
}

static void on_search(void *context, PromptEvent event, Text text) {
    ListScreen *screen = context;
    if (event != PROMPT_ACCEPTED)
        return;
    if (text.length)
        buffer_set(&screen->screen.browser->search, text);
    update(screen, NULL);
    if (screen->listing.table)
        search(screen, true);
}

/* The cycle goes through the named columns, and through the view's own order. */
static void change_sort(ListScreen *screen, Command command) {
    Arrangement *wanted = &screen->listing.wanted;
    const Table *table = screen->listing.table;
    SortOrder order = wanted->has_order ? wanted->order : table->order;
    size_t own = table->column_count;
    if (command == COMMAND_INVERT) {
        order.descending = !order.descending;
    } else {
        size_t column =
            order.column < own && table->columns[order.column].name ? order.column : own;
        do
            column = (column + (command == COMMAND_SORT_RIGHT ? 1 : own)) % (own + 1);
        while (column < own &&
               (!table->columns[column].name || table->columns[column].shown == SHOWN_NOWHERE));
        bool own_is_a_column =
            table->order.column != NO_COLUMN && table->columns[table->order.column].name;
        if (column < own)
            order = order_by(table, column);
        else
            order = own_is_a_column ? (SortOrder){NO_COLUMN, false} : table->order;
    }
    wanted->order = order;
    wanted->has_order = true;
    const Column *column = order.column < own ? &table->columns[order.column] : NULL;
    if (column && column->name)
        browser_say(screen->screen.browser, TONE_PLAIN, "Sorted by %s: %s", column->name,
                    column->help);
    else
        browser_say(screen->screen.browser, TONE_PLAIN, "%s%s",
                    column ? "Sorted by the size of the change" : "In the view's own order",
                    order.descending == !column ? ", reversed" : "");
}

static void cancel(ListScreen *screen) {
    Query query = list_screen_query(screen);
    if (screen->listing.table && !listing_is_current(&screen->listing, &query)) {
        listing_revert(&screen->listing);
    } else if (screen->detail.focused || screen->enlarged) {
        screen->detail.focused = screen->enlarged = false;
    } else {
        buffer_clear(&screen->listing.wanted.filter);
        screen->listing.limit = SIZE_MAX;
    }
}

static bool needs_comparison(ListScreen *screen) {
    if (screen->side_count == 1)
        browser_say(screen->screen.browser, TONE_DIM,
                    "That needs two runs: use --vs, or mark inputs or patterns with A and B.");
    return screen->side_count == 1;
}

/* The commands that only say what is wanted, and so need not wait for the rows. */
static bool arrange(ListScreen *screen, Command command) {
    Browser *browser = screen->screen.browser;
    Arrangement *wanted = &screen->listing.wanted;
    switch (command) {
    case COMMAND_FILTER:
        buffer_set(&screen->filter_before_prompt, buffer_text(&wanted->filter));
        prompt_open(
            &browser->prompt,
            (PromptPurpose){"Filter: ", "regex  column~regex  column=value  column>N  !term", false,
                            on_filter, screen},
            buffer_text(&wanted->filter));
        break;
    case COMMAND_SEARCH:
        prompt_open(&browser->prompt,
                    (PromptPurpose){"Search: ", "a regex, or \"text\"", false, on_search, screen},
                    TEXT(""));
        break;
    case COMMAND_HIDE_NOISE:
        browser->hide_noise = !browser->hide_noise;
        if (!catalog_tab_of(screen->screen.view)->has_noise)
            browser_say(browser, TONE_PLAIN, "Noise is now %s.",
                        browser->hide_noise ? "hidden" : "shown");
        break;
    case COMMAND_DIFFERENCES:
        wanted->differences_only = !needs_comparison(screen) && !wanted->differences_only;
        break;
    case COMMAND_SWAP:
        if (!needs_comparison(screen))
            session_swap_sides(browser->session);
        break;
    case COMMAND_OTHER_PANE: screen->detail.focused = !screen->detail.focused; break;
    case COMMAND_ENLARGE: screen->enlarged = !screen->enlarged; break;
    case COMMAND_CANCEL: cancel(screen); break;
    default: return false;
    }
    return true;
}

static void fold(ListScreen *screen, Command command) {
    Listing *listing = &screen->listing;
    Row row = listing_row(listing);
    bool opens = command == COMMAND_RIGHT || command == COMMAND_UNFOLD,
         is_arrow = command == COMMAND_RIGHT || command == COMMAND_LEFT;
    bool is_parent = listing_has_children(listing, row);
    if (is_arrow &&
        (!listing->table->parents || (opens ? !is_parent : screen->list.layout.scrolled > 0)))
        layout_scroll(&screen->list.layout, listing->table, opens);
    else if (is_parent && listing->unfolded[row] != opens)
        listing_set_unfolded(listing, row, opens);
    else if (command == COMMAND_RIGHT)
        listing->cursor++;
    else if (!opens && row != NO_ROW && table_parent(listing->table, row) != NO_ROW)
        listing_reveal(listing, table_parent(listing->table, row));
}

static void go_to_stop(ListScreen *screen, bool forwards) {
    Browser *browser = screen->screen.browser;
    const Table *table = screen->listing.table;
    bool comparing = screen->side_count == SIDE_COUNT;
    if (!(comparing ? seek_change(&screen->listing, forwards)
                    : seek_stop(&screen->listing, forwards, &screen->stop_rank)))
        browser_say(browser, TONE_DIM, "No %s %s.", forwards ? "further" : "earlier",
                    comparing ? "change" : "stop in this view");
    else if (!comparing && !table->stops_follow_rows)
        browser_say(browser, TONE_PLAIN, "Number %s of %s by heat.", GROUPED(screen->stop_rank),
                    GROUPED(table->stops.count));
}

static bool move(ListScreen *screen, Command command) {
    Listing *listing = &screen->listing;
    DetailPane *detail = &screen->detail;
    if (detail->focused ? keys_move(command, &detail->scroll, detail->line_count, detail->height)
                        : keys_move(command, &listing->cursor, listing->visible.count,
                                    screen->list.rows.height))
        return true;
    switch (command) {
    case COMMAND_RIGHT:
    case COMMAND_LEFT:
    case COMMAND_UNFOLD:
    case COMMAND_FOLD: fold(screen, command); break;
    case COMMAND_UNFOLD_ALL: listing_toggle_all(listing); break;
    case COMMAND_NEXT_MATCH:
    case COMMAND_PREVIOUS_MATCH: search(screen, command == COMMAND_NEXT_MATCH); break;
    case COMMAND_NEXT_STOP:
    case COMMAND_PREVIOUS_STOP: go_to_stop(screen, command == COMMAND_NEXT_STOP); break;
    case COMMAND_HOTTEST:
        screen->stop_rank = 0;
        if (!seek_hottest(listing))
            browser_say(screen->screen.browser, TONE_DIM, "Nothing here is hotter than the rest.");
        break;
    default: return false;
    }
    return true;
}

static bool is_left_to_browser(const ListScreen *screen, Command command) {
    switch (command) {
    case COMMAND_TAB:
    case COMMAND_QUIT:
    case COMMAND_RELOAD:
    case COMMAND_HELP:
    case COMMAND_REDRAW:
    case COMMAND_SUSPEND:
    case COMMAND_NONE: return true;
    case COMMAND_BACK: return !screen->jumps.count;
    default: return false;
    }
}

static bool act(Screen *base, Command command) {
    ListScreen *screen = (ListScreen *)base;
    bool sorts =
        command == COMMAND_SORT_LEFT || command == COMMAND_SORT_RIGHT || command == COMMAND_INVERT;
    if (is_left_to_browser(screen, command))
        return false;
    if (arrange(screen, command))
        return true;
    /* A key typed before the new rows are ready should act on them, so wait for them briefly. */
    if (!screen->listing.table || !sorts)
        update(screen, screen->listing.table ? browser_briefly(base->browser) : NULL);
    if (!screen->listing.table)
        return false;
    if (sorts)
        change_sort(screen, command);
    return sorts || move(screen, command) || list_links_act(screen, command) ||
           list_external_act(screen, command);
}

static void click(Screen *base, size_t row) {
    ListScreen *screen = (ListScreen *)base;
    Area rows = screen->list.rows;
    size_t position = screen->list.top + row - rows.top;
    if (row < rows.top)
        return;
    screen->detail.focused = row >= rows.top + rows.height;
    if (screen->detail.focused || position >= screen->listing.visible.count)
        return;
    if (position == screen->listing.cursor)
        act(base, COMMAND_OPEN);
    else
        screen->listing.cursor = position;
}

static void forget(Screen *screen) {
    listing_forget(&((ListScreen *)screen)->listing);
}

static void swap(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    if (screen->side_count == 1)
        return;
    ListSide first = screen->sides[SIDE_A];
    screen->sides[SIDE_A] = screen->sides[SIDE_B];
    screen->sides[SIDE_B] = first;
    forget(base);
}

static void release(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        buffer_free(&screen->sides[side].where);
        buffer_free(&screen->sides[side].focus);
        buffer_free(&screen->sides[side].name);
        ARRAY_FREE(screen->marks[side]);
    }
    listing_free(&screen->listing);
    list_pane_free(&screen->list);
    ARRAY_FREE(screen->jumps);
    buffer_free(&screen->filter_before_prompt);
    buffer_free(&screen->export_path);
    arena_free(&screen->arena);
}

Screen *list_screen_new(Browser *browser, const View *view) {
    static const ScreenOps ops = {prepare, list_draw, idle, act, click, forget, swap, release};
    ListScreen *screen = SCREEN_NEW(ListScreen, &ops, browser, view->title);
    screen->screen.view = view;
    screen->side_count = browser->session->run_count;
    for (size_t side = 0; side < screen->side_count; side++)
        screen->sides[side].run = screen->side_count == 1 ? 0 : side ^ browser->session->swapped;
    screen->listing.limit = SIZE_MAX;
    screen->detail_row = NO_ROW;
    return &screen->screen;
}

bool list_screen_apply_options(Screen *base, const Options *options, Error *error) {
    Listing *listing = &((ListScreen *)base)->listing;
    listing->limit = options->limit;
    if (!options->filter && !options->sort)
        return true;
    Query query = list_screen_query((ListScreen *)base);
    buffer_set(&listing->wanted.filter, text_of(options->filter));
    if (listing_update(listing, &query, NULL, error) != UPDATE_DONE)
        return false;
    listing->wanted.has_order = options->sort != NULL;
    return !options->sort ||
           order_parse(listing->table, text_of(options->sort), &listing->wanted.order, error);
}
