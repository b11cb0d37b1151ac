/* The list screen's keys that open another screen: links, and marks to compare. */
#include "tui/list_screen.h"
#include "tui/screens.h"
#include "tui/views.h"

Links list_links_of(Table *table, Row row) {
    Links links = {0};
    if (row != NO_ROW && table->ops->links)
        table->ops->links(table, row, &links);
    return links;
}

static Links links_of(ListScreen *screen) {
    return list_links_of(screen->listing.table, listing_row(&screen->listing));
}

static void copy_side(ListSide *to, const ListSide *from) {
    to->run = from->run;
    buffer_set(&to->name, buffer_text(&from->name));
}

static void select_for_link(ListSide *side, const ListScreen *from, const ListSide *own,
                            const Link *link, Selection selection) {
    copy_side(side, own);
    if (link->narrows) {
        buffer_printf(&side->where, "%s ", buffer_string(&from->listing.facts_filter));
        buffer_add(&side->where, buffer_text(&own->where));
        buffer_add_char(&side->where, ' ');
    }
    buffer_add(&side->where, selection.where);
    buffer_truncate(&side->where, text_trim_end(buffer_text(&side->where)).length);
    buffer_set(&side->focus, selection.focus);
}

ListScreen *list_links_new_screen(ListScreen *from, const Link *link) {
    Browser *browser = from->screen.browser;
    ListScreen *opened =
        (ListScreen *)list_screen_new(browser, catalog_find_view(text_of(link->view)));
    opened->side_count = link->one_sided ? 1 : from->side_count;
    for (size_t i = 0; i < opened->side_count; i++) {
        const ListSide *own =
            &from->sides[link->one_sided && from->side_count > 1 ? link->side : i];
        Selection selection =
            i == SIDE_A && link->has_selection_a ? link->selection_a : link->selection;
        /* Two marked rows stay what is compared, even where a row has only one of them. */
        if (own->name.length && !link->one_sided && !link->narrows)
            selection.where = buffer_text(&own->where);
        select_for_link(&opened->sides[i], from, own, link, selection);
    }
    buffer_set(&opened->screen.subject, link->title);
    buffer_set(&opened->listing.opening_cursor, link->cursor);
    opened->listing.wanted.differences_only =
        from->listing.wanted.differences_only && opened->side_count > 1;
    return opened;
}

static void follow(ListScreen *screen, const Link *link) {
    Browser *browser = screen->screen.browser;
    Row here = listing_row(&screen->listing);
    screen->enlarged &= screen->focus == PANE_LIST;
    screen->focus = PANE_LIST;
    if (link->kind == LINK_VIEW)
        session_push(browser->session, &list_links_new_screen(screen, link)->screen);
    else if (link->kind == LINK_PLAYER)
        session_push(browser->session,
                     player_screen_new(browser, link,
                                       screen->sides[screen->side_count > 1 ? link->side : 0].run));
    else if (listing_reveal(&screen->listing, link->row))
        ARRAY_PUSH(screen->jumps, here);
    else
        browser_say(browser, TONE_WARM, "The filter hides that row; Esc clears it.");
}

static bool is_offered(const Link *link, Command command) {
    if (command == COMMAND_REPLAY)
        return link->kind == LINK_PLAYER;
    return command == COMMAND_OTHER_LINKS || !link->secondary;
}

static void chosen(void *context, size_t position) {
    ListScreen *screen = context;
    if (position < screen->offered.list.count) {
        follow(screen, &screen->offered.list.items[position]);
    } else {
        screen->focus = PANE_PREVIEW;
        screen->enlarged = true;
    }
}

/* Takes over the links. */
static void open_menu(ListScreen *screen, Links links) {
    Menu *menu = &screen->screen.browser->menu;
    links_free(&screen->offered);
    screen->offered = links;
    menu_open(menu, (MenuPurpose){.title = "Go to", .chosen = chosen, .context = screen});
    if (screen->has_preview && screen->focus != PANE_PREVIEW && preview_has_two_sides(&links))
        menu_add(menu, (MenuItem){.label = TEXT("A and B side by side"), .value = SIZE_MAX});
    ARRAY_EACH(link, links.list)
        menu_add(menu, (MenuItem){.label = link->offer.length ? link->offer : link->title,
                                  .value = (size_t)(link - links.list.items)});
}

static void offer_links(ListScreen *screen, Command command) {
    Browser *browser = screen->screen.browser;
    Listing *listing = &screen->listing;
    Links links = links_of(screen);
    size_t kept = 0;
    ARRAY_EACH(link, links.list)
        if (is_offered(link, command))
            links.list.items[kept++] = *link;
    links.list.count = kept;
    if (kept > 1 || (kept && command == COMMAND_OTHER_LINKS)) {
        open_menu(screen, links);
        return;
    }
    if (kept)
        follow(screen, links.list.items);
    else if (command == COMMAND_OPEN && listing_has_children(listing, listing_row(listing)))
        listing_set_unfolded(listing, listing_row(listing),
                             !listing->unfolded[listing_row(listing)]);
    else
        browser_say(browser, TONE_DIM,
                    command == COMMAND_REPLAY
                        ? "Replay starts from a pattern, a loop or an instruction."
                        : "This row leads nowhere.");
    links_free(&links);
}

