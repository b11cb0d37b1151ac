#include "capture/build.h"

#include "base/number.h"
#include "capture/build_files.h"
#include "capture/build_step.h"
#include "capture/files.h"
#include "capture/keep_check.h"
#include "capture/products.h"
#include "capture/say.h"
#include "capture/side.h"
#include "capture/uncaptured.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* Marks a kept file as part of a build. Unlike other subjects, it never causes a file to be
 * replaced. */
#define BY_BUILD "by:build"

typedef struct {
    Capture *capture;
    CapturePlan *plan;
    const char *journal;
    size_t earlier_steps;
    BuildSteps steps;
    Error *error;
} Build;

static const char *journal_folder(const CapturePlan *plan, Arena *arena) {
    return arena_printf(arena, "%s/build", plan->tools).data;
}

static const char *unfinished_folder(const Build *build) {
    return arena_printf(&build->plan->arena, "%s/" KEPT_OWN_FOLDER "/unfinished",
                        build->capture->request->keep)
        .data;
}

static bool is_of_build(const KeptFile *file) {
    return text_is_among(TEXT(BY_BUILD), file->subjects.items, file->subjects.count);
}

/* Ninja leaves its own line of progress unfinished, and this one takes its place. */
static void show_progress(const CapturePlan *plan, uint64_t seconds) {
    Arena arena = {0};
    BuildSteps steps = journal_read(journal_folder(plan, &arena), &arena);
    size_t count = 0;
    ARRAY_EACH(step, steps)
        count += step->files.count > 0;
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    if (count)
        capture_say("building for %" PRIu64 " s; %s compilation%s so far", seconds, COUNTED(count));
    else
        capture_say("building for %" PRIu64 " s", seconds);
    arena_free(&arena);
}

static bool prepare(Build *build) {
    const CaptureRequest *request = build->capture->request;
    CapturePlan *plan = build->plan;
    plan->builds = true;
    plan->command_subject = BY_BUILD;
    plan->show_progress = show_progress;
    if (request->keep && !keep_check(request->keep, plan, &request->baseline, build->error))
        return false;
    if (!build->capture->builds.has_run && request->keep &&
        !journal_copy(unfinished_folder(build), build->journal, build->error))
        return false;
    build->earlier_steps = journal_read(build->journal, &plan->arena).count;
    return build_step_intercept(plan, build->journal, build->error);
}

/* Records are out of date if their object was deleted, or compiled again without optscope.
 * Returns how many of the folder's files are of a build. */
static size_t replace_outdated(Build *build, const KeptIndex *index) {
    CapturePlan *plan = build->plan;
    size_t count = 0;
    ARRAY_EACH(file, index->files) {
        count += is_of_build(file);
        if (!is_of_build(file) || keep_replaces(plan, file))
            continue;
        ARRAY_EACH(subject, file->subjects) {
            if (!product_has_changed(*subject))
                continue;
            ARRAY_PUSH(plan->subjects, arena_copy(&plan->arena, text_of(*subject)).data);
            uncaptured_add(build->capture, product_path(*subject));
        }
    }
    return count;
}

static void warn_of_failures(const Build *build) {
    size_t count = 0;
    const char *cause = NULL;
    ARRAY_EACH(step, build->steps)
        if (*step->failure && !count++)
            cause = step->failure;
    if (count)
        side_warn(build->capture, PROBLEM_LOSS, "%s compilation%s could not be captured: %s",
                  COUNTED(count), cause);
}

/* A note such as "nothing is optimized" is said if it holds for all of the build. */
static void sum_up(const Build *build) {
    const char *note = NULL;
    size_t count = 0;
    ARRAY_EACH(step, build->steps) {
        if (!step->files.count)
            continue;
        note = !count++ || strcmp(note, step->note) == 0 ? step->note : "";
    }
    Interner compiled = {0};
    ARRAY_EACH(file, build->plan->files)
        interner_add(&compiled, text_of(file->subject));
    if (build->plan->files.count)
        capture_say("captured %s compilation unit%s", COUNTED(interner_count(&compiled)));
    if (build->plan->files.count && note && *note)
        capture_say("%s", note);
    interner_free(&compiled);
}

/* Sets the capture's list to all of the folder's files that are of a build. */
static bool list_files(Capture *capture, const char *path, Error *error) {
    KeptFolder folder;
    bool is_open = kept_folder_open(&folder, path, error);
    capture->build_files.count = 0;
    ARRAY_EACH(file, folder.index.files)
        if (is_of_build(file))
            ARRAY_PUSH(
                capture->build_files,
                arena_copy(&capture->arena, text_of(kept_folder_path(&folder, file->path))).data);
    kept_folder_close(&folder);
    return is_open;
}

