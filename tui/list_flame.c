/* The list screen's keys, clicks and hints where its tree is drawn as a flame graph. */
#include "tui/list_screen.h"

bool list_flame_act(ListScreen *screen, Command command) {
    if (screen->focus != PANE_LIST)
        return false;
    switch (command) {
    case COMMAND_OPEN:
        return flame_pane_zoom_in(&screen->flame, &screen->listing) ||
               list_links_act(screen, COMMAND_OTHER_LINKS);
    case COMMAND_BACK: return flame_pane_zoom_out(&screen->flame, &screen->listing);
    default: return flame_pane_move(&screen->flame, &screen->listing, command);
    }
}

void list_flame_click(ListScreen *screen, size_t line, size_t column) {
    if (screen->flame.generation != screen->listing.generation)
        return;
    Row row = flame_pane_row_at(&screen->flame, line, column);
    if (row == NO_ROW)
        return;
    screen->focus = PANE_LIST;
    if (row == listing_row(&screen->listing))
        list_flame_act(screen, COMMAND_OPEN);
    else
        listing_reveal(&screen->listing, row);
}

void list_flame_add_hints(const ListScreen *screen, StatusInfo *info) {
    const IdArray *zooms = &screen->flame.zooms;
    bool is_zoomed_here = zooms->count && ARRAY_LAST(*zooms) == listing_row(&screen->listing);
    status_add_hint(info, COMMAND_OPEN, is_zoomed_here ? "code" : "zoom");
    status_add_hint_with_help(info, COMMAND_DOWN, "callee", "To the widest function that it calls");
    status_add_hint_with_help(info, COMMAND_UP, "caller", "To its caller");
    status_add_hint_with_help(info, COMMAND_RIGHT, "next", "To the next box; h or Left goes back");
    status_add_hint(info, COMMAND_NEXT_VIEW, "view");
    status_add_hint(info, COMMAND_OTHER_LINKS, "code");
    status_add_hint(info, COMMAND_HOTTEST, "hottest");
    status_add_hint(info, COMMAND_SEARCH, "search");
    if (zooms->count)
        status_add_hint_with_help(info, COMMAND_BACK, "zoom out", "Undo the last zoom");
}
