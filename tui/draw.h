/* The curses screen as a canvas for pens. */
#ifndef OPTSCOPE_TUI_DRAW_H
#define OPTSCOPE_TUI_DRAW_H

#include "base/pen.h"

Area draw_whole_screen(void);
/* Scrolls what the terminal shows in these lines now. Curses finds a scroll by itself only if the
 * lines are otherwise unchanged, and would send them all again. */
void draw_scroll(Area area, int lines);

#endif
