#include "remarks/read/log_folders.h"

#include "base/path.h"

#include <unistd.h>

enum { OPEN_FOLDERS_MOST = 256 };

typedef struct {
    uint64_t age; /* of the open folders, when `path` was chosen */
    StringId path;
    StringId folder; /* where it last was for certain, plus one */
} KnownFile;

typedef struct {
    Run *run;
    IdArray open; /* the latest last */
    uint64_t age;
    ARRAY(KnownFile) files; /* by name */
    Buffer joined, tidy;
} Folders;

static Text path_in(Folders *folders, StringId folder, StringId name) {
    buffer_set(&folders->joined, run_text(folders->run, folder));
    path_join(&folders->joined, run_text(folders->run, name));
    buffer_clear(&folders->tidy);
    path_add_tidy(&folders->tidy, buffer_text(&folders->joined));
    return buffer_text(&folders->tidy);
}

static bool is_above(const Run *run, StringId outer, StringId inner) {
    return path_is_under(run_text(run, inner), run_text(run, outer));
}

/* Under make -j, several folders are open, and a line does not say which it came from. */
static StringId choose_folder(Folders *folders, StringId name, KnownFile *known) {
    StringId latest = ARRAY_LAST(folders->open), holder = NO_ID;
    bool is_nested = true, was_open = false, has_rivals = false;
    ARRAY_EACH(folder, folders->open) {
        is_nested &= is_above(folders->run, *folder, latest);
        was_open |= *folder + 1 == known->folder;
        path_in(folders, *folder, name);
        if (*folder != holder && access(buffer_string(&folders->tidy), F_OK) == 0) {
            has_rivals |= holder != NO_ID;
            holder = *folder;
        }
    }
    if (holder != NO_ID && (is_nested || !has_rivals))
        return holder;
    if (is_nested)
        return latest;
    return was_open && !has_rivals ? known->folder - 1 : NO_ID;
}

static bool is_relative(Text path) {
    return !text_starts(path, "/") && !text_starts(path, "<") &&
           !text_starts(text_from(path, 1), ":");
}

static StringId resolve(Folders *folders, StringId name) {
    ARRAY_COVER(folders->files, name);
    KnownFile *known = &folders->files.items[name];
    if (known->age == folders->age)
        return known->path;
    StringId folder =
        is_relative(run_text(folders->run, name)) ? choose_folder(folders, name, known) : NO_ID;
    known->age = folders->age;
    known->path = name;
    if (folder != NO_ID) {
        known->path = interner_add(&folders->run->strings, path_in(folders, folder, name));
        known->folder = folder + 1;
    }
    return known->path;
}

static void remove_open(IdArray *open, size_t position) {
    open->count--;
    memmove(open->items + position, open->items + position + 1,
            (open->count - position) * sizeof *open->items);
}

static void leave(IdArray *open, StringId folder) {
    for (size_t i = open->count; i-- > 0;) {
        if (open->items[i] == folder) {
            remove_open(open, i);
            return;
        }
    }
}

/* ninja names its folder from where it was started, and never says that it leaves. */
static void enter(Folders *folders, StringId folder) {
    IdArray *open = &folders->open;
    if (open->count && is_relative(run_text(folders->run, ARRAY_LAST(*open))))
        open->count--;
    if (open->count == OPEN_FOLDERS_MOST)
        remove_open(open, 0);
    ARRAY_PUSH(*open, folder);
}

void log_folders_apply(Run *run, HeldLog *log) {
    Folders folders = {.run = run};
    size_t count = 0;
    ARRAY_EACH(entry, log->entries) {
        StringId file = entry->location.file;
        if (entry->tail == LOG_ENTERING)
            enter(&folders, file);
        else if (entry->tail == LOG_LEAVING)
            leave(&folders.open, file);
        else if (folders.open.count && file != NO_ID)
            entry->location.file = resolve(&folders, file);
        if (log_entry_is_folder(entry))
            folders.age++;
        else
            log->entries.items[count++] = *entry;
    }
    log->entries.count = count;
    ARRAY_FREE(folders.open);
    ARRAY_FREE(folders.files);
    buffer_free(&folders.joined);
    buffer_free(&folders.tidy);
}
