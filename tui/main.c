#include "app/run_set.h"
#include "capture/build_step.h"
#include "capture/given.h"
#include "config.h"
#include "tui/app.h"
#include "tui/fitted_report.h"
#include "tui/reload.h"
#include "tui/start_screen.h"

#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <unistd.h>

static bool asks_for_utf8(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        Text value = text_of(getenv(variables[i]));
        if (value.length)
            return text_contains(value, "UTF-8") || text_contains(value, "utf8");
    }
    return false;
}

/* A report gives the same bytes in any locale. Over SSH, a client's locale is often one that the
 * server does not have. */
static void choose_locale(bool for_terminal) {
    setlocale(LC_CTYPE, "");
    if (strcmp(nl_langinfo(CODESET), "UTF-8") != 0 && (!for_terminal || asks_for_utf8()) &&
        !setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "en_US.UTF-8");
}

static ExitStatus print_report(const Options *options, const PathList *paths,
                               const Captures *captures, Warnings *errors) {
    LoadOptions load = options->load;
    load.sources = &options->sources;
    Loader *loader = loader_start(paths, options->run_count, &load);
    RunSet runs = run_set_from_loader(loader, paths, options->run_count, options);
    run_set_note_capture(&runs, options, captures);
    ExitStatus status = STATUS_ERROR;
    if (run_set_is_usable(&runs, options, errors)) {
        Report report = {.query = {.view = options->view,
                                   .side_count = runs.count,
                                   .hide_noise = options->hide_noise},
                         .legacy = options->legacy,
                         .format = options->format,
                         .filter = text_of(options->filter),
                         .sort = text_of(options->sort),
                         .columns = text_of(options->columns),
                         .fail_if = options->fail_if,
                         .limit = options->limit,
                         .for_terminal = isatty(STDOUT_FILENO) == 1};
        if (report.for_terminal && report.format == EXPORT_TEXT && !options->columns) {
            report.format = &fitted_report_format;
            report.query.leads_with_time = true;
        }
        for (size_t side = 0; side < runs.count; side++)
            report.query.sides[side].study = runs.studies[side];
        status = report_run(&report, stdout, stderr);
    }
    run_set_free(&runs);
    return status;
}

static ExitStatus show(const Options *options, Captures *captures, Warnings *errors) {
    PathList paths[SIDE_COUNT] = {0};
    run_set_list_paths(paths, options, captures);
    ExitStatus status = options->action == ACTION_REPORT
                            ? print_report(options, paths, captures, errors)
                            : app_run(options, paths, captures, errors);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_FREE(paths[side]);
    return status;
}

/* A report is printed in any case, but these make its status an error. */
static ExitStatus check_captures(const Options *options, const Captures *captures) {
    const Capture *failed = captures_failed(captures);
    /* What a failed build did not get to cannot match. */
    if (failed && options->fail_if) {
        report_message(stderr, "",
                       TEXT("--fail-if cannot pass, since the command did not succeed"));
        return STATUS_ERROR;
    }
    if (failed && failed->has_failed_build && options->action == ACTION_REPORT)
        return STATUS_ERROR;
    for (size_t side = 0; side < CAPTURES_MOST; side++) {
        const char *not_kept = captures->sides[side].not_kept;
        if (not_kept && options->action == ACTION_BROWSE)
            report_message(stderr, "", text_of(not_kept));
        if (not_kept)
            return STATUS_ERROR;
    }
    return STATUS_DONE;
}

static ExitStatus show_captures(Options *options, Captures *captures, Warnings *errors) {
    if (captures->sides[CAPTURE_OF_BASELINE].has_repeats ||
        captures->sides[CAPTURE_OF_LAST_RUN].has_repeats)
        options_imply_repeats(options);
    const Capture *failed = captures_failed(captures);
    bool has_errors =
        failed && failed->has_failed_build && failed->outcome.ending == COMMAND_FAILED;
    if (has_errors && options->action == ACTION_BROWSE && isatty(STDIN_FILENO))
        reload_wait_for_enter(STDIN_FILENO, "see what it compiled");
    ExitStatus status = show(options, captures, errors);
    return status == STATUS_DONE ? check_captures(options, captures) : status;
}

