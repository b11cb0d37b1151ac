/* The terminal: taking it over, keys, waiting, and giving it back however the program ends.
 * Keys come from the controlling terminal, so data can arrive on standard input. There is one
 * Terminal at a time. */
#ifndef OPTSCOPE_TUI_TERMINAL_H
#define OPTSCOPE_TUI_TERMINAL_H

#include "app/keys.h"
#include "base/error.h"
#include "base/text.h"

typedef struct Terminal Terminal;

typedef struct {
    KeyCode code;
    int row, column; /* of a click */
} Key;

/* If TERM had to be replaced, `notice` says so. */
Terminal *terminal_open(bool mouse, Error *notice, Error *error);
/* Restores the terminal, but frees nothing: terminal_wake may still be called. */
void terminal_give_back(Terminal *terminal);
void terminal_close(Terminal *terminal);

/* False if no key is waiting. */
bool terminal_take_key(Terminal *terminal, Key *key);
/* Sleeps until a key, a resize, terminal_wake or the timeout; a negative one never comes.
 * False once the connection is gone. */
bool terminal_wait(Terminal *terminal, int timeout_ms);
/* Safe on any thread. */
void terminal_wake(void *terminal);
/* Whether earlier frames are still on their way, so that another would only queue behind them. */
bool terminal_is_congested(const Terminal *terminal);

void terminal_begin_frame(Terminal *terminal);
void terminal_end_frame(Terminal *terminal);
/* Remembers what has been drawn so far, for a later frame that cannot draw it again. */
void terminal_keep_frame(Terminal *terminal);
/* False if the size has changed since. */
bool terminal_recall_frame(Terminal *terminal);
void terminal_repaint(Terminal *terminal);

/* Asks the terminal to put the text on its clipboard (OSC 52). */
void terminal_copy(Terminal *terminal, Text text);
/* Shows the terminal as it was found while `use` runs, which gets a descriptor to read
 * keys from. */
void terminal_lend(Terminal *terminal, void (*use)(void *context, int keyboard), void *context);
/* Lends the terminal to a program, without a shell, until that ends. */
bool terminal_run(Terminal *terminal, char *const *arguments, Error *error);

#endif
