/* The two lines at the top of a frame. They add their click targets to the browser's. */
#ifndef OPTSCOPE_TUI_HEADER_H
#define OPTSCOPE_TUI_HEADER_H

#include "tui/browser.h"

void header_draw_tabs(Browser *browser, Pen line);
/* At the top level, the name of a tab with one view says all that the strip would. */
bool header_has_strip(const Browser *browser);
/* The way to the top screen and the views beside it. Leaves the pen on what is left of the line. */
void header_draw_strip(Browser *browser, Pen *line);

#endif
