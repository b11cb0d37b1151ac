#include "tui/views.h"

#include "tui/list_screen.h"

#include <ctype.h>
#include <strings.h>

ViewList views_beside(const Session *session, const View *view) {
    const Tab *tab = catalog_tab_of(view);
    bool is_empty = !session_view_with_data(session, tab->position);
    ViewList list = {0};
    for (const View *const *other = tab->views; *other; other++)
        if (*other == view || (!(*other)->unlisted && !view->needs_focus &&
                               (is_empty || session_view_has_data(session, *other))))
            list.items[list.count++] = *other;
    return list;
}

void views_add_label(Buffer *out, const View *view) {
    const char *tab = catalog_tab_of(view)->name, *name = view->label ? view->label : view->name;
    if (strncasecmp(name, tab, strlen(tab)) == 0 && name[strlen(tab)] == '-')
        name += strlen(tab) + 1;
    buffer_printf(out, "%c%s", toupper(name[0]), name + 1);
}

void views_ensure_screen(Browser *browser) {
    Session *session = browser->session;
    if (session_top(session) || !session->runs.count)
        return;
    const View *view = session_view_with_data(session, session->tab);
    if (!view)
        view = catalog_tabs().items[session->tab]->views[0];
    session_push(session, list_screen_new(browser, view));
}

static void go_to_top_level(Session *session) {
    while (session->stacks[session->tab].count > 1)
        session_pop(session);
}

void views_go_to_tab(Browser *browser, size_t number) {
    TabList tabs = session_tabs(browser->session);
    if (number > tabs.count)
        return;
    size_t tab = tabs.items[number - 1]->position;
    if (tab == browser->session->tab && !browser->help)
        go_to_top_level(browser->session);
    browser_close_help(browser);
    browser->session->tab = tab;
}

void views_switch(Browser *browser, const View *view) {
    Screen *top = session_top(browser->session);
    if (top->view == view)
        return;
    Screen *parked = session_parked(browser->session, view);
    session_replace_top(browser->session, list_screen_beside(top, view, parked));
}

void views_step(Browser *browser, bool forwards) {
    const View *view = session_top(browser->session)->view;
    ViewList views = views_beside(browser->session, view);
    size_t at = 0;
    while (views.items[at] != view)
        at++;
    if (views.count > 1)
        views_switch(browser, views.items[(at + (forwards ? 1 : views.count - 1)) % views.count]);
    else
        browser_say(browser, TONE_DIM, "There is no other view of this; : lists them all.");
}

static void go_to_view(void *context, size_t position) {
    Browser *browser = context;
    const View *view = catalog_views().items[position];
    browser_close_help(browser);
    browser->session->tab = catalog_tab_of(view)->position;
    go_to_top_level(browser->session);
    views_ensure_screen(browser);
    if (session_top(browser->session))
        views_switch(browser, view);
}

/* The views that have something to show come first. */
void views_open_menu(Browser *browser) {
    menu_open(&browser->menu, (MenuPurpose){"Go to view", true, go_to_view, browser});
    ViewList views = catalog_views();
    Arena arena = {0};
    for (size_t empty = 0; empty < 2; empty++) {
        for (size_t i = 0; i < views.count; i++) {
            const View *view = views.items[i];
            const Tab *tab = catalog_tab_of(view);
            if (view->needs_focus || session_view_has_data(browser->session, view) == empty)
                continue;
            menu_add(&browser->menu,
                     (MenuItem){.label = text_of(view->name),
                                .note = text_of(view->help),
                                .alias = arena_printf(&arena, "%s %s", tab->name, view->title),
                                .is_dim = empty,
                                .value = i});
        }
    }
    arena_free(&arena);
}
