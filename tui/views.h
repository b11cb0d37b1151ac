/* Going from view to view: within a tab, and to any by its name. */
#ifndef OPTSCOPE_TUI_VIEWS_H
#define OPTSCOPE_TUI_VIEWS_H

#include "tui/browser.h"

/* The views that can take this one's place, itself among them. Those without data are left
 * out, unless the whole tab has none. */
ViewList views_beside(const Session *session, const View *view);
/* Adds the view's name as the strip has it: "Guards" for jit-guards. */
void views_add_label(Buffer *out, const View *view);

/* Gives the open tab its first screen, once there are runs. */
void views_ensure_screen(Browser *browser);
/* By its number on the screen. If the tab is open already, goes to its top level. */
void views_go_to_tab(Browser *browser, size_t number);
/* Shows another view in the place of the top screen, which must be a list. */
void views_switch(Browser *browser, const View *view);
void views_step(Browser *browser, bool forwards);
void views_open_menu(Browser *browser);

#endif
