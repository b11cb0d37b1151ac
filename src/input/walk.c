#include "input/walk.h"

#include "base/error.h"
#include "base/path.h"
#include "input/kept_index.h"
#include "input/members.h"

#include <dirent.h>
#include <sys/stat.h>

typedef ARRAY(const char *) Paths;

static int last_first(const void *a, const void *b) {
    return strcmp(*(const char *const *)b, *(const char *const *)a);
}

static void add_unreachable(Walk *walk, FoundFile file, const char *doing) {
    Error error;
    error_from_errno(&error, doing);
    file.kind = FILE_UNREACHABLE;
    file.problem = arena_copy(&walk->arena, text_of(error.message)).data;
    ARRAY_PUSH(walk->files, file);
}

/* Pushes the folder's entries so that they pop in order. The index and the copies of sources in a
 * kept folder are no inputs. */
static void list_folder(Walk *walk, FoundFile folder, Paths *pending) {
    DIR *directory = opendir(folder.path);
    if (!directory) {
        add_unreachable(walk, folder, "cannot list the folder");
        return;
    }
    size_t first = pending->count;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
            strcmp(entry->d_name, KEPT_OWN_FOLDER) == 0)
            continue;
        Buffer path = {0};
        buffer_add_string(&path, folder.path);
        path_join(&path, text_of(entry->d_name));
        ARRAY_PUSH(*pending, arena_keep(&walk->arena, &path).data);
    }
    closedir(directory);
    if (pending->count > first)
        array_sort(pending->items + first, pending->count - first, sizeof(const char *),
                   last_first);
}

typedef struct {
    uint64_t device, inode;
} Identity;

static Identity identity_of(const struct stat *status) {
    return (Identity){(uint64_t)status->st_dev, (uint64_t)status->st_ino};
}

static bool is_first_visit(KeySet *visited, const struct stat *status) {
    Identity identity = identity_of(status);
    return KEYSET_ADD_IF_NEW(visited, identity);
}

void walk_avoid(Walk *walk, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        is_first_visit(&walk->avoided, &status);
}

static void visit(Walk *walk, FoundFile file, Paths *pending) {
    struct stat status;
    if (stat(file.path, &status) != 0) {
        if (file.named || lstat(file.path, &status) != 0) {
            add_unreachable(walk, file, "cannot open it");
            return;
        }
    }
    Identity identity = identity_of(&status);
    if (!file.named && KEYSET_FIND(&walk->avoided, identity) != NO_ID) {
        file.kind = FILE_AVOIDED;
        ARRAY_PUSH(walk->files, file);
        return;
    }
    bool named_again =
        file.named && S_ISREG(status.st_mode) && !is_first_visit(&walk->named, &status);
    if (!is_first_visit(&walk->visited, &status) && !named_again && !file.inside)
        return;
    if (S_ISDIR(status.st_mode)) {
        list_folder(walk, file, pending);
        return;
    }
    if (S_ISREG(status.st_mode)) {
        file.size = (uint64_t)status.st_size;
        file.modified = status.st_mtime;
    } else if (file.named) {
        file.kind = FILE_PIPED;
    } else {
        file.kind = FILE_SPECIAL;
        file.problem = S_ISLNK(status.st_mode) ? "it is a link that leads nowhere"
                                               : "it is not a regular file";
    }
    ARRAY_PUSH(walk->files, file);
}

void walk_add(Walk *walk, const char *path, const Cancel *cancel) {
    FoundFile named = {.path = arena_copy(&walk->arena, text_of(path)).data, .named = true};
    if (strcmp(path, "-") == 0) {
        named.kind = FILE_PIPED;
        ARRAY_PUSH(walk->files, named);
        return;
    }
    size_t archive = members_archive_in_path(path);
    if (archive) {
        named.inside = named.path + archive + 1;
        named.path = arena_copy(&walk->arena, (Text){path, archive}).data;
    }
    Paths pending = {0};
    visit(walk, named, &pending);
    while (pending.count && !cancel_requested(cancel))
        visit(walk, (FoundFile){.path = pending.items[--pending.count]}, &pending);
    ARRAY_FREE(pending);
}

void walk_free(Walk *walk) {
    ARRAY_FREE(walk->files);
    keyset_free(&walk->visited);
    keyset_free(&walk->named);
    keyset_free(&walk->avoided);
    arena_free(&walk->arena);
}
