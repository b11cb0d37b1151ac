#include "capture/scratch.h"

#include "capture/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Nothing is ever written to the lifeline, so the read ends when the program does. */
static _Noreturn void clean_up_after(int lifeline, const char *path, const char *also) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        signal(endings[i], SIG_IGN);
    setsid();
    close(STDIN_FILENO);
    char byte;
    while (read(lifeline, &byte, 1) < 0 && errno == EINTR)
        continue;
    folder_remove(path);
    if (also)
        folder_remove(also);
    _exit(0);
}

static char *make_private_folder(Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    Buffer name = {0};
    buffer_printf(&name, "%s/optscope-XXXXXX", parent);
    char *path = mkdtemp(name.data) ? realpath(name.data, NULL) : NULL;
    if (!path)
        error_set(error, "cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno));
    buffer_free(&name);
    return path;
}

bool scratch_open(Scratch *scratch, const char *also, Error *error) {
    *scratch = (Scratch){.path = make_private_folder(error), .cleaner = -1, .lifeline = -1};
    int ends[2];
    if (scratch->path && pipe(ends) == 0) {
        scratch->cleaner = fork();
        if (scratch->cleaner == 0) {
            close(ends[1]);
            clean_up_after(ends[0], scratch->path, also);
        }
        close(ends[0]);
        scratch->lifeline = ends[1];
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    }
    return scratch->path != NULL;
}

void scratch_close(Scratch *scratch) {
    if (!scratch->path)
        return;
    if (scratch->lifeline >= 0)
        close(scratch->lifeline);
    if (scratch->cleaner > 0)
        waitpid(scratch->cleaner, NULL, 0);
    folder_remove(scratch->path);
    free(scratch->path);
    scratch->path = NULL;
}
