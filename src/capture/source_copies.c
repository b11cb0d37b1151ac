#include "capture/source_copies.h"

#include "capture/files.h"
#include "capture/products.h"
#include "catalog/catalog.h"
#include "core/captured.h"
#include "input/whole_file.h"
#include "load/loader.h"

#include <errno.h>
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

static bool add_copy(SourceCopies *copies, CapturePlan *plan, Text name, const char *path) {
    const char *original = plan_absolute_path(plan, path);
    SourceCopy copy = {{.name = arena_copy(&plan->arena, name).data, .original = original},
                       original};
    if (!whole_file_hash(path, &copy.entry.hash))
        return false;
    ARRAY_PUSH(*copies, copy);
    return true;
}

/* A profile is out of date once one of its programs is built anew. */
static void add_programs(SourceCopies *copies, CapturePlan *plan, Study *study) {
    OwnPrograms programs = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        if ((*domain)->list_programs)
            (*domain)->list_programs(study, &programs);
    struct timespec newest = {0};
    WordList products = {0};
    ARRAY_EACH(program, programs) {
        struct stat status;
        if (stat(program->path, &status) != 0 ||
            !add_copy(copies, plan, program->name, program->path))
            continue;
        const KeptSource *entry = &ARRAY_LAST(*copies).entry;
        ARRAY_PUSH(products, product_subject(plan, entry->original, entry->hash));
        if (time_is_after(status.st_mtim, newest)) {
            newest = status.st_mtim;
            plan->newest_program = entry->original;
        }
    }
    ARRAY_EACH(file, plan->files)
        if (products.count && !file->made_from.count)
            file->made_from = products;
    arena_adopt(&plan->arena, products.items);
    ARRAY_FREE(programs);
}

bool source_is_unbuilt(const char *source, const char *program) {
    struct stat saved, built;
    return source && program && !text_ends(text_of(source), ".py") && stat(source, &saved) == 0 &&
           stat(program, &built) == 0 && is_saved_since(&saved, built.st_mtim);
}

static void warn_of_newer_source(CapturePlan *plan, const char *source) {
    plan->unbuilt_source = plan_absolute_path(plan, source);
    plan->warning = arena_printf(&plan->arena,
                                 "%s is newer than %s, so the profile's lines may not fit its "
                                 "text. Build first, or let --build do it",
                                 source, plan->newest_program)
                        .data;
}

SourceCopies source_copies_take(CapturePlan *plan, const SourceSearch *search) {
    SourceCopies copies = {0};
    if (!plan->builds && !plan->samples_programs)
        return copies;
    /* --source-dir is left out: it may hold another version than the one that was just compiled. */
    SourceSearch own = {.mappings = search->mappings};
    if (plan->source_folder)
        ARRAY_PUSH(own.folders, plan->source_folder);
    Study *study = load_files(plan, &own);
    add_programs(&copies, plan, study);
    SourceFiles files = source_copies_list(study);
    ARRAY_EACH(file, files) {
        struct stat status;
        if (stat((*file)->path, &status) != 0 || is_saved_since(&status, plan->compiled))
            continue;
        add_copy(&copies, plan, (*file)->name, (*file)->path);
        if (source_is_unbuilt((*file)->path, plan->newest_program))
            warn_of_newer_source(plan, (*file)->path);
    }
    ARRAY_FREE(files);
    study_free(study);
    ARRAY_FREE(own.folders);
    return copies;
}

bool source_copy_write(const SourceCopy *copy, const char *target, Error *error) {
    struct stat status;
    if (stat(copy->path, &status) != 0 ||
        !file_copy(copy->path, target, (status.st_mode & MODE_SHARED) | MODE_PRIVATE))
        return FAIL(error, "cannot write a copy of %s: %s", copy->entry.original, strerror(errno));
    return whole_file_has_hash(target, copy->entry.hash) ||
           FAIL(error, "%s changed while it was being copied", copy->entry.original);
}
