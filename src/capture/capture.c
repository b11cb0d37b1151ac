#include "capture/capture.h"

#include "base/clock.h"
#include "base/path.h"
#include "capture/build.h"
#include "capture/files.h"
#include "capture/keep.h"
#include "capture/planning.h"
#include "capture/recordings.h"
#include "capture/say.h"
#include "capture/shared_input.h"
#include "capture/side.h"
#include "capture/signals.h"
#include "capture/source_copies.h"

#include <unistd.h>

static bool open_side(Capture *capture, const CaptureRequest *request, Error *error) {
    capture->request = request;
    Buffer staging = {0};
    if (request->keep)
        keep_add_staging_path(request->keep, &staging);
    bool is_open = scratch_open(&capture->scratch, staging.data, error);
    buffer_free(&staging);
    return is_open;
}

bool captures_open(Captures *captures, const CaptureRequest *const requests[static CAPTURES_MOST],
                   Error *error) {
    *captures = (Captures){0};
    size_t runs = 0;
    for (size_t side = 0; side < CAPTURES_MOST; side++) {
        const CaptureRequest *request = requests[side];
        if (!capture_is_asked(request))
            continue;
        if (!open_side(&captures->sides[side], request, error))
            return false;
        runs += request->command.count ? MAX(request->runs, 1) : 0;
    }
    if (runs > 1 && !shared_input_save(error))
        return false;
    for (size_t side = 0; side < CAPTURES_MOST; side++)
        captures->sides[side].input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    return true;
}

/* The second scratch folder's cleaner holds the lifeline of the first, so it must end before. */
void captures_close(Captures *captures) {
    for (size_t side = CAPTURES_MOST; side-- > 0;) {
        Capture *capture = &captures->sides[side];
        scratch_close(&capture->scratch);
        ARRAY_FREE(capture->build_files);
        ARRAY_FREE(capture->command_files);
        ARRAY_FREE(capture->files);
        ARRAY_FREE(capture->warnings);
        interner_free(&capture->builds.uncaptured);
        arena_free(&capture->arena);
    }
}

const Capture *captures_failed(const Captures *captures) {
    for (size_t side = 0; side < CAPTURES_MOST; side++)
        if (captures->sides[side].outcome.ending != COMMAND_SUCCEEDED)
            return &captures->sides[side];
    return NULL;
}

Text capture_name(const Capture *capture) {
    const WordList *command = &capture->request->command;
    return command->count ? command_program_name(command) : TEXT("build");
}

