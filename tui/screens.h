/* The screens besides the list: help and a player. */
#ifndef OPTSCOPE_TUI_SCREENS_H
#define OPTSCOPE_TUI_SCREENS_H

#include "app/screen.h"
#include "core/player.h"

/* Help on that screen, which may be NULL, starting with the keys that it hints at. */
Screen *help_screen_new(Browser *browser, const Screen *subject, const Hints *hints);
/* `run` is the number of a run of the run set. */
Screen *player_screen_new(Browser *browser, const Link *link, size_t run);

#endif
