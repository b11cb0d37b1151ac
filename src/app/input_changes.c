#include "app/input_changes.h"

#include "input/walk.h"
#include "load/capture_name.h"

#include <sys/stat.h>

void input_changes_start(InputChanges *changes, const PathList *paths, const RunSet *runs,
                         uint64_t load_started_ms, uint64_t now_ms) {
    /* A growing log is being loaded for a tenth of the time at most. */
    uint64_t load_ms = now_ms - MIN(now_ms, load_started_ms);
    *changes = (InputChanges){.paths = paths,
                              .list_count = runs->count,
                              .load_started_ms = load_started_ms,
                              .growing_pause_ms = MAX(INPUTS_GROWING_MS, 10 * load_ms)};
    for (size_t side = 0; side < runs->count; side++) {
        const Run *run = runs->studies[side]->run;
        ARRAY_EACH(input, run->inputs)
            if (input->format_count)
                interner_add(&changes->loaded, run_text(run, input->path));
    }
}

static uint64_t hash_with(Text path, uint64_t first, uint64_t second) {
    const uint64_t words[] = {text_hash(path), first, second};
    return text_hash((Text){(const char *)words, sizeof words});
}

static void add_file(const InputChanges *changes, const FoundFile *file, InputLook *look) {
    Text path = text_of(file->path);
    bool was_loaded = interner_find(&changes->loaded, path) != NO_ID;
    struct stat status;
    if ((!was_loaded && !file->named && capture_name_of(path).kind == NAME_OTHER) ||
        stat(file->path, &status) != 0) {
        look->others += hash_with(path, file->size, (uint64_t)file->modified);
        return;
    }
    look->captures += hash_with(path, (uint64_t)status.st_size, time_ms(status.st_ctim));
    look->identities += hash_with(path, status.st_ino, 0);
    look->bytes += (uint64_t)status.st_size;
    look->filled += was_loaded && status.st_size;
    look->latest_ms = MAX(look->latest_ms, time_ms(status.st_ctim));
}

static InputLook take_look(const InputChanges *changes, const Cancel *cancel) {
    InputLook look = {0};
    for (size_t list = 0; list < changes->list_count; list++) {
        Walk walk = {0};
        ARRAY_EACH(path, changes->paths[list])
            walk_add(&walk, *path, cancel);
        ARRAY_EACH(file, walk.files)
            if (file->kind == FILE_REGULAR && !cancel_requested(cancel))
                add_file(changes, file, &look);
        walk_free(&walk);
    }
    return look;
}

static void note_look(InputChanges *changes, InputLook look, uint64_t now_ms) {
    const InputLook *last = &changes->last;
    if (!changes->has_looked) {
        changes->has_looked = true;
        changes->first = look;
        /* A time in the future is another machine's clock. */
        changes->has_changed =
            look.latest_ms > changes->load_started_ms && look.latest_ms <= now_ms;
        changes->captures_changed_ms = changes->growing_since_ms = now_ms;
    } else if (look.captures != last->captures) {
        bool has_grown = look.identities == last->identities && look.bytes > last->bytes;
        if (!has_grown || !changes->has_changed)
            changes->growing_since_ms = now_ms;
        changes->has_changed = true;
        changes->captures_changed_ms = now_ms;
    }
    if (look.others != last->others)
        changes->others_changed_ms = now_ms;
    changes->last = look;
}

InputState input_changes_look(InputChanges *changes, uint64_t now_ms, const Cancel *cancel) {
    note_look(changes, take_look(changes, cancel), now_ms);
    if (!changes->has_changed)
        return INPUTS_SAME;
    bool is_whole = changes->last.filled >= changes->first.filled;
    uint64_t latest_ms = MAX(changes->captures_changed_ms, changes->others_changed_ms);
    bool is_quiet = (is_whole && now_ms >= latest_ms + INPUTS_QUIET_MS) ||
                    now_ms >= changes->captures_changed_ms + INPUTS_PATIENCE_MS;
    bool keeps_growing = is_whole && changes->captures_changed_ms >=
                                         changes->growing_since_ms + changes->growing_pause_ms;
    return is_quiet || keeps_growing ? INPUTS_READY : INPUTS_CHANGING;
}

void input_changes_free(InputChanges *changes) {
    interner_free(&changes->loaded);
}
