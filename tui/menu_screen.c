/* A choice among the places that a row leads to. */
#include "base/demangle.h"
#include "tui/browser.h"
#include "tui/screens.h"

typedef struct {
    Screen screen;
    Screen *owner;
    Links links;
    void (*choose)(Screen *owner, const Link *link);
    size_t cursor, top;
    Area rows;
} MenuScreen;

static void draw(Screen *screen, Area area, StatusInfo *info) {
    MenuScreen *menu = (MenuScreen *)screen;
    area = area_take_bottom(&area, MIN(menu->links.list.count, MAX(area.height / 2, 1)) + 1);
    Pen rule = pen_at(area_take_top(&area, area.height > 1), 0);
    pen_write(&rule, TONE_ACCENT, TEXT("─ Go to "));
    pen_fill(&rule, TONE_ACCENT, "─");
    menu->rows = area;
    menu->top =
        MIN(MAX(menu->top, menu->cursor + 1 - MIN(menu->cursor + 1, area.height)), menu->cursor);
    for (size_t i = 0; i < area.height && menu->top + i < menu->links.list.count; i++) {
        const Link *link = &menu->links.list.items[menu->top + i];
        Pen line = pen_at(area, i);
        line.emphasis = menu->top + i == menu->cursor ? EMPHASIS_SELECTED : EMPHASIS_NONE;
        pen_write(&line, TONE_PLAIN, menu->top + i == menu->cursor ? TEXT("► ") : TEXT("  "));
        Buffer offer = {0};
        symbol_add_shortened(&offer, link->offer.length ? link->offer : link->title,
                             pen_room(&line));
        pen_write(&line, TONE_PLAIN, buffer_text(&offer));
        pen_fill(&line, TONE_PLAIN, " ");
        buffer_free(&offer);
    }
    buffer_clear(&info->position);
    buffer_printf(&info->position, "%zu/%zu", menu->cursor + 1, menu->links.list.count);
    status_add_hint(info, COMMAND_OPEN, "go");
    status_add_hint(info, COMMAND_CANCEL, "cancel");
}

static void choose(MenuScreen *menu) {
    MenuScreen closed = *menu;
    menu->links = (Links){0};
    session_pop(closed.screen.browser->session);
    closed.choose(closed.owner, &closed.links.list.items[closed.cursor]);
    links_free(&closed.links);
}

static bool act(Screen *screen, Command command) {
    MenuScreen *menu = (MenuScreen *)screen;
    if (command == COMMAND_OPEN)
        choose(menu);
    else if (command == COMMAND_CANCEL)
        session_pop(screen->browser->session);
    else
        return keys_move(command, &menu->cursor, menu->links.list.count, menu->rows.height);
    return true;
}

static void click(Screen *screen, size_t row) {
    MenuScreen *menu = (MenuScreen *)screen;
    bool inside = row >= menu->rows.top && row < menu->rows.top + menu->rows.height;
    if (inside)
        menu->cursor = MIN(menu->top + row - menu->rows.top, menu->links.list.count - 1);
    act(screen, inside ? COMMAND_OPEN : COMMAND_CANCEL);
}

static void release(Screen *screen) {
    links_free(&((MenuScreen *)screen)->links);
}

Screen *menu_screen_new(Screen *owner, Links *links,
                        void (*chosen)(Screen *owner, const Link *link)) {
    static const ScreenOps ops = {.draw = draw, .act = act, .click = click, .release = release};
    MenuScreen *menu = SCREEN_NEW(MenuScreen, &ops, owner->browser, "Go to");
    menu->screen.is_overlay = true;
    menu->screen.view = owner->view;
    menu->owner = owner;
    menu->links = *links;
    menu->choose = chosen;
    return &menu->screen;
}
