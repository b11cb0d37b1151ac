/* A list to choose from, at the foot of the screen, which typing narrows. A zeroed Menu is closed;
 * end with menu_close. */
#ifndef OPTSCOPE_APP_MENU_H
#define OPTSCOPE_APP_MENU_H

#include "app/keys.h"
#include "base/arena.h"
#include "base/pen.h"

typedef struct {
    Text label, note;
    Text alias; /* typing finds the item by this too */
    bool is_dim;
    size_t value;
} MenuItem;

typedef struct {
    const char *title;
    bool is_for_typing; /* otherwise j, k and q act as in a list until something else is typed */
    /* The menu is closed before this is called with the item's value. */
    void (*chosen)(void *context, size_t value);
    void *context;
} MenuPurpose;

typedef struct {
    MenuPurpose purpose;
    ARRAY(MenuItem) items;
    IdArray matches;
    Buffer typed;
    size_t cursor, top;
    Area rows; /* as last drawn */
    Arena arena;
} Menu;

static inline bool menu_is_open(const Menu *menu) {
    return menu->purpose.title != NULL;
}

void menu_open(Menu *menu, MenuPurpose purpose);
/* Copies the item's text. */
void menu_add(Menu *menu, MenuItem item);
/* Puts the cursor on the item that was added last. */
void menu_select_last(Menu *menu);
void menu_close(Menu *menu);
/* False if the key closed the menu and is for the browser, as a tab's number is. */
bool menu_take_key(Menu *menu, KeyCode code);
void menu_click(Menu *menu, size_t row, size_t column);
/* Draws over the bottom of the area, and what was typed in `line`. */
void menu_draw(Menu *menu, Area area, Pen line);

#endif
