/* Restores the terminal when a signal or a lack of memory ends the program. Curses cannot be called
 * then, so what has to be written is worked out beforehand. This is the browser's only global
 * state. */
#ifndef OPTSCOPE_TUI_TERMINAL_RESTORE_H
#define OPTSCOPE_TUI_TERMINAL_RESTORE_H

#include "base/text.h"

#include <termios.h>

/* `reset_sequence` leaves the screen as a shell expects it. A resize writes a byte to `wake`. */
void terminal_restore_arm(int terminal, const struct termios *modes, Text reset_sequence, int wake);
void terminal_restore_disarm(void);

#endif
