#include "capture/keep_check.h"

#include "capture/files.h"
#include "input/walk.h"
#include "input/whole_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

bool keep_replaces(const CapturePlan *plan, const KeptFile *file) {
    ARRAY_EACH(subject, file->subjects)
        if (text_is_among(text_of(*subject), plan->subjects.items, plan->subjects.count))
            return true;
    return false;
}

bool keep_check_replaced_files(KeptFolder *folder, const CapturePlan *plan, Error *error) {
    ARRAY_EACH(file, folder->index.files) {
        const char *path = kept_folder_path(folder, file->path);
        if (keep_replaces(plan, file) && !whole_file_has_hash(path, file->hash))
            return FAIL(error,
                        "%s has been changed since it was kept, so it is not replaced. Move it "
                        "away, or keep in another folder",
                        path);
    }
    return true;
}

static bool has_usual_name(const CapturePlan *plan, const char *name) {
    ARRAY_EACH(pattern, plan->usual_names)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return false;
}

/* An earlier release kept no index, so its files cannot be told from the person's own. */
static bool check_unlisted_files(KeptFolder *folder, const CapturePlan *plan, Error *error) {
    DIR *directory = opendir(folder->path);
    if (!directory)
        return FAIL(error, "cannot list %s: %s", folder->path, strerror(errno));
    const struct dirent *entry;
    while ((entry = readdir(directory)))
        if (has_usual_name(plan, entry->d_name) && !kept_folder_find(folder, entry->d_name))
            break;
    if (entry)
        error_set(error,
                  "%s may be your own file, so it is not replaced, and it would be read together "
                  "with the new capture. Move it away, or keep in another folder",
                  kept_folder_path(folder, entry->d_name));
    bool is_clear = entry == NULL;
    closedir(directory);
    return is_clear;
}

/* A walk meets each file and folder once, whatever links lead to it. */
static bool was_met(const Walk *walk, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    const uint64_t identity[] = {(uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return KEYSET_FIND(&walk->visited, identity) != NO_ID;
}

static bool check_baseline(KeptFolder *folder, const WordList *baseline, Error *error) {
    Walk walk = {0};
    ARRAY_EACH(input, *baseline)
        walk_add(&walk, *input, NULL);
    bool overlaps = was_met(&walk, folder->path);
    ARRAY_EACH(file, folder->index.files)
        overlaps |= was_met(&walk, kept_folder_path(folder, file->path));
    walk_free(&walk);
    return !overlaps || FAIL(error,
                             "--keep %s would change run A, which the capture is to be compared "
                             "with. Keep in another folder",
                             folder->path);
}

bool keep_check(const char *path, const CapturePlan *plan, const WordList *baseline, Error *error) {
    bool is_new = !file_exists(path);
    KeptFolder folder;
    bool can_keep = kept_folder_open(&folder, path, error) &&
                    check_baseline(&folder, baseline, error) &&
                    check_unlisted_files(&folder, plan, error) &&
                    keep_check_replaced_files(&folder, plan, error);
    kept_folder_close(&folder);
    if (is_new && !can_keep)
        rmdir(path);
    else if (is_new && plan->is_private)
        chmod(path, S_IRWXU);
    return can_keep;
}
