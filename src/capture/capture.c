#include "capture/capture.h"

#include "base/display.h"
#include "capture/files.h"
#include "capture/keep.h"
#include "capture/keep_check.h"
#include "capture/planning.h"
#include "capture/signals.h"
#include "core/captured.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool capture_open(Capture *capture, const CaptureRequest *request, Error *error) {
    *capture = (Capture){.request = request, .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)};
    Buffer staging = {0};
    if (request->keep)
        keep_add_staging_path(request->keep, &staging);
    bool is_open = scratch_open(&capture->scratch, staging.data, error);
    buffer_free(&staging);
    return is_open;
}

void capture_close(Capture *capture) {
    scratch_close(&capture->scratch);
    ARRAY_FREE(capture->files);
    arena_free(&capture->arena);
}

Text capture_name(const Capture *capture) {
    return command_program_name(&capture->request->command);
}

void capture_add_ending(const Capture *capture, Buffer *out) {
    int number = capture->outcome.number;
    buffer_add(out, capture_name(capture));
    switch (capture->outcome.ending) {
    case COMMAND_SUCCEEDED: buffer_add_string(out, " succeeded"); break;
    case COMMAND_FAILED: buffer_printf(out, " exited with status %d", number); break;
    case COMMAND_KILLED:
        buffer_printf(out, " was ended by signal %d (%s)", number, strsignal(number));
        break;
    case COMMAND_INTERRUPTED:
        if (number)
            buffer_printf(out, " was stopped by signal %d (%s)", number, strsignal(number));
        else
            buffer_add_string(out, " was stopped with ^C");
        break;
    case COMMAND_OVER_LIMIT:
        buffer_printf(out, " was stopped at the limit of %d GB of output", DIVERTED_GB_MOST);
        break;
    }
}

void capture_mark_run(const Capture *capture, Run *run) {
    if (!run->inputs.count)
        return;
    uint32_t last = (uint32_t)run->inputs.count - 1;
    if (capture->not_kept)
        run_add_problem(run, last, PROBLEM_NOTICE, 0, text_of(capture->not_kept));
    if (capture->outcome.ending == COMMAND_SUCCEEDED)
        return;
    Buffer cause = {0};
    capture_add_ending(capture, &cause);
    buffer_add_string(&cause, ", so this is only what it wrote until then");
    run_add_problem(run, last,
                    capture->outcome.ending == COMMAND_INTERRUPTED ? PROBLEM_NOTICE : PROBLEM_LOSS,
                    0, buffer_text(&cause));
    buffer_free(&cause);
}

static void say(Text words) {
    Buffer safe = {0};
    display_add(&safe, words);
    fprintf(stderr, "optscope: %s\n", buffer_string(&safe));
    buffer_free(&safe);
}

static void announce(const CapturePlan *plan) {
    Buffer words = {0};
    buffer_add_string(&words, "running ");
    plan_describe(plan, &words);
    say(buffer_text(&words));
    buffer_free(&words);
    if (plan->note)
        say(text_of(plan->note));
}

/* In a name, @ and digits stand for a process's id. The processes are numbered from 1 instead, so
 * that the names are the same each time. */
static const char *lasting_name(CapturePlan *plan, Text name, size_t *processes) {
    size_t mark = text_find(name, "@");
    Text rest = text_from(name, mark == TEXT_NOT_FOUND ? mark : mark + 1);
    if (!text_take_while(&rest, char_is_digit).length)
        return name.data;
    Buffer lasting = {0};
    buffer_add(&lasting, text_head(name, mark));
    if (++*processes > 1)
        buffer_printf(&lasting, "_%03zu", *processes);
    buffer_add(&lasting, rest);
    return arena_keep(&plan->arena, &lasting).data;
}

static bool has_contents(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size;
}

/* Leaves the plan with the files that are not empty. */
static bool gather(CapturePlan *plan, Error *error) {
    if (plan->gather && !plan->gather(plan, error))
        return false;
    size_t count = 0, processes = 0;
    ARRAY_EACH(file, plan->files) {
        if (!has_contents(file->path))
            continue;
        file->name = lasting_name(plan, text_of(file->name), &processes);
        plan->files.items[count++] = *file;
    }
    plan->files.count = count;
    return true;
}

/* Running the same command again replaces all that it captured before, also of a crate or a package
 * that is gone by now. The words may hold a secret, so only their hash is stored. */
static const char *command_subject(const Capture *capture, CapturePlan *plan) {
    Buffer words = {0};
    buffer_add_string(&words, plan_absolute_path(plan, "."));
    ARRAY_EACH(word, capture->request->command)
        buffer_printf(&words, "%c%s", '\0', *word);
    uint64_t hash = text_hash(buffer_text(&words));
    buffer_free(&words);
    return arena_printf(&plan->arena, "command:%016" PRIx64, hash).data;
}

/* A build that failed renews only the sources that it got through. */
static void settle_subjects(const Capture *capture, CapturePlan *plan) {
    if (capture->outcome.ending != COMMAND_SUCCEEDED)
        plan->subjects.count = 0;
    ARRAY_EACH(file, plan->files)
        ARRAY_PUSH(plan->subjects, file->subject);
}

