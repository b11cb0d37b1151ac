#include "capture/keep.h"

#include "base/path.h"
#include "capture/files.h"
#include "capture/keep_check.h"
#include "capture/products.h"
#include "core/captured.h"
#include "input/whole_file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file that has been written beside, and the path that it will be renamed to. */
typedef struct {
    const char *staged, *target;
} Move;

/* The new entries follow the old ones in the folder's index. */
typedef struct {
    KeptFolder folder;
    CapturePlan *plan;
    const char *staging;
    uint64_t capture; /* the number of the first new group */
    size_t old_files;
    ARRAY(Move) moves;
    Error *error;
} Keeping;

void keep_add_staging_path(const char *folder, Buffer *out) {
    buffer_printf(out, "%s/" KEPT_OWN_FOLDER "/writing/%ld", folder, (long)getpid());
}

static bool cannot_write(Keeping *keeping, const char *path) {
    return FAIL(keeping->error, "cannot write %s: %s", path, strerror(errno));
}

static const char *add_move(Keeping *keeping, const char *target) {
    const char *staged =
        arena_printf(&keeping->plan->arena, "%s/%zu", keeping->staging, keeping->moves.count).data;
    ARRAY_PUSH(keeping->moves, (Move){staged, target});
    return staged;
}

static bool is_old_and_replaced(const Keeping *keeping, const KeptFile *file) {
    return file->capture < keeping->capture && keep_replaces(keeping->plan, file);
}

static bool is_free(Keeping *keeping, const char *name) {
    bool is_vacated = false;
    ARRAY_EACH(file, keeping->folder.index.files) {
        if (strcmp(file->path, name) != 0)
            continue;
        if (!is_old_and_replaced(keeping, file))
            return false;
        is_vacated = true;
    }
    return is_vacated || !file_exists(kept_folder_path(&keeping->folder, name));
}

/* The records of a second m.c get the current folder's name before theirs, which is then shown with
 * the file. Otherwise a number is put in, as in perf.2.data. */
static const char *choose_name(Keeping *keeping, const CapturedFile *file) {
    Arena *arena = &keeping->plan->arena;
    const char *name = file->name;
    if (!is_free(keeping, name) && keeping->plan->builds &&
        kept_folder_find(&keeping->folder, name)) {
        Text here = path_ending(text_of(plan_absolute_path(keeping->plan, ".")), 1);
        name = arena_printf(arena, "%s/%s", here.length ? here.data : "root", name).data;
    }
    Text rest = path_ending(text_of(file->name), 1), stem = text_take_field(&rest, ".");
    Text above = path_folder(text_of(file->name));
    for (size_t number = 2; !is_free(keeping, name); number++) {
        name = arena_printf(arena, "%.*s%.*s.%zu.%.*s", TEXT_ARGS(above), TEXT_ARGS(stem), number,
                            TEXT_ARGS(rest))
                   .data;
    }
    return name;
}

static WordList list_subjects(CapturePlan *plan, const CapturedFile *file) {
    WordList subjects = {0};
    ARRAY_PUSH(subjects, file->subject);
    ARRAY_PUSH(subjects, plan->command_subject);
    ARRAY_EACH(subject, file->made_from)
        ARRAY_PUSH(subjects, *subject);
    arena_adopt(&plan->arena, subjects.items);
    return subjects;
}

/* Within one file system, a link saves copying a trace of gigabytes. */
static bool stage_file(Keeping *keeping, const CapturedFile *file) {
    KeptFile entry = {.capture = keeping->capture + file->group,
                      .path = choose_name(keeping, file),
                      .subjects = list_subjects(keeping->plan, file),
                      .flags = file->flags};
    const char *target = kept_folder_path(&keeping->folder, entry.path);
    const char *staged = add_move(keeping, target);
    bool is_private = keeping->plan->is_private;
    if (is_private && chmod(file->path, MODE_PRIVATE) != 0)
        return cannot_write(keeping, file->path);
    bool is_staged = link(file->path, staged) == 0 ||
                     file_copy(file->path, staged, is_private ? MODE_PRIVATE : MODE_SHARED);
    if (!is_staged || !whole_file_hash(staged, &entry.hash))
        return cannot_write(keeping, target);
    ARRAY_PUSH(keeping->folder.index.files, entry);
    return true;
}

static bool stage_source(Keeping *keeping, const SourceCopy *copy) {
    KeptSource entry = copy->entry;
    entry.capture += keeping->capture;
    ARRAY_PUSH(keeping->folder.index.sources, entry);
    const char *target = kept_folder_copy_path(&keeping->folder, &entry);
    return file_exists(target) ||
           source_copy_write(copy, add_move(keeping, target), keeping->error);
}

static bool stage_index(Keeping *keeping, const KeptIndex *index) {
    const char *target = kept_folder_path(&keeping->folder, KEPT_INDEX);
    Buffer text = {0};
    kept_index_format(index, &text);
    bool written = file_create(add_move(keeping, target), buffer_text(&text), MODE_SHARED) ||
                   cannot_write(keeping, target);
    buffer_free(&text);
    return written;
}

