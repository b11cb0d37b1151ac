#include "capture/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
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

bool file_exists(const char *path) {
    return lstat(path, &(struct stat){0}) == 0;
}

static FILE *open_new(const char *path, mode_t mode) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return descriptor < 0 ? NULL : memory_required(fdopen(descriptor, "w"));
}

bool file_create(const char *path, Text contents, mode_t mode) {
    FILE *file = open_new(path, mode);
    if (!file)
        return false;
    bool written = !contents.length || fwrite(contents.data, contents.length, 1, file) == 1;
    return fclose(file) == 0 && written;
}

bool file_copy(const char *source, const char *target, mode_t mode) {
    enum { BLOCK = 1 << 16 };
    FILE *from = fopen(source, "r");
    if (!from)
        return false;
    FILE *to = open_new(target, mode);
    char block[BLOCK];
    bool copied = to != NULL;
    while (copied && !feof(from)) {
        size_t length = fread(block, 1, sizeof block, from);
        copied = !ferror(from) && fwrite(block, 1, length, to) == length;
    }
    fclose(from);
    return to && fclose(to) == 0 && copied;
}

bool file_flush(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool flushed = fsync(file) == 0;
    close(file);
    return flushed;
}
