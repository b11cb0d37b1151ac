#include "capture/kept_folder.h"

#include "base/intern.h"
#include "base/path.h"
#include "capture/files.h"
#include "input/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

const char *kept_folder_path(KeptFolder *folder, const char *name) {
    Buffer path = {0};
    buffer_add_string(&path, folder->path);
    path_join(&path, text_of(name));
    return arena_keep(&folder->index.arena, &path).data;
}

const char *kept_folder_copy_path(KeptFolder *folder, const KeptSource *source) {
    Buffer name = {0};
    kept_source_add_copy_path(source, &name);
    return kept_folder_path(folder, arena_keep(&folder->index.arena, &name).data);
}

const KeptFile *kept_folder_find(const KeptFolder *folder, const char *name) {
    ARRAY_EACH(file, folder->index.files)
        if (strcmp(file->path, name) == 0)
            return file;
    return NULL;
}

/* While files are being renamed, the index lists the old and the new ones. If optscope was killed
 * just then, a name is listed twice, and the contents tell which entry is right. */
static void forget_missing_files(KeptFolder *folder) {
    KeptIndex *index = &folder->index;
    Interner names = {0};
    size_t count = 0;
    ARRAY_EACH(file, index->files) {
        const char *path = kept_folder_path(folder, file->path);
        if (!file_exists(path))
            continue;
        StringId id = interner_add(&names, text_of(file->path));
        if (id == count)
            index->files.items[count++] = *file;
        else if (whole_file_has_hash(path, file->hash))
            index->files.items[id] = *file;
    }
    index->files.count = count;
    interner_free(&names);
}

static bool read_index(KeptFolder *folder, Error *error) {
    const char *path = kept_folder_path(folder, KEPT_INDEX);
    Buffer text = {0};
    Error cause;
    bool is_usable = whole_file_read(path, &text)
                         ? kept_index_parse(&folder->index, buffer_text(&text), &cause)
                         : errno == ENOENT || FAIL(&cause, "%s", strerror(errno));
    buffer_free(&text);
    if (!is_usable)
        return FAIL(error, "cannot use %s: %s. Keep in another folder", path, cause.message);
    const char *real = arena_adopt(&folder->index.arena, realpath(folder->path, NULL));
    if (!real)
        return FAIL(error, "cannot open %s: %s", folder->path, strerror(errno));
    kept_index_move(&folder->index, real);
    forget_missing_files(folder);
    return true;
}

bool kept_folder_open(KeptFolder *folder, const char *path, Error *error) {
    *folder = (KeptFolder){.path = path, .lock = -1};
    return folder_make(path, error) && read_index(folder, error);
}

bool kept_folder_open_to_write(KeptFolder *folder, const char *path, Error *error) {
    *folder = (KeptFolder){.path = path, .lock = -1};
    if (!folder_make(kept_folder_path(folder, KEPT_OWN_FOLDER), error))
        return false;
    const char *lock = kept_folder_path(folder, KEPT_OWN_FOLDER "/lock");
    folder->lock = open(lock, O_WRONLY | O_CREAT | O_CLOEXEC, MODE_SHARED);
    if (folder->lock < 0 || lockf(folder->lock, F_LOCK, 0) != 0)
        return FAIL(error, "cannot lock %s: %s", lock, strerror(errno));
    return read_index(folder, error);
}

void kept_folder_close(KeptFolder *folder) {
    if (folder->lock >= 0)
        close(folder->lock);
    kept_index_free(&folder->index);
}

void kept_folder_remove(const KeptFolder *folder, const char *path) {
    char *above = text_duplicate(text_of(path));
    for (bool is_gone = unlink(path) == 0; is_gone;) {
        *strrchr(above, '/') = '\0';
        is_gone = strlen(above) > strlen(folder->path) && rmdir(above) == 0;
    }
    free(above);
}
