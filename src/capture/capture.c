#include "capture/capture.h"

#include "base/display.h"
#include "base/path.h"
#include "capture/planning.h"
#include "input/walk.h"

#include <stdio.h>
#include <unistd.h>

bool capture_open(Capture *capture, const CaptureRequest *request, Error *error) {
    *capture = (Capture){.request = request, .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)};
    return scratch_open(&capture->scratch, error);
}

void capture_close(Capture *capture) {
    scratch_close(&capture->scratch);
    ARRAY_FREE(capture->files);
    ARRAY_FREE(capture->made);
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
    case COMMAND_INTERRUPTED: buffer_add_string(out, " was stopped with ^C"); break;
    case COMMAND_OVER_LIMIT:
        buffer_printf(out, " was stopped at the limit of %d GB of output", DIVERTED_GB_MOST);
        break;
    }
}

void capture_mark_run(const Capture *capture, Run *run) {
    if (capture->outcome.ending == COMMAND_SUCCEEDED || !run->inputs.count)
        return;
    Buffer cause = {0};
    capture_add_ending(capture, &cause);
    buffer_add_string(&cause, ", so this is only what it wrote until then");
    run_add_problem(run, (uint32_t)run->inputs.count - 1,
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
static const char *lasting_path(Capture *capture, const char *folder, Text name,
                                size_t *processes) {
    Buffer path = {0};
    buffer_add_string(&path, folder);
    size_t mark = text_find(name, "@");
    Text rest = text_from(name, mark == TEXT_NOT_FOUND ? mark : mark + 1);
    if (text_take_while(&rest, char_is_digit).length) {
        path_join(&path, text_head(name, mark));
        if (++*processes > 1)
            buffer_printf(&path, "_%03zu", *processes);
        buffer_add(&path, rest);
    } else {
        path_join(&path, name);
    }
    return arena_keep(&capture->arena, &path).data;
}

static void remove_earlier_files(Capture *capture) {
    ARRAY_EACH(path, capture->made)
        unlink(*path);
    capture->made.count = capture->files.count = 0;
}

static bool is_capture(const FoundFile *file) {
    return file->kind == FILE_REGULAR && file->size;
}

static bool take_files(Capture *capture, const CapturePlan *plan, const Walk *walk, Error *error) {
    const char *folder = capture->request->keep ? capture->request->keep : capture->scratch.path;
    size_t processes = 0;
    remove_earlier_files(capture);
    ARRAY_EACH(file, walk->files) {
        if (!is_capture(file))
            continue;
        if (file->named) {
            ARRAY_PUSH(capture->files, arena_copy(&capture->arena, text_of(file->path)).data);
            continue;
        }
        const char *path =
            lasting_path(capture, folder, path_ending(text_of(file->path), 1), &processes);
        if ((plan->results || rename(file->path, path) != 0) && !file_copy(file->path, path, error))
            return false;
        ARRAY_PUSH(capture->files, path);
        ARRAY_PUSH(capture->made, path);
    }
    return true;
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
static bool collect(Capture *capture, const CapturePlan *plan, Error *error) {
    bool succeeded = capture->outcome.ending == COMMAND_SUCCEEDED;
    if (plan->builds && capture->has_succeeded && !succeeded)
        return explain_nothing(capture, plan, error);
    capture->has_succeeded |= succeeded;
    Walk walk = {0};
    walk_add(&walk, plan->results ? plan->results : plan->folder, NULL);
    if (plan->own_file)
        walk_add(&walk, plan->own_file, NULL);
    bool has_any = plan->only_runs;
    ARRAY_EACH(file, walk.files)
        has_any |= is_capture(file) && !capture->outcome.is_empty;
    bool collected =
        has_any ? take_files(capture, plan, &walk, error) : explain_nothing(capture, plan, error);
    walk_free(&walk);
    return collected;
}

static bool prepare_folders(const Capture *capture, CapturePlan *plan, Error *error) {
    plan->tools = arena_printf(&plan->arena, "%s/tools", capture->scratch.path).data;
    plan->folder = arena_printf(&plan->arena, "%s/run", capture->scratch.path).data;
    folder_remove(plan->folder);
    return folder_make(plan->tools, error) && folder_make(plan->folder, error);
}

bool capture_run(Capture *capture, Error *error) {
    const CaptureRequest *request = capture->request;
    CapturePlan plan = {.has_other_inputs = request->has_other_inputs};
    bool is_ready = prepare_folders(capture, &plan, error) &&
                    plan_make(&plan, &request->command, error) &&
                    (!request->keep || folder_make(request->keep, error));
    if (is_ready)
        announce(&plan);
    if (capture->input_start >= 0 && !isatty(STDIN_FILENO))
        lseek(STDIN_FILENO, capture->input_start, SEEK_SET);
    bool captured =
        is_ready && plan_execute(&plan, &capture->outcome, error) && collect(capture, &plan, error);
    plan_free(&plan);
    return captured;
}
