/* Draws a whole frame: tabs, breadcrumb, the top screen or the load's progress, and the status
 * line. */
#ifndef OPTSCOPE_TUI_FRAME_H
#define OPTSCOPE_TUI_FRAME_H

#include "tui/browser.h"

void frame_draw(Browser *browser);
/* The tab at that column of the top line, or catalog_tabs().count. */
size_t frame_tab_at(size_t column);

#endif
