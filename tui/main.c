#include "app/run_set.h"
#include "capture/given.h"
#include "config.h"
#include "tui/app.h"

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
                               const Capture *capture, Warnings *errors) {
    LoadOptions load = options->load;
    load.sources = &options->sources;
    Loader *loader = loader_start(paths, options->run_count, &load);
    RunSet runs = run_set_from_loader(loader, paths, options->run_count, options);
    run_set_note_capture(&runs, options, capture);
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
        for (size_t side = 0; side < runs.count; side++)
            report.query.sides[side].study = runs.studies[side];
        status = report_run(&report, stdout, stderr);
    }
    run_set_free(&runs);
    return status;
}

static ExitStatus show(const Options *options, Capture *capture, Warnings *errors) {
    PathList paths[SIDE_COUNT] = {0};
    run_set_list_paths(paths, options, capture);
    ExitStatus status = options->action == ACTION_REPORT
                            ? print_report(options, paths, capture, errors)
                            : app_run(options, paths, capture, errors);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_FREE(paths[side]);
    return status;
}

static ExitStatus run_and_show(const Options *options, Warnings *errors) {
    Capture capture;
    Error error;
    ExitStatus status = STATUS_ERROR;
    if (capture_open(&capture, &options->capture, &error) && capture_run(&capture, &error))
        status = show(options, &capture, errors);
    else
        report_message(stderr, "", text_of(error.message));
    /* What a failed build did not get to cannot match. */
    if (status == STATUS_DONE && options->fail_if && capture.outcome.ending != COMMAND_SUCCEEDED) {
        report_message(stderr, "",
                       TEXT("--fail-if cannot pass, since the command did not succeed"));
        status = STATUS_ERROR;
    }
    if (status == STATUS_DONE && capture.not_kept) {
        if (options->action == ACTION_BROWSE)
            report_message(stderr, "", text_of(capture.not_kept));
        status = STATUS_ERROR;
    }
    capture_close(&capture);
    if (capture.ending_signal) {
        fflush(stdout);
        raise(capture.ending_signal);
    }
    return status;
}

static ExitStatus act(const Options *options, Warnings *errors) {
    switch (options->action) {
    case ACTION_HELP: options_write_help(stdout); return STATUS_DONE;
    case ACTION_VERSION: puts(PACKAGE_STRING); return STATUS_DONE;
    default:
        return options->capture.command.count ? run_and_show(options, errors)
                                              : show(options, NULL, errors);
    }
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
    Surroundings surroundings = {isatty(STDIN_FILENO) == 1, isatty(STDOUT_FILENO) == 1};
    choose_locale(surroundings.output_is_terminal);
    Options options;
    Error error;
    Warnings errors = {0};
    ExitStatus status = STATUS_ERROR;
    if (options_parse(&options, count, arguments, surroundings, &error))
        status = capture_patterns_and_act(&options, &errors);
    else
        report_message(stderr, "", text_of(error.message));
    ARRAY_EACH(message, errors.list)
        report_message(stderr, "", *message);
    warnings_free(&errors);
    options_free(&options);
    return (int)status;
}
