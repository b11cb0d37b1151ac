#include "app/run_set.h"

#include "app/meant_command.h"
#include "base/path.h"
#include "catalog/overview.h"

static Text first_path(const PathList *paths) {
    Text path = text_of(paths->items[0]);
    while (path.length > 1 && text_take_end(&path, "/"))
        continue;
    return text_is(path, "-") ? TEXT("stdin") : path;
}

/* The last part of its first path; for a comparison, the last part in which the two differ. */
static void add_name(Buffer *name, const PathList *paths, size_t count, size_t side) {
    enum { PARTS_MOST = 16 };
    Text own = first_path(&paths[side]), other = first_path(&paths[count - 1 - side]);
    size_t parts = 1;
    while (parts < PARTS_MOST && text_equal(path_ending(own, parts), path_ending(other, parts)))
        parts++;
    Text ending = path_ending(own, parts < PARTS_MOST ? parts : 1);
    buffer_add(name, text_is(ending, "/") || !ending.length ? own : text_take_field(&ending, "/"));
    if (paths[side].count > 1)
        buffer_printf(name, " +%zu", paths[side].count - 1);
}

RunSet run_set_from_loader(Loader *loader, const PathList *paths, size_t count,
                           const Options *options) {
    Run *loaded[LOADER_RUNS_MOST];
    loader_finish(loader, loaded);
    RunSet runs = {.count = count};
    for (size_t side = 0; side < count; side++) {
        Buffer name = {0};
        add_name(&name, paths, count, side);
        runs.studies[side] = study_new(loaded[side], buffer_text(&name), &options->sources);
        buffer_free(&name);
    }
    return runs;
}

/* NULL if nothing was captured for that run. */
static const Capture *capture_of(const Captures *captures, const Options *options, size_t side) {
    if (!captures)
        return NULL;
    bool is_last = side == options->run_count - 1;
    const Capture *capture = &captures->sides[is_last ? CAPTURE_OF_LAST_RUN : CAPTURE_OF_BASELINE];
    return capture->request ? capture : NULL;
}

void run_set_list_paths(PathList paths[static SIDE_COUNT], const Options *options,
                        const Captures *captures) {
    for (size_t side = 0; side < options->run_count; side++) {
        paths[side].count = 0;
        ARRAY_EACH(path, options->paths[side])
            ARRAY_PUSH(paths[side], *path);
        const Capture *capture = capture_of(captures, options, side);
        for (size_t i = 0; capture && i < capture->files.count; i++)
            ARRAY_PUSH(paths[side], capture->files.items[i]);
    }
}

void run_set_note_capture(RunSet *runs, const Options *options, const Captures *captures) {
    for (size_t side = 0; side < runs->count; side++) {
        const Capture *capture = capture_of(captures, options, side);
        if (!capture)
            continue;
        const PathList *own = &options->paths[side];
        Study *study = runs->studies[side];
        Text name = capture_name(capture);
        study->name =
            own->count ? arena_printf(&study->arena, "%.*s + %.*s",
                                      TEXT_ARGS(path_ending(first_path(own), 1)), TEXT_ARGS(name))
                       : arena_copy(&study->arena, name);
        capture_mark_run(capture, study->run);
    }
}

void run_set_free(RunSet *runs) {
    for (size_t side = 0; side < runs->count && !runs->is_borrowed; side++)
        study_free(runs->studies[side]);
    *runs = (RunSet){0};
}

static void explain_nothing(const Study *study, Warnings *errors) {
    const Run *run = study->run;
    warnings_add_problems(errors, run, PROBLEM_NOTICE);
    size_t passed_over = 0;
    ARRAY_EACH(input, run->inputs)
        passed_over += input->passed_over != NO_ID && !input->problems.count;
    Buffer words = {0};
    buffer_printf(&words, "nothing usable in %s", study->name.data);
    if (passed_over)
        buffer_printf(&words, ": %zu file%s of no known format", passed_over,
                      passed_over == 1 ? "" : "s");
    buffer_add_string(&words, "; optscope-formats(7) says how to capture");
    warnings_add(errors, &words);
}

static void check_run(const Study *study, const Options *options, Warnings *errors) {
    const Run *run = study->run;
    if (run->cancelled)
        return;
    if (run_has_problem(run, PROBLEM_FATAL)) {
        warnings_add_problems(errors, run, PROBLEM_FATAL);
    } else if (!run_has_records(run)) {
        explain_nothing(study, errors);
    } else if (options->strict && run_has_problem(run, PROBLEM_LOSS)) {
        warnings_add_problems(errors, run, PROBLEM_LOSS);
        Buffer words = {0};
        buffer_add_string(&words, "input was skipped, which --strict makes an error");
        warnings_add(errors, &words);
    }
}

static void suggest_command(const PathList *paths, Warnings *errors) {
    Buffer words = {0};
    for (size_t i = 0; i < paths->count && !words.length; i++)
        meant_add_suggestion(&words, paths->items[i]);
    if (words.length)
        warnings_add(errors, &words);
}

bool run_set_is_usable(const RunSet *runs, const Options *options, Warnings *errors) {
    Study *const *studies = runs->studies;
    for (size_t side = 0; side < runs->count; side++)
        check_run(studies[side], options, errors);
    for (size_t side = 0; side < runs->count && errors->list.count; side++)
        if (!run_has_records(studies[side]->run))
            suggest_command(&options->paths[side], errors);
    if (errors->list.count || runs->count == 1 || studies[SIDE_A]->run->cancelled ||
        overview_runs_overlap(studies[SIDE_A]->run, studies[SIDE_B]->run))
        return !errors->list.count;
    Buffer words = {0};
    buffer_printf(&words,
                  "the runs have nothing in common. A, %s, holds: ", studies[SIDE_A]->name.data);
    overview_describe_run(studies[SIDE_A], &words);
    buffer_printf(&words, ". B, %s, holds: ", studies[SIDE_B]->name.data);
    overview_describe_run(studies[SIDE_B], &words);
    warnings_add(errors, &words);
    return false;
}