static size_t find_mark(const PathList *marks, Text name) {
    for (size_t i = 0; i < marks->count; i++)
        if (text_is(name, marks->items[i]))
            return i;
    return SIZE_MAX;
}

static Text marked_name(Table *table, Row row) {
    return table_cell(table, row, table->label_column).text;
}

static char mark_of(void *screen, Table *table, Row row) {
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (find_mark(&((const ListScreen *)screen)->marks[side], marked_name(table, row)) !=
            SIZE_MAX)
            return "AB"[side];
    return ' ';
}

static void compare_rows(ListScreen *screen) {
    Browser *browser = screen->screen.browser;
    ListScreen *pair = (ListScreen *)list_screen_new(browser, screen->screen.view);
    const Table *table = screen->listing.table;
    const char *column = table->columns[table->label_column].name;
    pair->side_count = SIDE_COUNT;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Text name = text_of(screen->marks[side].items[0]);
        pair->sides[side].run = screen->marked_runs[side];
        buffer_set(&pair->sides[side].name, name);
        filter_add_equal(&pair->sides[side].where, column, cell_text(name));
        screen->marks[side].count = 0;
    }
    buffer_add_string(&pair->screen.subject, "A against B");
    session_push(browser->session, &pair->screen);
}

/* In a comparison, the mark's own side if that has the row. */
static size_t run_of_row(const ListScreen *screen, Row row, Side side) {
    const RowPair *pairs = screen->listing.table->pairs;
    if (!pairs)
        return screen->sides[0].run;
    return screen->sides[pairs[row].rows[side] == NO_ROW ? 1 - side : side].run;
}

static void mark(ListScreen *screen, Side side) {
    Browser *browser = screen->screen.browser;
    Marks kind = screen->screen.view->marks;
    Row row = listing_row(&screen->listing);
    if (kind == MARKS_NOTHING || row == NO_ROW) {
        browser_say(browser, TONE_DIM,
                    "Files are marked in the Inputs tab, and patterns in the Loops tab.");
        return;
    }
    Text name = marked_name(screen->listing.table, row);
    bool was_marked = find_mark(&screen->marks[side], name) != SIZE_MAX;
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        size_t at = find_mark(&screen->marks[i], name);
        if (at != SIZE_MAX)
            screen->marks[i].items[at] = screen->marks[i].items[--screen->marks[i].count];
    }
    if (was_marked)
        return;
    if (kind == MARKS_ROW)
        screen->marks[side].count = 0;
    ARRAY_PUSH(screen->marks[side], arena_copy(&screen->arena, name).data);
    screen->marked_runs[side] = run_of_row(screen, row, side);
    screen->list.mark = mark_of;
    screen->list.context = screen;
    if (!screen->marks[1 - side].count)
        browser_say(browser, TONE_PLAIN, "Marked. Mark another with %c to compare them.",
                    "BA"[side]);
    else if (kind == MARKS_ROW)
        compare_rows(screen);
    else
        browser_compare_inputs(browser, screen->marks);
}

bool list_links_act(ListScreen *screen, Command command) {
    switch (command) {
    case COMMAND_OPEN:
    case COMMAND_OTHER_LINKS:
    case COMMAND_REPLAY: offer_links(screen, command); break;

    case COMMAND_MARK_A: mark(screen, SIDE_A); break;
    case COMMAND_MARK_B: mark(screen, SIDE_B); break;
    case COMMAND_BACK:
        return screen->jumps.count &&
               listing_reveal(&screen->listing, screen->jumps.items[--screen->jumps.count]);
    default: return false;
    }
    return true;
}

void list_links_add_hints(ListScreen *screen, StatusInfo *info) {
    Links links = links_of(screen);
    const Link *first = NULL;
    bool replays = false, has_others = false;
    ARRAY_EACH(link, links.list) {
        first = first || link->secondary ? first : link;
        replays |= link->kind == LINK_PLAYER;
        has_others |= link->secondary;
    }
    if (first)
        status_add_hint(info, COMMAND_OPEN, first->kind == LINK_ROW ? "follow" : "open");
    if (views_beside(screen->screen.browser->session, screen->screen.view).count > 1)
        status_add_hint(info, COMMAND_NEXT_VIEW, "view");
    if (replays)
        status_add_hint(info, COMMAND_REPLAY, "replay");
    if (has_others)
        status_add_hint(info, COMMAND_OTHER_LINKS, "more");
    if (screen->screen.view->marks != MARKS_NOTHING)
        status_add_hint(info, screen->marks[SIDE_A].count ? COMMAND_MARK_B : COMMAND_MARK_A,
                        "mark");
    links_free(&links);
}
