/* While a command runs and its capture is put away, signals are noted and do not end us. */
#ifndef OPTSCOPE_CAPTURE_SIGNALS_H
#define OPTSCOPE_CAPTURE_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

enum { SIGNALS_CAUGHT = 6 };

typedef struct {
    struct sigaction actions[SIGNALS_CAUGHT];
} SignalActions;

typedef struct {
    int interrupts; /* how many SIGINTs */
    int ending;     /* SIGTERM or SIGHUP, or 0 */
    bool was_sent;  /* the latest came from a program, and not from the terminal */
} Signals;

/* Returns what signals_release puts back. */
SignalActions signals_catch(void);
void signals_release(const SignalActions *previous);
/* Those since signals_catch. */
Signals signals_caught(void);

#endif