static ExitStatus run_and_show(Options *options, Warnings *errors) {
    const CaptureRequest *const requests[] = {
        [CAPTURE_OF_BASELINE] = &options->baseline_capture,
        [CAPTURE_OF_LAST_RUN] = &options->capture,
    };
    Captures captures;
    Error error;
    ExitStatus status = STATUS_ERROR;
    if (captures_open(&captures, requests, &error) && captures_run(&captures, &error))
        status = show_captures(options, &captures, errors);
    else
        report_message(stderr, "", text_of(error.message));
    captures_close(&captures);
    if (captures.ending_signal) {
        fflush(stdout);
        raise(captures.ending_signal);
    }
    return status;
}

static ExitStatus act(Options *options, Warnings *errors) {
    switch (options->action) {
    case ACTION_START: return STATUS_DONE;
    case ACTION_HELP: options_write_help(stdout); return STATUS_DONE;
    case ACTION_VERSION: puts(PACKAGE_STRING); return STATUS_DONE;
    default:
        return options_capture(options) ? run_and_show(options, errors)
                                        : show(options, NULL, errors);
    }
}

/* Replaces the options by those that are chosen on the start screen, which then point into
 * `choices`. If the person leaves, the action stays ACTION_START. */
static bool ask_for_options(Options *options, StartChoices *choices, char *program,
                            Surroundings surroundings, Error *error) {
    bool mouse = options->mouse;
    *choices = start_choices_find();
    *error = (Error){0};
    const StartChoice *choice = start_screen_choose(choices, mouse, error);
    if (!choice)
        return !error_is_set(error);
    size_t count = choice->arguments.count + 1;
    char **arguments = ARENA_NEW(&choices->arena, char *, count + 1);
    arguments[0] = program;
    for (size_t i = 1; i < count; i++)
        arguments[i] =
            arena_adopt(&choices->arena, text_duplicate(text_of(choice->arguments.items[i - 1])));
    options_free(options);
    bool is_valid = options_parse(options, (int)count, arguments, surroundings, error);
    options->mouse = mouse;
    return is_valid;
}

static ExitStatus capture_patterns_and_act(Options *options, Warnings *errors) {
    bool is_shown = options->action == ACTION_BROWSE || options->action == ACTION_REPORT;
    if (!options->patterns.count || !is_shown)
        return act(options, errors);
    GivenCapture capture = {0};
    Error error;
    ExitStatus status = STATUS_ERROR;
    if (given_capture_open(&capture, &options->patterns, &error)) {
        if (capture.plan.note)
            report_message(stderr, "", text_of(capture.plan.note));
        ARRAY_LAST(options->paths[options->run_count - 1]) = capture.plan.folder;
        status = act(options, errors);
    } else {
        report_message(stderr, "", text_of(error.message));
    }
    given_capture_close(&capture);
    return status;
}

int main(int count, char **arguments) {
    if (build_step_is_asked(count, arguments))
        return build_step_run(arguments);
    Surroundings surroundings = {isatty(STDIN_FILENO) == 1, isatty(STDOUT_FILENO) == 1};
    choose_locale(surroundings.output_is_terminal);
    Options options;
    StartChoices choices = {0};
    Error error;
    Warnings errors = {0};
    ExitStatus status = STATUS_ERROR;
    bool is_valid = options_parse(&options, count, arguments, surroundings, &error);
    if (is_valid && options.action == ACTION_START)
        is_valid = ask_for_options(&options, &choices, arguments[0], surroundings, &error);
    if (is_valid)
        status = capture_patterns_and_act(&options, &errors);
    else
        report_message(stderr, "", text_of(error.message));
    ARRAY_EACH(message, errors.list)
        report_message(stderr, "", *message);
    warnings_free(&errors);
    options_free(&options);
    start_choices_free(&choices);
    return (int)status;
}