static bool has_capture(const KeptIndex *index, uint64_t capture) {
    ARRAY_EACH(file, index->files)
        if (file->capture == capture)
            return true;
    return false;
}

/* The index as it is to be. It borrows its strings. */
static KeptIndex without_replaced(const Keeping *keeping) {
    const KeptIndex *both = &keeping->folder.index;
    KeptIndex index = {.folder = both->folder};
    ARRAY_EACH(file, both->files)
        if (!is_old_and_replaced(keeping, file))
            ARRAY_PUSH(index.files, *file);
    ARRAY_EACH(source, both->sources)
        if (has_capture(&index, source->capture))
            ARRAY_PUSH(index.sources, *source);
    return index;
}

/* After this, only renaming is left, which needs no room. */
static bool make_ready(Keeping *keeping, KeepingTime time) {
    ARRAY_EACH(move, keeping->moves) {
        Text above = arena_copy(&keeping->plan->arena, path_folder(text_of(move->target)));
        if (!folder_make(above.data, keeping->error))
            return false;
        if (time == KEEP_FOR_GOOD && !file_flush(move->staged))
            return cannot_write(keeping, move->target);
    }
    return true;
}

static bool rename_moves(Keeping *keeping, size_t first, size_t end) {
    for (const Move *move = keeping->moves.items + first; move < keeping->moves.items + end; move++)
        if (rename(move->staged, move->target) != 0)
            return cannot_write(keeping, move->target);
    return true;
}

static void remove_replaced(Keeping *keeping, const KeptIndex *after) {
    KeptFolder *folder = &keeping->folder;
    Interner wanted = {0};
    ARRAY_EACH(file, after->files)
        interner_add(&wanted, text_of(kept_folder_path(folder, file->path)));
    ARRAY_EACH(source, after->sources)
        interner_add(&wanted, text_of(kept_folder_copy_path(folder, source)));
    ARRAY_EACH(file, folder->index.files) {
        const char *path = kept_folder_path(folder, file->path);
        if (interner_find(&wanted, text_of(path)) == NO_ID)
            kept_folder_remove(folder, path);
    }
    ARRAY_EACH(source, folder->index.sources) {
        const char *path = kept_folder_copy_path(folder, source);
        if (interner_find(&wanted, text_of(path)) == NO_ID &&
            whole_file_has_hash(path, source->hash))
            kept_folder_remove(folder, path);
    }
    interner_free(&wanted);
}

/* An index of both captures goes in first. So at any moment, every file of ours is listed, and the
 * next capture can replace it. */
static bool commit(Keeping *keeping, KeepingTime time) {
    size_t contents = keeping->moves.count;
    KeptIndex after = without_replaced(keeping);
    bool is_in = stage_index(keeping, &keeping->folder.index) && stage_index(keeping, &after) &&
                 make_ready(keeping, time) && rename_moves(keeping, contents, contents + 1) &&
                 rename_moves(keeping, 0, contents);
    if (is_in)
        remove_replaced(keeping, &after);
    kept_index_free(&after);
    return is_in && rename_moves(keeping, contents + 1, contents + 2);
}

static bool write_capture(Keeping *keeping, const SourceCopies *sources, KeepingTime time) {
    const KeptIndex *index = &keeping->folder.index;
    keeping->old_files = index->files.count;
    ARRAY_EACH(file, index->files)
        keeping->capture = MAX(keeping->capture, file->capture + 1);
    ARRAY_EACH(source, index->sources)
        keeping->capture = MAX(keeping->capture, source->capture + 1);
    ARRAY_EACH(file, keeping->plan->files)
        if (!stage_file(keeping, file))
            return false;
    ARRAY_EACH(copy, *sources)
        if (!stage_source(keeping, copy))
            return false;
    return commit(keeping, time);
}

bool keep_capture(const char *path, KeepingTime time, CapturePlan *plan,
                  const SourceCopies *sources, WordList *paths, Error *error) {
    Buffer staging = {0};
    keep_add_staging_path(path, &staging);
    const char *all_staging = arena_copy(&plan->arena, path_folder(buffer_text(&staging))).data;
    Keeping keeping = {.plan = plan,
                       .staging = arena_keep(&plan->arena, &staging).data,
                       .capture = 1,
                       .error = error};
    KeptFolder *folder = &keeping.folder;
    bool is_kept = false;
    if (kept_folder_open_to_write(folder, path, error)) {
        folder_remove(all_staging); /* what a crash of the machine left */
        if (plan->builds)
            products_replace_profiles(plan, &folder->index);
        is_kept = keep_check_replaced_files(folder, plan, error) &&
                  folder_make(keeping.staging, error) && write_capture(&keeping, sources, time);
        folder_remove(all_staging);
    }
    for (size_t i = keeping.old_files; is_kept && i < folder->index.files.count; i++) {
        const char *kept = kept_folder_path(folder, folder->index.files.items[i].path);
        ARRAY_PUSH(*paths, arena_copy(&plan->arena, text_of(kept)).data);
    }
    kept_folder_close(folder);
    ARRAY_FREE(keeping.moves);
    return is_kept;
}
