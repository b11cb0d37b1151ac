#include "capture/recordings.h"

#include "capture/build.h"
#include "capture/gather.h"
#include "capture/keep_check.h"
#include "capture/planning.h"
#include "capture/say.h"
#include "capture/side.h"

static size_t runs_wanted(const Capture *capture) {
    return MAX(capture->request->runs, 1);
}

static bool prepare(Recordings *recordings, CapturePlan *plan, Error *error) {
    const Capture *capture = recordings->capture;
    const CaptureRequest *request = capture->request;
    size_t number = recordings->plans.count;
    const char *name = number == 1 ? "run" : arena_printf(&plan->arena, "run%zu", number).data;
    if (!side_set_folders(capture, plan, name, error) || !plan_make(plan, &request->command, error))
        return false;
    if (plan->builds && request->runs > 1)
        return FAIL(error,
                    "--runs repeats a program, but %.*s builds one. Give that command to --build, "
                    "and the program to --run",
                    TEXT_ARGS(capture_name(capture)));
    if (!request->keep || number > 1 || plan->starts_compilers)
        return true;
    ARRAY_PUSH(plan->subjects, plan->command_subject);
    return keep_check(request->keep, plan, &request->baseline, error);
}

static const char *describe(CapturePlan *plan) {
    Buffer words = {0};
    plan_describe(plan, &words);
    return arena_keep(&plan->arena, &words).data;
}

static void announce(const Recordings *recordings, CapturePlan *plan) {
    size_t number = recordings->plans.count, wanted = runs_wanted(recordings->capture);
    if (number == 1)
        capture_say("running %s", describe(plan));
    if (number == 1 && plan->note)
        capture_say("%s", plan->note);
    if (wanted > 1 && recordings->side)
        capture_say("run %zu of %zu, %s", number, wanted, recordings->side);
    else if (wanted > 1)
        capture_say("run %zu of %zu", number, wanted);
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

static const char *copy_path(Capture *capture, const char *path) {
    return path ? arena_copy(&capture->arena, text_of(path)).data : NULL;
}

/* If there is nothing new, the files of the time before stay. */
static bool finish(Recordings *recordings, Error *error) {
    Capture *capture = recordings->capture;
    CapturePlan *plan = recordings->plans.items;
    recordings->is_done = true;
    bool succeeded = capture->outcome.ending == COMMAND_SUCCEEDED;
    if (plan->builds && capture->has_succeeded && !succeeded)
        return explain_nothing(capture, plan, error);
    capture->has_succeeded |= succeeded;
    if (!plan->files.count || recordings->first.is_empty)
        return explain_nothing(capture, plan, error);
    capture->has_repeats = recordings->plans.count > 1 && recordings->processes_most == 1;
    if (recordings->plans.count > 1 && recordings->processes_most > 1)
        side_warn(capture, PROBLEM_NOTICE,
                  "a run has several processes, so their logs are not taken for repeats");
    gather_subjects(plan, recordings->first.ending);
    SourceCopies sources = source_copies_take(plan, capture->request->sources);
    capture->newest_program = copy_path(capture, plan->newest_program);
    capture->unbuilt_source = copy_path(capture, plan->unbuilt_source);
    if (plan->warning)
        side_warn(capture, PROBLEM_NOTICE, "%s", plan->warning);
    bool is_kept = side_put_away(capture, plan, &sources, true, &capture->command_files, error);
    ARRAY_FREE(sources);
    return is_kept;
}

/* A run that ended otherwise than the first did other work, and would spoil the medians. */
static bool leave_out_last(Recordings *recordings, Error *error) {
    Capture *capture = recordings->capture;
    Buffer ending = {0};
    capture_add_ending(capture, &ending);
    size_t number = recordings->plans.count;
    side_warn(capture, PROBLEM_NOTICE, "in run %zu of %zu, %s; only the runs before it count",
              number, runs_wanted(capture), buffer_string(&ending));
    buffer_free(&ending);
    plan_free(&ARRAY_LAST(recordings->plans));
    recordings->plans.count--;
    capture->is_last_run_left_out = true;
    return finish(recordings, error);
}

/* A program may well end with a status other than 0 each time, as grep and diff do. */
static bool has_run_to_end(CommandOutcome outcome) {
    return outcome.ending == COMMAND_SUCCEEDED || outcome.ending == COMMAND_FAILED;
}

bool recordings_add(Recordings *recordings, Error *error) {
    Capture *capture = recordings->capture;
    ARRAY_PUSH(recordings->plans, (CapturePlan){0});
    CapturePlan *first = recordings->plans.items, *plan = &ARRAY_LAST(recordings->plans);
    bool is_prepared = prepare(recordings, plan, error);
    /* A ^C also ends the programs that a recipe asks, and must not cost the runs so far. */
    if (plan != first && plan_is_interrupted(&capture->outcome))
        return leave_out_last(recordings, error);
    if (!is_prepared)
        return false;
    if (plan->starts_compilers) {
        recordings->is_done = true;
        return build_run(capture, plan, describe(plan), error);
    }
    announce(recordings, plan);
    if (!side_execute(capture, plan, error))
        return false;
    CommandOutcome outcome = capture->outcome;
    if (plan == first)
        recordings->first = outcome;
    if (outcome.ending != recordings->first.ending || outcome.number != recordings->first.number)
        return leave_out_last(recordings, error);
    size_t processes;
    if (!gather_files(plan, &processes, error))
        return false;
    recordings->processes_most = MAX(recordings->processes_most, processes);
    for (size_t i = 0; plan != first && i < plan->files.count; i++)
        ARRAY_PUSH(first->files, plan->files.items[i]);
    bool is_last = recordings->plans.count == runs_wanted(capture);
    if (is_last || !has_run_to_end(outcome) || !first->files.count)
        return finish(recordings, error);
    return true;
}

void recordings_free(Recordings *recordings) {
    ARRAY_EACH(plan, recordings->plans)
        plan_free(plan);
    ARRAY_FREE(recordings->plans);
}
