#include "app/output_file.h"

#include "base/buffer.h"
#include "base/path.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Closes the descriptor, which may be the -1 of a failed open. */
static bool write_to(int descriptor, OutputWriter writer, void *context, Error *error) {
    FILE *file =
        descriptor < 0 || fcntl(descriptor, F_SETFL, 0) != 0 ? NULL : fdopen(descriptor, "w");
    if (!file) {
        error_from_errno(error, "cannot open it");
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    bool written = writer(context, file, error);
    if (fclose(file) == 0 || !written)
        return written;
    error_from_errno(error, "cannot write it");
    return false;
}

/* `old` is NULL for a new file. */
static bool replace(const char *path, const struct stat *old, OutputWriter writer, void *context,
                    Error *error) {
    Buffer beside = {0};
    buffer_printf(&beside, "%.*s.optscope-%ld.tmp", TEXT_ARGS(path_folder(text_of(path))),
                  (long)getpid());
    const char *temporary = buffer_string(&beside);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor >= 0 && old)
        fchmod(descriptor, old->st_mode & 0777);
    bool written = write_to(descriptor, writer, context, error);
    if (written && rename(temporary, path) != 0) {
        error_from_errno(error, "cannot replace it");
        written = false;
    }
    if (!written && descriptor >= 0)
        unlink(temporary);
    buffer_free(&beside);
    return written;
}

bool output_file_write(const char *path, OutputWriter writer, void *context, Error *error) {
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, writer, context, error);
    /* Opening a FIFO that nobody reads would otherwise never return. */
    if (!S_ISREG(old.st_mode))
        return write_to(open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK), writer, context, error);
    char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    if (!target) {
        error_from_errno(error, "cannot open it");
        return false;
    }
    bool written = replace(target, &old, writer, context, error);
    free(target);
    return written;
}
