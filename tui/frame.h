/* Draws a whole frame: the tabs, the strip of views, the top screen, and the status line with what
 * stands over it. It is sent by terminal_end_frame. */
#ifndef OPTSCOPE_TUI_FRAME_H
#define OPTSCOPE_TUI_FRAME_H

#include "tui/browser.h"

void frame_draw(Browser *browser);
/* How many of the screen's last lines the message will cover. */
size_t frame_message_lines(const Browser *browser, size_t width);
/* While a task runs: how long until the frame's account of it changes. */
int frame_next_progress_ms(const Browser *browser);

#endif
