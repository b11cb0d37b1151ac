/* The screens besides the list: help, a player, and a menu of links. */
#ifndef OPTSCOPE_TUI_SCREENS_H
#define OPTSCOPE_TUI_SCREENS_H

#include "app/screen.h"
#include "core/player.h"

Screen *help_screen_new(Browser *browser, const View *view);
/* `run` is the number of a run of the run set. */
Screen *player_screen_new(Browser *browser, const Player *player, size_t run, Text focus);
/* Offers the links, and takes them over. `chosen` is called once the menu has closed. */
Screen *menu_screen_new(Screen *owner, Links *links,
                        void (*chosen)(Screen *owner, const Link *link));

#endif
