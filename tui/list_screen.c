#include "tui/list_screen.h"

#include "table/order.h"
#include "tui/views.h"

Query list_screen_query(const ListScreen *screen) {
    const Browser *browser = screen->screen.browser;
    Query query = {.view = screen->screen.view,
                   .side_count = screen->side_count,
                   .hide_noise = browser->hide_noise,
                   .browsing = true,
                   .leads_with_time = true};
    for (size_t i = 0; i < screen->side_count; i++) {
        const ListSide *side = &screen->sides[i];
        Study *study = browser->session->runs.studies[side->run];
        query.sides[i] = (QuerySide){study,
                                     {buffer_text(&side->where), buffer_text(&side->focus)},
                                     side->name.length ? buffer_text(&side->name) : study->name};
    }
    return query;
}

static void cancel(ListScreen *screen) {
    Browser *browser = screen->screen.browser;
    if (screen->focus != PANE_LIST || screen->enlarged) {
        screen->focus = PANE_LIST;
        screen->enlarged = false;
    } else {
        filter_free(&browser->found);
        buffer_clear(&screen->listing.wanted.filter);
        screen->listing.wanted.limit = SIZE_MAX;
    }
}

static void focus_next_pane(ListScreen *screen) {
    screen->focus = (Pane)((screen->focus + 1) % (screen->has_preview ? PANE_COUNT : PANE_PREVIEW));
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
    case COMMAND_FILTER: list_prompts_filter(screen); break;
    case COMMAND_SEARCH: list_prompts_search(screen); break;
    case COMMAND_NEXT_VIEW:
    case COMMAND_PREVIOUS_VIEW: views_step(browser, command == COMMAND_NEXT_VIEW); break;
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
    case COMMAND_OTHER_PANE: focus_next_pane(screen); break;
    case COMMAND_ENLARGE: screen->enlarged = !screen->enlarged; break;
    case COMMAND_CANCEL: cancel(screen); break;
    case COMMAND_BACK:
        if (screen->focus == PANE_LIST)
            return false;
        cancel(screen);
        break;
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
    if (command == COMMAND_RIGHT && list_screen_is_split(screen))
        screen->list.layout.scrolled = 1;
    else if (is_arrow &&
             (!listing->table->parents || (opens ? !is_parent : screen->list.layout.scrolled > 0)))
        layout_scroll(&screen->list.layout, listing->table, opens);
    else if (is_parent && listing->unfolded[row] != opens)
        listing_set_unfolded(listing, row, opens);
    else if (command == COMMAND_RIGHT)
        listing->cursor++;
    else if (!opens && row != NO_ROW && table_parent(listing->table, row) != NO_ROW)
        listing_reveal(listing, table_parent(listing->table, row));
}

static bool scroll(ListScreen *screen, Command command) {
    Listing *listing = &screen->listing;
    DetailPane *detail = &screen->detail;
    switch (screen->focus) {
    case PANE_DETAILS:
        return keys_move(command, &detail->scroll, detail->line_count, detail->area.height);
    case PANE_PREVIEW: return preview_move(screen->preview, command);
    default: return keys_move(command, &listing->cursor, listing->visible.count, screen->list.page);
    }
}

static bool move(ListScreen *screen, Command command) {
    Listing *listing = &screen->listing;
    if (scroll(screen, command))
        return true;
    switch (command) {
    case COMMAND_RIGHT:
    case COMMAND_LEFT:
    case COMMAND_UNFOLD:
    case COMMAND_FOLD: fold(screen, command); break;
    case COMMAND_UNFOLD_ALL: listing_toggle_all(listing); break;
    case COMMAND_NEXT_MATCH:
    case COMMAND_PREVIOUS_MATCH:
    case COMMAND_NEXT_STOP:
    case COMMAND_PREVIOUS_STOP:
    case COMMAND_HOTTEST: list_tasks_seek(screen, command); break;
    default: return false;
    }
    return true;
}

static Need need(const Screen *base, Command command) {
    switch (command) {
    case COMMAND_FILTER:
    case COMMAND_SEARCH:
    case COMMAND_NEXT_VIEW:
    case COMMAND_PREVIOUS_VIEW:
    case COMMAND_HIDE_NOISE:
    case COMMAND_DIFFERENCES:
    case COMMAND_ENLARGE:
    case COMMAND_CANCEL: return NEED_NOTHING;
    case COMMAND_SWAP: return NEED_TABLES;
    case COMMAND_BACK:
        return list_screen_can_go_back((const ListScreen *)base) ? NEED_ROWS : NEED_NOTHING;
    default: return keys_is_global(command) ? NEED_NOTHING : NEED_ROWS;
    }
}

static bool act(Screen *base, Command command) {
    ListScreen *screen = (ListScreen *)base;
    if (arrange(screen, command))
        return true;
    if (!screen->listing.table) {
        screen->work.gave_up &= command != COMMAND_OPEN;
        return false;
    }
    if (base->view->is_flame_graph && list_flame_act(screen, command))
        return true;
    return move(screen, command) || list_sort_act(screen, command) ||
           list_links_act(screen, command) || list_external_act(screen, command);
}

static void click_row(ListScreen *screen, const ListPane *pane, size_t line, size_t column) {
    Listing *listing = &screen->listing;
    const IdArray *positions = &pane->positions;
    if (line >= positions->count || positions->items[line] >= listing->visible.count)
        return;
    bool was_selected = listing->cursor == positions->items[line];
    listing->cursor = positions->items[line];
    Row row = listing_row(listing);
    if (list_pane_is_on_fold_mark(&screen->list, listing, row, column))
        listing_set_unfolded(listing, row, !listing->unfolded[row]);
    else if (was_selected)
        act(&screen->screen, COMMAND_OPEN);
}