/* Without --keep the capture is kept in the scratch folder, so it always has its sources as they
 * were, for a comparison after an edit. If --keep fails, it goes there without them, as the same
 * disk may be full. */
static bool put_away(Capture *capture, CapturePlan *plan, const SourceCopies *sources,
                     WordList *paths, Error *error) {
    const char *keep = capture->request->keep;
    const char *own = arena_printf(&plan->arena, "%s/kept", capture->scratch.path).data;
    capture->not_kept = NULL;
    if (!keep)
        return keep_capture(own, KEEP_UNTIL_EXIT, plan, sources, paths, error);
    if (keep_capture(keep, KEEP_FOR_GOOD, plan, sources, paths, error))
        return true;
    capture->not_kept =
        arena_printf(&capture->arena, "the capture was not kept: %s", error->message).data;
    Error ignored;
    return keep_capture(own, KEEP_UNTIL_EXIT, plan, &(SourceCopies){0}, paths, &ignored);
}

static bool take_files(Capture *capture, CapturePlan *plan, Error *error) {
    settle_subjects(capture, plan);
    SourceCopies sources = source_copies_take(plan, capture->request->sources);
    WordList paths = {0};
    bool is_kept = put_away(capture, plan, &sources, &paths, error);
    if (is_kept)
        capture->files.count = 0;
    ARRAY_EACH(path, paths)
        ARRAY_PUSH(capture->files, arena_copy(&capture->arena, text_of(*path)).data);
    ARRAY_FREE(paths);
    source_copies_free(&sources);
    return is_kept;
}

static bool explain_nothing(const Capture *capture, const CapturePlan *plan, Error *error) {
    bool succeeded = capture->outcome.ending == COMMAND_SUCCEEDED;
    Buffer words = {0};
    capture_add_ending(capture, &words);
    if (succeeded || !capture->has_succeeded)
        buffer_printf(&words, ", %s nothing was captured", succeeded ? "but" : "and");
    if (succeeded && plan->if_nothing)
        buffer_printf(&words, ": %s", plan->if_nothing);
    error_set(error, "%s", buffer_string(&words));
    buffer_free(&words);
    return false;
}

/* If there is nothing new, the files of the run before stay. */
static bool collect(Capture *capture, CapturePlan *plan, Error *error) {
    if (!gather(plan, error))
        return false;
    bool succeeded = capture->outcome.ending == COMMAND_SUCCEEDED;
    if (plan->builds && capture->has_succeeded && !succeeded)
        return explain_nothing(capture, plan, error);
    capture->has_succeeded |= succeeded;
    if (plan->only_runs)
        return true;
    if (!plan->files.count || capture->outcome.is_empty)
        return explain_nothing(capture, plan, error);
    return take_files(capture, plan, error);
}

static bool prepare_folders(const Capture *capture, CapturePlan *plan, Error *error) {
    plan->tools = arena_printf(&plan->arena, "%s/tools", capture->scratch.path).data;
    plan->folder = arena_printf(&plan->arena, "%s/run", capture->scratch.path).data;
    folder_remove(plan->folder);
    if (!folder_make(plan->tools, error) || !folder_make(plan->folder, error))
        return false;
    struct stat status;
    if (stat(plan->folder, &status) != 0)
        return FAIL(error, "cannot open %s: %s", plan->folder, strerror(errno));
    plan->started = plan->compiled = status.st_mtim;
    return true;
}

static bool prepare(const Capture *capture, CapturePlan *plan, Error *error) {
    const CaptureRequest *request = capture->request;
    if (!prepare_folders(capture, plan, error) || !plan_make(plan, &request->command, error))
        return false;
    plan->command_subject = command_subject(capture, plan);
    ARRAY_PUSH(plan->subjects, plan->command_subject);
    if (!request->keep)
        return true;
    if (plan->only_runs)
        return FAIL(error,
                    "--keep would keep nothing, since %.*s leaves the records among its own "
                    "files. Copy that folder instead",
                    TEXT_ARGS(capture_name(capture)));
    return keep_check(request->keep, plan, &request->baseline, error);
}

static bool run(Capture *capture, CapturePlan *plan, Error *error) {
    announce(plan);
    if (capture->input_start >= 0 && !isatty(STDIN_FILENO))
        lseek(STDIN_FILENO, capture->input_start, SEEK_SET);
    SignalActions previous = signals_catch();
    bool captured = plan_execute(plan, &capture->outcome, error) && collect(capture, plan, error);
    signals_release(&previous);
    capture->ending_signal = signals_caught().ending;
    if (capture->ending_signal && !capture->request->prints_report)
        raise(capture->ending_signal);
    return captured;
}

bool capture_run(Capture *capture, Error *error) {
    CapturePlan plan = {.has_other_inputs = capture->request->has_other_inputs};
    bool captured = prepare(capture, &plan, error) && run(capture, &plan, error);
    plan_free(&plan);
    return captured;
}
