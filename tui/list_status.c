/* What the list screen says in the status line. */
#include "base/number.h"
#include "tui/list_screen.h"

static void describe_state(const ListScreen *screen, StatusInfo *info) {
    const Listing *listing = &screen->listing;
    const Browser *browser = screen->screen.browser;

    const FlameBoxes *boxes = &screen->flame.boxes;
    if (listing->visible.count && boxes->count)
        buffer_printf(&info->position, "level %zu/%u",
                      table_depth(listing->table, listing_row(listing)) + 1,
                      ARRAY_LAST(*boxes).depth + 1);
    else if (listing->visible.count)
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
            buffer_add_string(&info->state, "incomplete input (see Inputs)");
            break;
        }
    }
}

static void add_hints(ListScreen *screen, StatusInfo *info) {
    const Table *table = screen->listing.table;

    if (screen->focus != PANE_LIST)
        status_add_hint(info, COMMAND_OTHER_PANE, "next pane");
    if (screen->focus != PANE_LIST || screen->enlarged || list_screen_is_split(screen))
        status_add_hint(info, COMMAND_ENLARGE, screen->enlarged ? "shrink" : "enlarge");
    if (screen->screen.view->is_flame_graph) {
        list_flame_add_hints(screen, info);
        return;
    }
    Row row = listing_row(&screen->listing);
    if (listing_has_children(&screen->listing, row) && !screen->listing.unfolded[row])
        status_add_hint(info, COMMAND_RIGHT, "unfold");

    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_DIFFERENCES, "differences");
    list_links_add_hints(screen, info);
    if (screen->side_count == SIDE_COUNT) {
        status_add_hint(info, COMMAND_NEXT_STOP, "next change");
    } else if (catalog_tab_of(screen->screen.view)->has_hot_path ||
               (table->hottest != NO_ROW && screen->screen.view != &overview_view)) {
        status_add_hint(info, COMMAND_HOTTEST, "hottest");
    }
    if (screen->side_count == 1 && table->stops.count)
        status_add_hint(info, COMMAND_NEXT_STOP, "next");
    if (screen->screen.view == &overview_view)
        status_add_hint(info, COMMAND_TAB, "tabs");
    status_add_hint(info, COMMAND_FILTER, "filter");
    if (list_screen_is_split(screen))
        status_add_hint_with_help(info, COMMAND_RIGHT, "one table",
                                  "Both runs in one table, with more columns; h comes back");
    else if (!listing_has_children(&screen->listing, row) &&
             layout_hides_measures(&screen->list.layout, table))
        status_add_hint(info, COMMAND_RIGHT, "more columns");
    if (catalog_tab_of(screen->screen.view)->has_noise)
        status_add_hint(info, COMMAND_HIDE_NOISE, "noise");
    if (list_screen_can_go_back(screen))
        status_add_hint(info, COMMAND_BACK, "back");
    status_add_hint(info, COMMAND_SORT, "sort");
    status_add_hint(info, COMMAND_SEARCH, "search");
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_SWAP, "swap");
}

void list_status_describe(ListScreen *screen, StatusInfo *info) {
    describe_state(screen, info);
    add_hints(screen, info);
}