void capture_add_ending(const Capture *capture, Buffer *out) {
    int number = capture->outcome.number;
    buffer_add(out, capture->has_failed_build ? TEXT("the build") : capture_name(capture));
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

bool capture_add_unbuilt(const Capture *capture, const char *edited, Buffer *out) {
    const char *source = edited ? edited : capture->unbuilt_source;
    if (!capture->request || capture->request->build ||
        !source_is_unbuilt(source, capture->newest_program))
        return false;
    buffer_printf(out, "%.*s is older than %.*s: build it, or add --build",
                  TEXT_ARGS(path_ending(text_of(capture->newest_program), 1)),
                  TEXT_ARGS(path_ending(text_of(source), 1)));
    return true;
}

void capture_mark_run(const Capture *capture, Run *run) {
    if (!run->inputs.count)
        return;
    uint32_t last = (uint32_t)run->inputs.count - 1;
    if (capture->not_kept)
        run_add_problem(run, last, PROBLEM_NOTICE, 0, text_of(capture->not_kept));
    ARRAY_EACH(warning, capture->warnings)
        run_add_problem(run, last, warning->severity, 0, text_of(warning->words));
    if (capture->outcome.ending == COMMAND_SUCCEEDED || capture->is_last_run_left_out)
        return;
    Buffer cause = {0};
    capture_add_ending(capture, &cause);
    buffer_add_string(&cause, ", so this is only what it wrote until then");
    run_add_problem(run, last,
                    capture->outcome.ending == COMMAND_INTERRUPTED ? PROBLEM_NOTICE : PROBLEM_LOSS,
                    0, buffer_text(&cause));
    buffer_free(&cause);
}

static void forget_latest(Capture *capture) {
    capture->outcome = (CommandOutcome){COMMAND_SUCCEEDED};
    capture->has_failed_build = capture->is_last_run_left_out = false;
    capture->warnings.count = 0;
    capture->not_kept = NULL;
}

/* The command may have replaced some of the build's files, or be a build itself. */
static void list_files(Capture *capture) {
    const WordList *const lists[] = {&capture->build_files, &capture->command_files};
    Interner listed = {0};
    capture->files.count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        ARRAY_EACH(path, *lists[i])
            if (file_exists(*path) && interner_add(&listed, text_of(*path)) == capture->files.count)
                ARRAY_PUSH(capture->files, *path);
    interner_free(&listed);
}

static bool run_build(Capture *capture, Error *error) {
    const char *line = capture->request->build;
    CapturePlan plan = {.takes_no_input = capture->request->command.count && !isatty(STDIN_FILENO)};
    PLAN_INSERT(&plan, 0, "/bin/sh", "-c", line);
    bool is_usable =
        side_set_folders(capture, &plan, "build", error) && build_run(capture, &plan, line, error);
    plan_free(&plan);
    return is_usable;
}

/* After a build that failed, the program is the old one, and is not run. */
static bool start_side(Recordings *recordings, Error *error) {
    Capture *capture = recordings->capture;
    recordings->is_done = true;
    if (!capture->request)
        return true;
    if (capture->request->build && !run_build(capture, error))
        return false;
    recordings->is_done = capture->has_failed_build || !capture->request->command.count;
    return true;
}

/* Taking turns spreads a busy moment of the machine over both sides. */
static bool run_in_turn(Recordings *sides, size_t count, Error *error) {
    for (size_t side = 0; side < count; side++)
        if (!start_side(&sides[side], error))
            return false;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (size_t side = 0; side < count; side++) {
            if (!sides[side].is_done && !recordings_add(&sides[side], error))
                return false;
            goes_on |= !sides[side].is_done;
        }
    }
    return true;
}

static bool has_command(const Capture *capture) {
    return capture->request && capture->request->command.count;
}

static bool run_sides(Recordings sides[static CAPTURES_MOST], Error *error) {
    Recordings *a = &sides[CAPTURE_OF_BASELINE], *b = &sides[CAPTURE_OF_LAST_RUN];
    const CaptureRequest *last = b->capture->request;
    if (has_command(a->capture) && has_command(b->capture)) {
        a->side = "A";
        b->side = "B";
    }
    if (!last || !last->build)
        return run_in_turn(sides, CAPTURES_MOST, error);
    if (b->side && last->runs > 1)
        capture_say("B's build may replace A's program, so all runs of A come first");
    return run_in_turn(a, 1, error) && run_in_turn(b, 1, error);
}

bool captures_run(Captures *captures, Error *error) {
    Recordings sides[CAPTURES_MOST];
    bool prints_report = false;
    for (size_t side = 0; side < CAPTURES_MOST; side++) {
        Capture *capture = &captures->sides[side];
        sides[side] = (Recordings){capture};
        forget_latest(capture);
        prints_report |= capture->request && capture->request->prints_report;
    }
    SignalActions previous = signals_catch();
    uint64_t start_ms = clock_ms(CLOCK_MONOTONIC);
    bool is_usable = run_sides(sides, error);
    captures->took_ms = MAX(captures->took_ms, clock_ms(CLOCK_MONOTONIC) - start_ms);
    signals_release(&previous);
    for (size_t side = 0; side < CAPTURES_MOST; side++) {
        recordings_free(&sides[side]);
        list_files(&captures->sides[side]);
    }
    captures->ending_signal = signals_caught().ending;
    if (captures->ending_signal && !prints_report)
        raise(captures->ending_signal);
    return is_usable;
}