/* The order in which a parallel build ends must not show in names or in reports. */
static int by_name(const void *first, const void *second) {
    const CapturedFile *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool put_away(Build *build, const SourceCopies *sources, bool may_keep) {
    Capture *capture = build->capture;
    ARRAY_SORT(build->plan->files, by_name);
    const char *folder =
        side_put_away(capture, build->plan, sources, may_keep, &capture->build_files, build->error);
    if (!folder || !list_files(capture, folder, build->error))
        return false;
    ARRAY_SORT(capture->build_files, by_path);
    return true;
}

#define COMPILED_NOTHING                                                                           \
    "the build compiled nothing with clang, GCC, rustc or Go, so there are no remarks. "           \
    "Perhaps it is up to date. " REBUILD_ALL

/* A command such as `--run make` is the build itself. */
static bool is_followed_by_program(const Build *build) {
    return build->capture->request->command.count && !build->plan->starts_compilers;
}

static bool has_failed_step(const Build *build) {
    ARRAY_EACH(step, build->steps)
        if (*step->failure)
            return true;
    return false;
}

static bool explain_nothing(const Build *build) {
    ARRAY_EACH(step, build->steps)
        if (*step->failure)
            return FAIL(build->error, "the build could not be captured: %s", step->failure);
    return FAIL(build->error, COMPILED_NOTHING);
}

static void forget_steps(const Build *build) {
    folder_remove(build->journal);
    if (build->capture->request->keep)
        folder_remove(unfinished_folder(build));
}

static bool finish_success(Build *build, const SourceCopies *sources) {
    Capture *capture = build->capture;
    const char *keep = capture->request->keep;
    KeptFolder folder;
    bool is_open = kept_folder_open(&folder, keep ? keep : side_own_folder(capture, build->plan),
                                    build->error);
    size_t earlier_files = replace_outdated(build, &folder.index);
    kept_folder_close(&folder);
    if (!is_open)
        return false;
    bool has_other_inputs = capture->request->inputs.count > 0;
    if (!capture->builds.has_earlier_records)
        uncaptured_add_linked(capture, build->plan, &build->steps);
    sum_up(build);
    bool needs_records = !has_other_inputs && !is_followed_by_program(build);
    if (!build->plan->files.count && !earlier_files && needs_records)
        return explain_nothing(build);
    if (!put_away(build, sources, true))
        return false;
    if (!capture->not_kept)
        forget_steps(build);
    capture->builds.has_succeeded = true;
    uncaptured_warn(capture, build->plan, &build->steps);
    if (capture->build_files.count || has_other_inputs)
        return true;
    if (needs_records || has_failed_step(build))
        return explain_nothing(build);
    side_warn(capture, PROBLEM_NOTICE, COMPILED_NOTHING);
    return true;
}

static bool holds_build(const char *path) {
    KeptFolder folder;
    Error ignored;
    bool holds = false;
    kept_folder_open(&folder, path, &ignored);
    ARRAY_EACH(file, folder.index.files)
        holds |= is_of_build(file);
    kept_folder_close(&folder);
    return holds;
}

static bool holds_captures(const char *path) {
    KeptFolder folder;
    Error ignored;
    bool holds = !kept_folder_open(&folder, path, &ignored) || folder.index.files.count;
    kept_folder_close(&folder);
    return holds;
}

/* Half a build is shown if there is nothing better. It is not mixed into a whole one. */
static bool finish_failure(Build *build, const SourceCopies *sources) {
    Capture *capture = build->capture;
    const char *keep = capture->request->keep;
    Error cause;
    if (keep && !journal_copy(build->journal, unfinished_folder(build), &cause))
        capture_say("%s", cause.message);
    if (!capture->builds.has_succeeded && build->plan->files.count)
        return put_away(build, sources, keep && !holds_captures(keep));
    if (!capture->builds.has_succeeded && capture->request->inputs.count)
        return true;
    Buffer words = {0};
    capture_add_ending(capture, &words);
    error_set(build->error, "%s", buffer_string(&words));
    buffer_free(&words);
    return false;
}

bool build_run(Capture *capture, CapturePlan *plan, const char *line, Error *error) {
    Build build = {capture, plan, journal_folder(plan, &plan->arena), .error = error};
    if (!prepare(&build))
        return false;
    if (!capture->builds.has_run) {
        capture->builds.first_start = plan->started;
        const CaptureRequest *request = capture->request;
        capture->builds.has_earlier_records = build.earlier_steps || request->inputs.count ||
                                              (request->keep && holds_build(request->keep));
    }
    capture->builds.has_run = true;
    capture_say("building with %s, and capturing its compilers", line);
    if (!side_execute(capture, plan, error))
        return false;
    capture->has_failed_build = capture->outcome.ending != COMMAND_SUCCEEDED;
    build.steps = journal_read(build.journal, &plan->arena);
    SourceCopies sources =
        build_files_add(plan, &build.steps, build.earlier_steps, &capture->request->inputs);
    warn_of_failures(&build);
    bool is_usable = capture->has_failed_build ? finish_failure(&build, &sources)
                                               : finish_success(&build, &sources);
    ARRAY_FREE(sources);
    return is_usable;
}
