#include "capture/keep_late.h"

#include "base/path.h"
#include "capture/files.h"
#include "capture/kept_folder.h"
#include "capture/side.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool capture_is_temporary(const Capture *capture) {
    ARRAY_EACH(path, capture->files)
        if (path_is_under(text_of(*path), text_of(capture->scratch.path)))
            return true;
    return false;
}

static bool make_folder_for(const char *path, Error *error) {
    char *above = text_duplicate(path_folder(text_of(path)));
    bool is_made = folder_make(above, error);
    free(above);
    return is_made;
}

/* A private file stays private. Two captures can list one copy of a source. */
static bool bring_over(const char *source, const char *target, Error *error) {
    struct stat status;
    if (!make_folder_for(target, error))
        return false;
    return file_exists(target) || link(source, target) == 0 ||
           (stat(source, &status) == 0 &&
            file_copy(source, target, status.st_mode & MODE_SHARED)) ||
           FAIL(error, "cannot write %s: %s", target, strerror(errno));
}

/* The index names the new folder as its own, or the project would be taken to have moved too. */
static bool copy_folder(KeptFolder *from, KeptFolder *to, Error *error) {
    ARRAY_EACH(file, from->index.files)
        if (!bring_over(kept_folder_path(from, file->path), kept_folder_path(to, file->path),
                        error))
            return false;
    ARRAY_EACH(source, from->index.sources)
        if (!bring_over(kept_folder_copy_path(from, source), kept_folder_copy_path(to, source),
                        error))
            return false;
    const char *path = kept_folder_path(to, KEPT_INDEX);
    Buffer text = {0};
    from->index.folder = to->index.folder;
    kept_index_format(&from->index, &text);
    bool is_written = file_create(path, buffer_text(&text), MODE_SHARED) ||
                      FAIL(error, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&text);
    return is_written;
}

bool capture_keep_late(const Capture *capture, const char *path, Error *error) {
    if (mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) != 0)
        return FAIL(error, "cannot make %s: %s", path, strerror(errno));
    CapturePlan plan = {0};
    KeptFolder from = {.lock = -1}, to = {.lock = -1};
    bool is_kept = kept_folder_open(&from, side_own_folder(capture, &plan), error) &&
                   kept_folder_open_to_write(&to, path, error) && copy_folder(&from, &to, error);
    kept_folder_close(&to);
    kept_folder_close(&from);
    arena_free(&plan.arena);
    if (!is_kept)
        folder_remove(path);
    return is_kept;
}
