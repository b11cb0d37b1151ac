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
    char reset_sequence[256];
    size_t reset_sequence_length;
    struct sigaction previous[COUNT_OF(endings)];
    char stack[64 * 1024]; /* so that a stack overflow can be handled too */
} saved;

static void restore_terminal(void) {
    ssize_t ignored = write(STDOUT_FILENO, saved.reset_sequence, saved.reset_sequence_length);
    (void)ignored;
    tcsetattr(saved.terminal, TCSANOW, &saved.modes);
}

static void on_ending(int number) {
    restore_terminal();
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (endings[i] == number)
            sigaction(number, &saved.previous[i], NULL);
    raise(number);
}

static void on_resize(int number) {
    (void)number;
    int saved_errno = errno;
    ssize_t ignored = write(saved.wake, "", 1);
    (void)ignored;
    errno = saved_errno;
}

void terminal_restore_arm(int terminal, const struct termios *modes, Text reset_sequence,
                          int wake) {
    saved.terminal = terminal;
    saved.wake = wake;
    saved.modes = *modes;
    saved.reset_sequence_length = MIN(reset_sequence.length, sizeof saved.reset_sequence);
    memcpy(saved.reset_sequence, reset_sequence.data, saved.reset_sequence_length);
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = saved.stack, .ss_size = sizeof saved.stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        sigaction(endings[i], NULL, &saved.previous[i]);
        if (saved.previous[i].sa_handler != SIG_IGN)
            sigaction(endings[i],
                      &(struct sigaction){.sa_handler = on_ending, .sa_flags = SA_ONSTACK}, NULL);
    }
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
    memory_before_giving_up(restore_terminal);
}

void terminal_restore_disarm(void) {
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        sigaction(endings[i], &saved.previous[i], NULL);
    signal(SIGWINCH, SIG_DFL);
    saved.reset_sequence_length = 0;
}
