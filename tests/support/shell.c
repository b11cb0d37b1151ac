#include "tests/support/shell.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 127 };

static void require(bool done) {
    if (!done)
        _exit(CANNOT_RUN);
}

static void set_environment(const Launch *launch) {
    static const char *const unwanted[] = {"NO_COLOR", "LINES", "COLUMNS", "VISUAL", "ESCDELAY"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    setenv("TERM", "xterm-256color", true);
    setenv("LC_ALL", "C.UTF-8", true);
    setenv("EDITOR", "true", true);
    setenv("HOME", scratch_folder(), true);
    for (size_t i = 0; i < COUNT_OF(launch->settings) && launch->settings[i]; i++)
        putenv(text_duplicate(text_of(launch->settings[i])));
}

/* Whatever started the tests may have been ignoring some. */
static void reset_signals(const Launch *launch) {
    static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        signal(numbers[i], SIG_DFL);
    signal(SIGHUP, launch->ignores_hangup ? SIG_IGN : SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void run_job(const Launch *launch, int input) {
    signal(SIGTTOU, SIG_IGN);
    require(setpgid(0, 0) == 0 && tcsetpgrp(STDOUT_FILENO, getpid()) == 0);
    require(input < 0 || dup2(input, STDIN_FILENO) >= 0);
    require(chdir(scratch_folder()) == 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    reset_signals(launch);
    set_environment(launch);
    char *words[COUNT_OF(launch->arguments) + 2] = {text_duplicate(text_of(program_path()))};
    for (size_t i = 0; i < COUNT_OF(launch->arguments) && launch->arguments[i]; i++)
        words[i + 1] = text_duplicate(text_of(launch->arguments[i]));
    execv(words[0], words);
    _exit(CANNOT_RUN);
}

_Noreturn void shell_run(const char *terminal_name, const Launch *launch, int input, int news) {
    signal(SIGHUP, SIG_IGN); /* to outlive a hang-up, and tell how the job took it */
    require(setsid() >= 0);
    int terminal = open(terminal_name, O_RDWR | O_CLOEXEC);
    require(terminal >= 0 && ioctl(terminal, TIOCSCTTY, 0) == 0);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        require(dup2(terminal, standard) >= 0);
    pid_t job = fork();
    require(job >= 0);
    if (!job)
        run_job(launch, input);
    require(write(news, &job, sizeof job) == sizeof job);
    for (;;) {
        int status;
        require(waitpid(job, &status, WUNTRACED) == job);
        if (!WIFSTOPPED(status))
            _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
        require(write(STDOUT_FILENO, STOPPED, strlen(STOPPED)) > 0);
    }
}
