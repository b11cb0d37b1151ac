#include "capture/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum { OPEN_FOLDERS_MOST = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS_MOST, FTW_DEPTH | FTW_PHYS);
}

bool folder_make(const char *path, Error *error) {
    enum { ANYONE = 0777 };
    Text whole = text_of(path);
    for (size_t length = 1; length <= whole.length; length++) {
        if (length < whole.length && path[length] != '/')
            continue;
        char *start = text_duplicate(text_head(whole, length));
        bool exists = mkdir(start, ANYONE) == 0 || errno == EEXIST;
        if (!exists)
            error_set(error, "cannot make the folder %s: %s", start, strerror(errno));
        free(start);
        if (!exists)
            return false;
    }
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return FAIL(error, "%s is not a folder", path);
    return access(path, W_OK) == 0 || FAIL(error, "cannot write in %s: %s", path, strerror(errno));
}

bool file_copy(const char *source, const char *target, Error *error) {
    enum { BLOCK = 1 << 16 };
    unlink(target);
    FILE *from = fopen(source, "rb"), *to = from ? fopen(target, "wbx") : NULL;
    char block[BLOCK];
    bool copied = to != NULL;
    while (copied && !feof(from)) {
        size_t length = fread(block, 1, sizeof block, from);
        copied = !ferror(from) && fwrite(block, 1, length, to) == length;
    }
    if ((to && fclose(to) != 0) || !copied) {
        error_set(error, "cannot copy %s to %s: %s", source, target, strerror(errno));
        copied = false;
    }
    if (from)
        fclose(from);
    return copied;
}

/* Nothing is ever written to the lifeline, so the read ends when the program does. */
static _Noreturn void clean_up_after(int lifeline, const char *path) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        signal(endings[i], SIG_IGN);
    setsid();
    close(STDIN_FILENO);
    char byte;
    while (read(lifeline, &byte, 1) < 0 && errno == EINTR)
        continue;
    folder_remove(path);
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

bool scratch_open(Scratch *scratch, Error *error) {
    *scratch = (Scratch){.path = make_private_folder(error), .cleaner = -1, .lifeline = -1};
    int ends[2];
    if (scratch->path && pipe(ends) == 0) {
        scratch->cleaner = fork();
        if (scratch->cleaner == 0) {
            close(ends[1]);
            clean_up_after(ends[0], scratch->path);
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
