/* The list screen's keys that choose the order of its rows. */
#include "table/order.h"
#include "tui/list_screen.h"

static bool is_named(const Table *table, size_t column) {
    return column < table->column_count && table->columns[column].name &&
           table->columns[column].shown != SHOWN_NOWHERE;
}

/* The order that no column gives: that of a comparison by importance, or of the rows themselves. */
static SortOrder own_order(const Table *table) {
    return is_named(table, table->order.column) ? (SortOrder){NO_COLUMN, false} : table->order;
}

static const char *own_order_words(const Table *table) {
    return own_order(table).column == NO_COLUMN ? "The view's own order"
                                                : "The largest changes first";
}

static void set_order(ListScreen *screen, SortOrder order) {
    const Table *table = screen->listing.table;
    screen->listing.wanted.order = order;
    screen->listing.wanted.has_order = true;
    if (!is_named(table, order.column)) {
        browser_say(screen->screen.browser, TONE_PLAIN, "%s%s", own_order_words(table),
                    order.descending == own_order(table).descending ? "" : ", reversed");
        return;
    }
    Buffer title = {0};
    layout_add_title(&title, &table->columns[order.column]);
    browser_say(screen->screen.browser, TONE_PLAIN, "Sorted by %s. %s.", buffer_string(&title),
                table->columns[order.column].help);
    buffer_free(&title);
}

static void invert(ListScreen *screen) {
    SortOrder order = listing_order(&screen->listing);
    set_order(screen, (SortOrder){order.column, !order.descending});
}

void list_sort_by(ListScreen *screen, size_t column) {
    const Table *table = screen->listing.table;
    if (!is_named(table, column))
        set_order(screen, own_order(table));
    else if (column == listing_order(&screen->listing).column)
        invert(screen);
    else
        set_order(screen, order_by(table, column));
}

static bool is_on_screen(const ListScreen *screen, size_t column) {
    return is_named(screen->listing.table, column) &&
           layout_shows(&screen->list.layout, &screen->listing, column);
}

/* The round goes through the columns on screen, and through the view's own order. */
static void step(ListScreen *screen, bool right) {
    const Table *table = screen->listing.table;
    size_t own = table->column_count, column = listing_order(&screen->listing).column;
    column = is_named(table, column) ? column : own;
    do
        column = (column + (right ? 1 : own)) % (own + 1);
    while (column < own && !is_on_screen(screen, column));
    list_sort_by(screen, column);
}

static void chosen(void *screen, size_t column) {
    list_sort_by(screen, column);
}

static void add_column(ListScreen *screen, size_t column) {
    Menu *menu = &screen->screen.browser->menu;
    const Column *declared = &screen->listing.table->columns[column];
    SortOrder order = listing_order(&screen->listing);
    Buffer title = {0};
    layout_add_title(&title, declared);
    if (column == order.column)
        buffer_add_string(&title, order.descending ? " ▼" : " ▲");
    menu_add(menu, (MenuItem){.label = buffer_text(&title),
                              .note = text_of(declared->help),
                              .alias = text_of(declared->name),
                              .value = column});
    if (column == order.column)
        menu_select_last(menu);
    buffer_free(&title);
}

/* The columns on screen come first. */
static void open_menu(ListScreen *screen) {
    Menu *menu = &screen->screen.browser->menu;
    const Table *table = screen->listing.table;
    menu_open(menu, (MenuPurpose){.title = "Sort by", .chosen = chosen, .context = screen});
    menu_add(menu, (MenuItem){.label = text_of(own_order_words(table)), .value = NO_COLUMN});
    for (size_t hidden = 0; hidden < 2; hidden++)
        for (size_t column = 0; column < table->column_count; column++)
            if (is_named(table, column) && is_on_screen(screen, column) != hidden)
                add_column(screen, column);
}

bool list_sort_act(ListScreen *screen, Command command) {
    switch (command) {
    case COMMAND_SORT: open_menu(screen); break;
    case COMMAND_SORT_LEFT:
    case COMMAND_SORT_RIGHT: step(screen, command == COMMAND_SORT_RIGHT); break;
    case COMMAND_INVERT: invert(screen); break;
    default: return false;
    }
    return true;
}
