#include "core/captured.h"

#include "base/path.h"
#include "input/walk.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

CapturedFile *plan_add_file(CapturePlan *plan, const char *path, const char *name,
                            const char *subject) {
    ARRAY_PUSH(plan->files, (CapturedFile){.path = path, .name = name, .subject = subject});
    return &ARRAY_LAST(plan->files);
}

WordList plan_list_folder(CapturePlan *plan, const char *folder) {
    Walk walk = {0};
    WordList paths = {0};
    walk_add(&walk, folder, NULL);
    ARRAY_EACH(file, walk.files)
        if (file->kind == FILE_REGULAR)
            ARRAY_PUSH(paths, arena_copy(&plan->arena, text_of(file->path)).data);
    walk_free(&walk);
    arena_adopt(&plan->arena, paths.items);
    return paths;
}

bool plan_gather_folder(CapturePlan *plan, Error *error) {
    (void)error;
    WordList paths = plan_list_folder(plan, plan->folder);
    ARRAY_EACH(path, paths)
        plan_add_file(plan, *path, path_ending(text_of(*path), 1).data, plan->subjects.items[0]);
    return true;
}

bool plan_is_new(const CapturePlan *plan, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !time_is_after(plan->started, status.st_mtim);
}

bool captured_write(const char *path, const char *mode, Text contents, Error *error) {
    FILE *file = fopen(path, mode);
    bool written =
        file && (!contents.length || fwrite(contents.data, contents.length, 1, file) == 1);
    return (file && fclose(file) == 0 && written) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

static Text current_folder(CapturePlan *plan) {
    return text_of(arena_adopt(&plan->arena, realpath(".", NULL)));
}

static Text from_current_folder(CapturePlan *plan, const char *path) {
    Buffer joined = {0}, tidy = {0};
    if (path[0] != '/')
        buffer_add(&joined, current_folder(plan));
    path_join(&joined, text_of(path));
    path_add_tidy(&tidy, buffer_text(&joined));
    buffer_free(&joined);
    return arena_keep(&plan->arena, &tidy);
}

const char *plan_absolute_path(CapturePlan *plan, const char *path) {
    const char *real = arena_adopt(&plan->arena, realpath(path, NULL));
    return real ? real : from_current_folder(plan, path).data;
}

const char *plan_path_subject(CapturePlan *plan, const char *kind, const char *path) {
    return arena_printf(&plan->arena, "%s:%s", kind, plan_absolute_path(plan, path)).data;
}

/* The words may hold a secret, so only their hash is stored. */
uint64_t plan_hash_command(CapturePlan *plan, const WordList *command) {
    Buffer words = {0};
    buffer_add(&words, current_folder(plan));
    ARRAY_EACH(word, *command)
        buffer_printf(&words, "%c%s", '\0', *word);
    uint64_t hash = text_hash(buffer_text(&words));
    buffer_free(&words);
    return hash;
}

static bool is_listed(const char *word, const char *const *list) {
    while (*list && strcmp(*list, word) != 0)
        list++;
    return *list != NULL;
}

const char *plan_script_subject(CapturePlan *plan, const char *kind, const char *const *flags) {
    size_t at = plan->program + 1;
    while (at < plan->words.count && plan->words.items[at][0] == '-')
        at += is_listed(plan->words.items[at], flags) ? 2 : 1;
    const char *script = at < plan->words.count ? plan->words.items[at] : ".";
    if (access(script, F_OK) == 0)
        return plan_path_subject(plan, kind, script);
    /* Code on the command line may hold a secret. */
    return arena_printf(&plan->arena, "%s:%016" PRIx64, kind, text_hash(text_of(script))).data;
}

const char *plan_name_after(CapturePlan *plan, const char *source, const char *ending) {
    Text path = from_current_folder(plan, strcmp(source, "-") == 0 ? "stdin" : source);
    Text start = plan->build_folder ? text_of(plan->build_folder) : current_folder(plan);
    Text shared = arena_printf(&plan->arena, "%.*s/", TEXT_ARGS(start));
    while (!text_equal(text_head(path, shared.length), shared))
        shared = path_folder(text_head(shared, shared.length - 1));
    return arena_printf(&plan->arena, "%s%s", path.data + shared.length, ending).data;
}
