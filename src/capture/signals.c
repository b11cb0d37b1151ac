#include "capture/signals.h"

#include <stddef.h>

/* SIGPIPE and SIGXFSZ are caught so that a write to a dropped connection, or past a limit on the
 * size of files, merely fails. If they were ignored, the command would inherit that. SIGCHLD wakes
 * us as soon as the command ends, which counts when a build has thousands. */
static const int caught[SIGNALS_CAUGHT] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ, SIGCHLD};

static struct { volatile sig_atomic_t interrupts, was_sent, ending; } noted;

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (number == SIGPIPE || number == SIGXFSZ || number == SIGCHLD)
        return;
    if (number == SIGINT)
        noted.interrupts++;
    else
        noted.ending = number;
    noted.was_sent = info->si_code == SI_USER;
}

SignalActions signals_catch(void) {
    noted.interrupts = noted.was_sent = noted.ending = 0;
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    SignalActions previous;
    for (size_t i = 0; i < SIGNALS_CAUGHT; i++) {
        sigaction(caught[i], NULL, &previous.actions[i]);
        if (previous.actions[i].sa_handler != SIG_IGN || caught[i] == SIGINT)
            sigaction(caught[i], &action, NULL);
    }
    return previous;
}

void signals_release(const SignalActions *previous) {
    for (size_t i = 0; i < SIGNALS_CAUGHT; i++)
        sigaction(caught[i], &previous->actions[i], NULL);
}

Signals signals_caught(void) {
    return (Signals){noted.interrupts, noted.ending, noted.was_sent != 0};
}
