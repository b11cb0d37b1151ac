#include "capture/source_copies.h"

#include "base/hash.h"
#include "capture/files.h"
#include "catalog/catalog.h"
#include "core/captured.h"
#include "input/whole_file.h"
#include "load/loader.h"

#include <sys/stat.h>

SourceFiles source_copies_list(Study *study) {
    SourceFiles files = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        if ((*domain)->list_sources)
            (*domain)->list_sources(study, &files);
    return files;
}

static Study *load_files(const CapturePlan *plan, const SourceSearch *search) {
    PathList paths = {0};
    ARRAY_EACH(file, plan->files)
        ARRAY_PUSH(paths, file->path);
    Run *run;
    loader_finish(loader_start(&paths, 1, &(LoadOptions){.jobs = 2}), &run);
    ARRAY_FREE(paths);
    return study_new(run, TEXT(""), search);
}

/* A source that was saved after it was compiled, as during a long build, has another text. One
 * that is merely dated in the future has not. */
static bool is_saved_since(const struct stat *status, struct timespec compiled) {
    return time_is_after(status->st_mtim, compiled) && time_is_after(status->st_ctim, compiled);
}

static void add_copy(SourceCopies *copies, CapturePlan *plan, const SourceFile *file) {
    SourceCopy copy = {0};
    struct stat status;
    if (!whole_file_read(file->path, &copy.contents) || stat(file->path, &status) != 0 ||
        is_saved_since(&status, plan->compiled)) {
        buffer_free(&copy.contents);
        return;
    }
    copy.mode = (status.st_mode & MODE_SHARED) | MODE_PRIVATE;
    copy.entry = (KeptSource){.hash = hash_bytes(copy.contents.data, copy.contents.length),
                              .name = arena_copy(&plan->arena, file->name).data,
                              .original = plan_absolute_path(plan, file->path)};
    ARRAY_PUSH(*copies, copy);
}

SourceCopies source_copies_take(CapturePlan *plan, const SourceSearch *search) {
    SourceCopies copies = {0};
    if (!plan->builds)
        return copies;
    /* --source-dir is left out: it may hold another version than the one that was just compiled. */
    SourceSearch own = {.mappings = search->mappings};
    if (plan->source_folder)
        ARRAY_PUSH(own.folders, plan->source_folder);
    Study *study = load_files(plan, &own);
    SourceFiles files = source_copies_list(study);
    ARRAY_EACH(file, files)
        add_copy(&copies, plan, *file);
    ARRAY_FREE(files);
    study_free(study);
    ARRAY_FREE(own.folders);
    return copies;
}

void source_copies_free(SourceCopies *copies) {
    ARRAY_EACH(copy, *copies)
        buffer_free(&copy->contents);
    ARRAY_FREE(*copies);
}
