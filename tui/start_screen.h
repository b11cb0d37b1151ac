/* The screen of a bare `optscope`. It takes the terminal, and gives it back. */
#ifndef OPTSCOPE_TUI_START_SCREEN_H
#define OPTSCOPE_TUI_START_SCREEN_H

#include "app/start.h"

/* NULL if the person left, or if the terminal cannot be used, which `error` then says. */
const StartChoice *start_screen_choose(const StartChoices *choices, bool mouse, Error *error);

#endif