/* A click means what was drawn, so it is dropped if the table has changed since. */
static void click(Screen *base, size_t row, size_t column) {
    ListScreen *screen = (ListScreen *)base;
    const ListPane *list = &screen->list;
    const Table *table = screen->listing.table;
    if (table && base->view->is_flame_graph)
        list_flame_click(screen, row, column);
    if (!table || list->layout.generation != screen->listing.generation)
        return;
    for (Pane pane = 0; pane < PANE_COUNT; pane++)
        if (area_holds(screen->panes.areas[pane], row, column))
            screen->focus = pane;
    if (list_screen_is_split(screen)) {
        const ListPane *half = &screen->split.panes[SIDE_A];
        if (area_holds(screen->panes.areas[PANE_LIST], row, column) && row >= half->rows.top)
            click_row(screen, half, row - half->rows.top, column);
        return;
    }
    size_t under = list_pane_column_at(list, &screen->listing, column);
    if (area_holds(list->rows, row, column))
        click_row(screen, list, row - list->rows.top, column);
    else if (area_holds(list->headings, row, column) && under != NO_COLUMN &&
             table->columns[under].name)
        list_sort_by(screen, under);
}

static void forget(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    listing_forget(&screen->listing);
    preview_free(screen->preview);
    screen->preview = NULL;
    screen->work.gave_up = false;
    screen->jumps.count = 0;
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
    preview_free(screen->preview);
    listing_free(&screen->listing);
    list_pane_free(&screen->list);
    split_list_free(&screen->split);
    flame_pane_free(&screen->flame);
    ARRAY_FREE(screen->jumps);
    links_free(&screen->offered);
    buffer_free(&screen->work.aim.filter);
    buffer_free(&screen->work.pattern);
    buffer_free(&screen->filter_before_prompt);
    buffer_free(&screen->export_path);
    arena_free(&screen->arena);
}

Screen *list_screen_new(Browser *browser, const View *view) {
    static const ScreenOps ops = {.draw = list_draw,
                                  .act = act,
                                  .need = need,
                                  .needed_task = list_tasks_needed,
                                  .task_ahead = list_tasks_ahead,
                                  .click = click,
                                  .forget = forget,
                                  .swap = swap,
                                  .release = release};
    ListScreen *screen = SCREEN_NEW(ListScreen, &ops, browser, view->title);
    screen->screen.view = view;
    screen->side_count = browser->session->run_count;
    for (size_t side = 0; side < screen->side_count; side++)
        screen->sides[side].run = screen->side_count == 1 ? 0 : side ^ browser->session->swapped;
    screen->listing.wanted.limit = SIZE_MAX;
    screen->detail_row = NO_ROW;
    return &screen->screen;
}

ListScreen *list_screen_of_side(const ListScreen *screen, Side side) {
    ListScreen *alone = (ListScreen *)list_screen_new(screen->screen.browser, screen->screen.view);
    const ListSide *own = &screen->sides[side];
    alone->side_count = 1;
    alone->sides[0].run = own->run;
    buffer_set(&alone->sides[0].where, buffer_text(&own->where));
    buffer_set(&alone->sides[0].focus, buffer_text(&own->focus));
    buffer_set(&alone->listing.opening_cursor, buffer_text(&screen->listing.opening_cursor));
    Text subject = buffer_text(own->name.length ? &own->name : &screen->screen.subject);
    buffer_printf(&alone->screen.subject, "%c%s%.*s", "AB"[side], subject.length ? ": " : "",
                  TEXT_ARGS(subject));
    return alone;
}

static ListScreen *new_beside(const ListScreen *from, const View *view) {
    ListScreen *next = (ListScreen *)list_screen_new(from->screen.browser, view);
    bool keeps_selection = view->facts == from->screen.view->facts;
    next->side_count = from->side_count;
    for (size_t i = 0; i < from->side_count; i++) {
        next->sides[i].run = from->sides[i].run;
        buffer_set(&next->sides[i].name, buffer_text(&from->sides[i].name));
        if (keeps_selection)
            buffer_set(&next->sides[i].where, buffer_text(&from->sides[i].where));
    }
    if (keeps_selection && from->sides[0].where.length)
        buffer_set(&next->screen.subject, buffer_text(&from->screen.subject));
    return next;
}

/* A view takes the filter along when it is first opened, and follows it until it gets its own. */
Screen *list_screen_beside(const Screen *top, const View *view, Screen *parked) {
    const ListScreen *from = (const ListScreen *)top;
    ListScreen *next = parked ? (ListScreen *)parked : new_beside(from, view);
    Text filter = buffer_text(&from->listing.wanted.filter);
    if (!parked || next->filter_is_borrowed) {
        buffer_set(&next->listing.wanted.filter, filter);
        next->filter_is_borrowed = filter.length > 0;
    }
    next->listing.wanted.differences_only = from->listing.wanted.differences_only;
    return &next->screen;
}

bool list_screen_apply_options(Screen *base, const Options *options, Error *error) {
    Listing *listing = &((ListScreen *)base)->listing;
    listing->wanted.limit = options->limit;
    if (!options->filter && !options->sort)
        return true;
    Query query = list_screen_query((ListScreen *)base);
    buffer_set(&listing->wanted.filter, text_of(options->filter));
    if (listing_update(listing, &listing->wanted, &query, NULL, error) != UPDATE_DONE)
        return false;
    ((ListScreen *)base)->has_preview = preview_is_worthwhile((ListScreen *)base);
    listing->wanted.has_order = options->sort != NULL;
    return !options->sort ||
           order_parse(listing->table, text_of(options->sort), &listing->wanted.order, error);
}
