#include "tui/terminal_restore.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV,
                              SIGBUS, SIGFPE,  SIGILL, SIGABRT};

static struct {
    int terminal, wake;
    struct termios modes;
    char farewell[256];
    size_t farewell_length;
    struct sigaction previous[COUNT_OF(endings)];
    char stack[64 * 1024]; /* so that a stack overflow can be handled too */
} rescue;

static void restore_terminal(void) {
    ssize_t ignored = write(STDOUT_FILENO, rescue.farewell, rescue.farewell_length);
    (void)ignored;
    tcsetattr(rescue.terminal, TCSANOW, &rescue.modes);
}

static void on_ending(int number) {
    restore_terminal();
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (endings[i] == number)
            sigaction(number, &rescue.previous[i], NULL);
    raise(number);
}

static void on_resize(int number) {
    (void)number;
    int saved = errno;
    ssize_t ignored = write(rescue.wake, "", 1);
    (void)ignored;
    errno = saved;
}

void rescue_arm(int terminal, const struct termios *modes, Text farewell, int wake) {
    rescue.terminal = terminal;
    rescue.wake = wake;
    rescue.modes = *modes;
    rescue.farewell_length = MIN(farewell.length, sizeof rescue.farewell);
    memcpy(rescue.farewell, farewell.data, rescue.farewell_length);
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = rescue.stack, .ss_size = sizeof rescue.stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        sigaction(endings[i], NULL, &rescue.previous[i]);
        if (rescue.previous[i].sa_handler != SIG_IGN)
            sigaction(endings[i],
                      &(struct sigaction){.sa_handler = on_ending, .sa_flags = SA_ONSTACK}, NULL);
    }
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
    memory_before_giving_up(restore_terminal);
}

void rescue_disarm(void) {
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        sigaction(endings[i], &rescue.previous[i], NULL);
    signal(SIGWINCH, SIG_DFL);
    rescue.farewell_length = 0;
}
