/* The list screen's frame: its two panes, and what it says in the lines around them. */
#include "app/page.h"
#include "base/number.h"
#include "tui/list_screen.h"

static void draw_nothing(const ListScreen *screen, Area area) {
    const Table *table = screen->listing.table;
    Text words = TEXT("");
    if (table && table->row_count)
        words = screen->listing.shown.filter.length ? TEXT("No row matches. Esc clears the filter.")
                                                    : TEXT("No differences. d shows all rows.");
    else if (table)
        words = table->if_empty.length && !screen->listing.facts_filter.length ? table->if_empty
                                                                               : TEXT("No rows.");
    else if (error_is_set(&screen->failure))
        words = text_of(screen->failure.message);
    area_take_top(&area, area.height > 4);
    Page page = {.width = area.width};
    page_add_lines(&page, TONE_STRONG, table ? table->caption : TEXT(""));
    page_add_lines(&page, TONE_PLAIN, words);
    page_draw(&page, area, 0);
    page_free(&page);
}

/* The height does not depend on the row, so that the list holds still. */
static size_t detail_height(const ListScreen *screen, size_t height) {
    enum { NEEDED_FOR_BOTH = 12, SHORT = 4, TALL_USUAL = 10 };
    const Listing *listing = &screen->listing;
    if (screen->enlarged)
        return screen->detail.focused
                   ? height - MIN(height, 1 + list_pane_heading_lines(listing->table))
                   : 0;
    if (height < NEEDED_FOR_BOTH)
        return 0;
    bool shows_source = catalog_tab_of(screen->screen.view)->shows_source;
    size_t wanted =
        shows_source ? MIN(height * 2 / 5, MAX(height / 4, TALL_USUAL)) : SHORT + height / 16;
    size_t list = list_pane_heading_lines(listing->table) +
                  (listing->table->parents ? listing->outline.count : listing->visible.count);
    return MAX(wanted, height - MIN(height, list + 1));
}

static void describe_state(const ListScreen *screen, StatusInfo *info) {
    const Listing *listing = &screen->listing;
    const Browser *browser = screen->screen.browser;
    buffer_add(&info->summary, listing->table->summary);
    if (listing->visible.count)
        buffer_printf(&info->position, "%s/%s", GROUPED(listing->cursor + 1),
                      GROUPED(listing->visible.count));
    if (listing->shown.filter.length) {
        buffer_add_char(&info->state, '&');
        display_add_cut(&info->state, buffer_text(&listing->shown.filter), 30, CUT_END);
    }
    if (listing->shown.differences_only) {
        buffer_separate(&info->state, ", ");
        buffer_add_string(&info->state, "differences only");
    }
    if (browser->hide_noise &&
        (listing->table->noise_hidden || catalog_tab_of(screen->screen.view)->has_noise)) {
        buffer_separate(&info->state, ", ");
        buffer_printf(&info->state, "%s hidden as noise", GROUPED(listing->table->noise_hidden));
    }
    for (size_t side = 0; side < screen->side_count; side++) {
        const Run *run = browser->session->runs.studies[screen->sides[side].run]->run;
        if (run->cancelled || run_has_problem(run, PROBLEM_LOSS)) {
            buffer_separate(&info->state, ", ");
            buffer_add_string(&info->state, "incomplete input (8)");
            break;
        }
    }
}

static void add_hints(ListScreen *screen, StatusInfo *info) {
    const Table *table = screen->listing.table;
    const Session *session = screen->screen.browser->session;
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_DIFFERENCES, "differences");
    Row row = listing_row(&screen->listing);
    if (listing_has_children(&screen->listing, row) && !screen->listing.unfolded[row])
        status_add_hint(info, COMMAND_RIGHT, "unfold");
    if (!table->parents && layout_hides_measures(&screen->list.layout, table))
        status_add_hint(info, COMMAND_RIGHT, "more columns");
    list_links_add_hints(screen, info);
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_NEXT_STOP, "next change");
    else if (catalog_tab_of(screen->screen.view)->has_hot_path ||
             (table->hottest != NO_ROW && screen->screen.view != &overview_view))
        status_add_hint(info, COMMAND_HOTTEST, "hottest");
    if (screen->side_count == 1 && table->stops.count)
        status_add_hint(info, COMMAND_NEXT_STOP, "next");
    if (screen->screen.view == &overview_view)
        status_add_hint(info, COMMAND_TAB, "tabs");
    status_add_hint(info, COMMAND_FILTER, "filter");
    if (catalog_tab_of(screen->screen.view)->has_noise)
        status_add_hint(info, COMMAND_HIDE_NOISE, "noise");
    status_add_hint(info, COMMAND_BACK,
                    session->stacks[session->tab].count > 1 || session->below || screen->jumps.count
                        ? "back"
                        : "quit");
    status_add_hint(info, COMMAND_SORT, "sort");
    status_add_hint(info, COMMAND_SEARCH, "search");
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_SWAP, "swap");
}

static void draw_panes(ListScreen *screen, Area area) {
    Listing *listing = &screen->listing;
    Row row = listing_row(listing);
    /* The pane is most of a frame's bytes, and nobody reads it while the rows fly by. */
    if (row != screen->detail_row &&
        (!screen->screen.browser->key_is_held || screen->detail_row == NO_ROW)) {
        screen->detail.scroll = 0;
        screen->detail_row = row;
    }
    Area below = area_take_bottom(&area, detail_height(screen, area.height));
    screen->list.dimmed = screen->detail.focused;
    list_pane_draw(&screen->list, listing, area);
    Query query = list_screen_query(screen);
    const Text names[] = {query.sides[SIDE_A].name, query.sides[SIDE_B].name};
    detail_pane_draw(&screen->detail, &screen->list, listing->table, screen->detail_row, names,
                     below);
}

void list_draw(Screen *base, Area area, StatusInfo *info) {
    ListScreen *screen = (ListScreen *)base;
    if (screen->listing.table && listing_row(&screen->listing) != NO_ROW)
        draw_panes(screen, area);
    else
        draw_nothing(screen, area);
    if (screen->listing.table) {
        describe_state(screen, info);
        add_hints(screen, info);
    }
}
