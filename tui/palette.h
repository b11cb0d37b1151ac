/* How each tone looks on each background, with 256 colours, with 8, and with none. */
#ifndef OPTSCOPE_TUI_PALETTE_H
#define OPTSCOPE_TUI_PALETTE_H

#include "base/pen.h"

/* Call it once curses has started. */
void palette_choose(void);
/* Sets the look of the text that is drawn next. */
void palette_apply(Tone tone, Emphasis emphasis);

#endif
