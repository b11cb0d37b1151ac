/* Quitting, which first offers to keep a capture that took a while. */
#ifndef OPTSCOPE_TUI_QUITTING_H
#define OPTSCOPE_TUI_QUITTING_H

#include "tui/browser.h"

/* `insists` is for Q, which quits once the offer has been seen. */
void quitting_ask(Browser *browser, bool insists);

#endif
