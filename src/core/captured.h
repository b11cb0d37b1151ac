/* What a recipe tells about the files that its command left, so that --keep knows which earlier
 * files they replace.
 *
 * A subject is what a file is a capture of: a kind, a colon, and usually an absolute path, as in
 * "source:/home/me/k.c". Subjects are stored in kept folders, so a kind is never renamed. */
#ifndef OPTSCOPE_CORE_CAPTURED_H
#define OPTSCOPE_CORE_CAPTURED_H

#include "core/recipe.h"

/* Adds a file to the capture. The result lasts until the next call. */
CapturedFile *plan_add_file(CapturePlan *plan, const char *path, const char *name,
                            const char *subject);
/* A `gather` that takes all the files in the plan's folder, as captures of its first subject. */
bool plan_gather_folder(CapturePlan *plan, Error *error);
/* The paths of the files in a folder and below it, in order. Its items are in the arena. */
WordList plan_list_folder(CapturePlan *plan, const char *folder);
/* Whether the file was written since the command was planned. */
bool plan_is_new(const CapturePlan *plan, const char *path);

/* `mode` is "w" or "a", as for fopen. */
bool captured_write(const char *path, const char *mode, Text contents, Error *error);

static inline bool time_is_after(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* With links resolved, as far as the file exists. */
const char *plan_absolute_path(CapturePlan *plan, const char *path);
const char *plan_path_subject(CapturePlan *plan, const char *kind, const char *path);
/* Stands for these words, typed in the current folder. */
uint64_t plan_hash_command(CapturePlan *plan, const WordList *command);
/* For an interpreter: the script that it runs, or else the module or the code. The flags in the
 * list, which ends with NULL, take the next word. */
const char *plan_script_subject(CapturePlan *plan, const char *kind, const char *const *flags);

/* A name for a source's records: src/k.c, or ../src/k.c, and ".opt.yaml" give src/k.c.opt.yaml. */
const char *plan_name_after(CapturePlan *plan, const char *source, const char *ending);

#endif
