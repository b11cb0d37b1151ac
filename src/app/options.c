#include "app/options.h"

#include "app/capture_options.h"
#include "app/demo.h"

#include <unistd.h>

enum { JOBS_MOST = 256, RUNS_MOST = 1000, USUAL_JOBS_MOST = 16 };

#define FORMAT_NAMES "text, csv, json, markdown, html, diagnostics or sarif"

typedef enum {
    OPTION_VS,
    OPTION_DEMO,
    OPTION_BUILD,
    OPTION_RUN,
    OPTION_RUNS,
    OPTION_KEEP,
    OPTION_PATTERN,
    OPTION_SUBJECT,
    OPTION_WATCH,
    OPTION_VIEW,
    OPTION_REPORT,
    OPTION_FORMAT,
    OPTION_COLUMNS,
    OPTION_FILTER,
    OPTION_SORT,
    OPTION_LIMIT,
    OPTION_FAIL_IF,
    OPTION_HIDE_NOISE,
    OPTION_MOUSE,
    OPTION_SOURCE_DIR,
    OPTION_PATH_MAP,
    OPTION_JOBS,
    OPTION_STRICT,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} Option;

/* No abbreviations are accepted: a new option would break the scripts that used one. */
static const struct {
    const char *name, *value, *help;
} known[OPTION_COUNT] = {
    [OPTION_VS] = {"--vs", NULL, "compare: the paths before are run A, those after run B"},
    [OPTION_DEMO] = {"--demo", NULL, "open the examples; also --demo=compare, --demo=pypy"},
    [OPTION_BUILD] = {"--build", "LINE", "run this line of shell, and capture its compilers"},
    [OPTION_RUN] = {"--run", "COMMAND...", "run the rest of the line, and open what it captures"},
    [OPTION_RUNS] = {"--runs", "N", "run that command N times, for medians and ranges"},
    [OPTION_KEEP] = {"--keep", "DIR", "save the captures there, with sources and programs"},
    [OPTION_PATTERN] = {"--pattern", "REGEXP",
                        "judge a JavaScript regexp, or /source/flags; may repeat"},
    [OPTION_SUBJECT] = {"--subject", "TEXT", "trace the pattern before it on this text"},
    [OPTION_WATCH] = {"--watch", NULL, "reload when the inputs have changed and gone quiet"},
    [OPTION_VIEW] = {"--view", "VIEW", "open the browser on that view"},
    [OPTION_REPORT] = {"--report", "VIEW", "print that view and exit"},
    [OPTION_FORMAT] = {"--format", "FORMAT", FORMAT_NAMES},
    [OPTION_COLUMNS] = {"--columns", "A,B", "report only these columns, in this order"},
    [OPTION_FILTER] = {"--filter", "EXPR", "keep the rows for which every term holds"},
    [OPTION_SORT] = {"--sort", "COLUMN", "sort by it; add :asc or :desc to choose"},
    [OPTION_LIMIT] = {"--limit", "N", "at most N rows"},
    [OPTION_FAIL_IF] = {"--fail-if", "EXPR", "with --report, exit 1 if any row matches"},
    [OPTION_HIDE_NOISE] = {"--hide-noise", NULL, "hide system headers and routine remarks"},
    [OPTION_MOUSE] = {"--mouse", NULL, "use the mouse"},
    [OPTION_SOURCE_DIR] = {"--source-dir", "DIR", "look for sources there; may repeat"},
    [OPTION_PATH_MAP] = {"--path-map", "OLD=NEW",
                         "sources under OLD are now under NEW; may repeat"},
    [OPTION_JOBS] = {"--jobs", "N", "threads for loading; usually one for each core"},
    [OPTION_STRICT] = {"--strict", NULL, "anything skipped is an error"},
    [OPTION_HELP] = {"--help", NULL, "print this"},
    [OPTION_VERSION] = {"--version", NULL, "print the version"},
};

typedef struct {
    Options *options;
    const char *program;
    const char *demo; /* NULL without --demo */
    bool given[OPTION_COUNT];
    bool is_in_command;
    bool has_build_before_vs; /* and it is not yet known which run that is for */
    size_t runs;
    Error *error;
} Parser;

static void add_view_names(Buffer *out, bool with_legacy) {
    ViewList views = catalog_views();
    ARRAY_EACH(view, views)
        if (!(*view)->needs_focus)
            buffer_printf(out, "%s%s", view == views.items ? "" : " ", (*view)->name);
    LegacyReportList reports = catalog_legacy_reports();
    ARRAY_EACH(report, reports)
        if (with_legacy)
            buffer_printf(out, " %s", (*report)->name);
}

static void write_option_help(FILE *out, const char *name, const char *value, const char *help) {
    fprintf(out, "  %s %-*s %s\n", name, 18 - (int)strlen(name), value ? value : "", help);
}

void options_write_help(FILE *out) {
    fputs("Usage: optscope [OPTION]... PATH... [--vs PATH...]\n"
          "   or: optscope [OPTION]... [PATH]... [--build LINE] [--run COMMAND...]\n"
          "   or: optscope [OPTION]... --pattern REGEXP [--subject TEXT]\n"
          "Browse perf profiles, optimization remarks, PyPy JIT logs, V8 regexp traces and\n"
          "RPython statistics. A PATH is a file, a folder, or - for standard input.\n"
          "A COMMAND is a compiler, a build tool, node, npm or pypy3; any other is run\n"
          "under perf. Without arguments, optscope offers what it finds in this folder.\n\n",
          out);
    SettingList settings = catalog_settings();
    for (Option option = 0; option < OPTION_COUNT; option++) {
        /* The domains' settings lead the options that are about loading. */
        for (size_t i = 0; option == OPTION_SOURCE_DIR && i < settings.count; i++)
            write_option_help(out, settings.items[i]->option,
                              settings.items[i]->is_flag ? NULL : "N", settings.items[i]->help);
        write_option_help(out, known[option].name, known[option].value, known[option].help);
    }
    Buffer names = {0};
    add_view_names(&names, true);
    fputs("\nViews:", out);
    size_t column = strlen("Views:");
    for (Text rest = buffer_text(&names); rest.length;) {
        Text name = text_take_field(&rest, " ");
        bool wraps = column + name.length >= 78;
        column = (wraps ? 0 : column) +
                 (size_t)fprintf(out, "%s%.*s", wraps ? "\n  " : " ", TEXT_ARGS(name));
    }
    buffer_free(&names);
    fputs("\n\nFilter terms: REGEX, COLUMN~REGEX, COLUMN=VALUE, COLUMN>N (also < >= <=), !TERM\n"
          "  All must hold; between tests of columns there are also `or` and parentheses.\n"
          "Exit status: 0 done, 1 --fail-if matched, 2 error.\n"
          "See optscope(1), and optscope-formats(7) for how to capture.\n",
          out);
}

static bool parse_number(Parser *parser, const char *option, const char *text, uint64_t least,
                         uint64_t most, size_t *value) {
    uint64_t number;
    if (text_to_decimal(text_of(text), &number) && number >= least && number <= most) {
        *value = (size_t)number;
        return true;
    }
    if (most == SIZE_MAX)
        return FAIL(parser->error, "%s needs a whole number, not '%s'", option, text);
    return FAIL(parser->error, "%s needs a number from %u to %u, not '%s'", option, (unsigned)least,
                (unsigned)most, text);
}

static bool parse_view(Parser *parser, const char *name, bool is_report) {
    Options *options = parser->options;
    options->legacy = is_report ? catalog_find_legacy_report(text_of(name)) : NULL;
    options->view = options->legacy ? options->legacy->view : catalog_find_view(text_of(name));
    if (options->view && !options->view->needs_focus)
        return true;
    Buffer names = {0};
    add_view_names(&names, is_report);
    error_set(parser->error, "no view '%.60s'; there are: %s", name, buffer_string(&names));
    buffer_free(&names);
    return false;
}

static bool parse_filter(Parser *parser, Option option, const char *text, const char **field) {
    Filter filter = {0};
    Error cause;
    bool valid = filter_parse(&filter, text_of(text), &cause) ||
                 FAIL(parser->error, "%s: %s", known[option].name, cause.message);
    if (valid && option == OPTION_FAIL_IF && (*field || !filter.terms.count))
        valid = FAIL(parser->error, "--fail-if takes one expression, which cannot be empty");
    filter_free(&filter);
    Buffer all = {0};
    filter_add_all(&all, text_of(*field));
    filter_add_all(&all, text_of(text));
    *field = arena_keep(&parser->options->arena, &all).data;
    return valid;
}

static bool parse_columns(Parser *parser, const char *names) {
    Options *options = parser->options;
    options->columns = options->columns
                           ? arena_printf(&options->arena, "%s,%s", options->columns, names).data
                           : names;
    return *names || FAIL(parser->error, "--columns needs the names of some columns");
}

static bool parse_subject(Parser *parser, const char *subject) {
    GivenPatterns *patterns = &parser->options->patterns;
    if (!patterns->count)
        return FAIL(parser->error, "--subject needs a --pattern before it");
    GivenPattern last = ARRAY_LAST(*patterns);
    patterns->count -= !last.subject;
    ARRAY_PUSH(*patterns, (GivenPattern){last.pattern, subject});
    return true;
}

static void give_capture_to_baseline(Parser *parser) {
    parser->options->baseline_capture = parser->options->capture;
    parser->options->capture = (CaptureRequest){0};
    parser->has_build_before_vs = false;
}

/* --keep and --build are for the last run wherever they stand, unless run A needs them. */
static bool start_second_run(Parser *parser) {
    Options *options = parser->options;
    parser->has_build_before_vs = options->capture.build != NULL;
    bool is_only_built = options->capture.build && !options->paths[SIDE_A].count;
    if (options->capture.command.count || is_only_built)
        give_capture_to_baseline(parser);
    return options->run_count++ == 1 || FAIL(parser->error, "--vs can stand only once");
}

static bool parse_build(Parser *parser, const char *line) {
    if (parser->has_build_before_vs)
        give_capture_to_baseline(parser);
    CaptureRequest *capture = &parser->options->capture;
    if (capture->build)
        return FAIL(parser->error, "--build takes one line for each run; join commands with &&");
    capture->build = line;
    return (*line && *line != '-') ||
           FAIL(parser->error, "--build needs a line of shell, as in --build 'make -j8'");
}

static bool apply(Parser *parser, Option option, const char *value) {
    Options *options = parser->options;
    switch (option) {
    case OPTION_VS: return start_second_run(parser);
    case OPTION_DEMO: parser->demo = value; break;
    case OPTION_BUILD: return parse_build(parser, value);
    case OPTION_RUN:
        parser->is_in_command = true;
        ARRAY_PUSH(options->capture.command, value);
        break;
    case OPTION_RUNS:
        return parse_number(parser, known[option].name, value, 1, RUNS_MOST, &parser->runs);
    case OPTION_KEEP:
        options->capture.keep = value;
        return *value || FAIL(parser->error, "--keep needs a folder");
    case OPTION_PATTERN: ARRAY_PUSH(options->patterns, (GivenPattern){value}); break;
    case OPTION_SUBJECT: return parse_subject(parser, value);
    case OPTION_VIEW:
    case OPTION_REPORT: return parse_view(parser, value, option == OPTION_REPORT);
    case OPTION_FORMAT:
        options->format = export_format_find(text_of(value));
        return options->format ||
               FAIL(parser->error, "--format is " FORMAT_NAMES ", not '%s'", value);
    case OPTION_COLUMNS: return parse_columns(parser, value);
    case OPTION_FILTER: return parse_filter(parser, option, value, &options->filter);
    case OPTION_FAIL_IF: return parse_filter(parser, option, value, &options->fail_if);
    case OPTION_SORT: options->sort = value; break;
    case OPTION_LIMIT:
        return parse_number(parser, known[option].name, value, 0, SIZE_MAX, &options->limit);
    case OPTION_JOBS:
        return parse_number(parser, known[option].name, value, 1, JOBS_MOST, &options->load.jobs);
    case OPTION_SOURCE_DIR: ARRAY_PUSH(options->sources.folders, value); break;
    case OPTION_PATH_MAP:
        ARRAY_PUSH(options->sources.mappings, value);
        return strchr(value, '=') ||
               FAIL(parser->error, "--path-map needs OLD=NEW, not '%s'", value);
    default: break;
    }
    return true;
}

static bool apply_setting(Parser *parser, const Setting *setting, const char *text) {
    size_t value = 1;
    if (!setting->is_flag &&
        !parse_number(parser, setting->option, text, setting->least, setting->most, &value))
        return false;
    ARRAY_PUSH(parser->options->load.settings, (SettingValue){setting, (uint32_t)value});
    return true;
}

static const Setting *find_setting(Text name) {
    SettingList settings = catalog_settings();
    ARRAY_EACH(setting, settings)
        if (text_is(name, (*setting)->option))
            return *setting;
    return NULL;
}

/* Consumes the option at `*index`, with its value. */
static bool parse_option(Parser *parser, int count, char **arguments, int *index) {
    const char *argument = strcmp(arguments[*index], "-h") == 0 ? "--help" : arguments[*index];
    const char *equals = strchr(argument, '=');
    Text name = text_head(text_of(argument), equals ? (size_t)(equals - argument) : SIZE_MAX);
    Option option = 0;
    while (option < OPTION_COUNT && !text_is(name, known[option].name))
        option++;
    const Setting *setting = find_setting(name);
    if (option == OPTION_COUNT && !setting)
        return FAIL(parser->error, "unknown option '%s'; see optscope --help", argument);
    const char *wanted = setting ? NULL : known[option].value, *value = equals ? equals + 1 : "";
    if (setting && !setting->is_flag)
        wanted = "N";
    if (equals && !wanted && option != OPTION_DEMO)
        return FAIL(parser->error, "%.*s takes no value", TEXT_ARGS(name));
    if (wanted && !equals) {
        if (++*index == count)
            return FAIL(parser->error, "%.*s needs a value: %s", TEXT_ARGS(name), wanted);
        value = arguments[*index];
    }
    if (setting)
        return apply_setting(parser, setting, value);
    parser->given[option] = true;
    return apply(parser, option, value);
}

static bool check_command(Parser *parser) {
    if (parser->demo && options_capture(parser->options))
        return FAIL(parser->error, "use --demo or --run, not both");
    return capture_options_finish(parser->options, parser->runs, parser->error);
}

static bool choose_paths(Parser *parser, Surroundings surroundings) {
    Options *options = parser->options;
    if (parser->demo) {
        if (options->paths[SIDE_A].count || options->run_count > 1)
            return FAIL(parser->error, "--demo takes no paths");
        return demo_add_paths(options, parser->demo, parser->program, parser->error);
    }
    bool runs = options_capture(options);
    bool has_capture_for_a =
        capture_is_asked(options->run_count > 1 ? &options->baseline_capture : &options->capture);
    if (!options->paths[SIDE_A].count && !surroundings.input_is_terminal && !runs)
        ARRAY_PUSH(options->paths[SIDE_A], "-");
    if (!options->paths[SIDE_A].count && !has_capture_for_a)
        return FAIL(parser->error,
                    "name a file or a folder, or try optscope --demo; see optscope --help");
    if (options->run_count > 1 && !options->paths[SIDE_B].count &&
        !capture_is_asked(&options->capture))
        return FAIL(parser->error, "--vs needs paths after it");
    size_t readers_of_input = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_EACH(path, options->paths[side])
            readers_of_input += strcmp(*path, "-") == 0;
    if (readers_of_input && runs)
        return FAIL(parser->error, "with --run, standard input is the command's");
    return readers_of_input <= 1 || FAIL(parser->error, "standard input can be read only once");
}

static bool choose_action(Parser *parser, Surroundings surroundings) {
    Options *options = parser->options;
    const bool *given = parser->given;
    if (given[OPTION_VIEW] && given[OPTION_REPORT])
        return FAIL(parser->error, "use --view or --report, not both");
    if (given[OPTION_FAIL_IF] && !given[OPTION_REPORT])
        return FAIL(parser->error, "--fail-if needs --report VIEW");
    if (options->legacy &&
        (options->format != EXPORT_TEXT || options->columns || options->run_count > 1))
        return FAIL(parser->error, "--report %s prints one run as text; for more, use --report %s",
                    options->legacy->name, options->view->name);
    bool prints = given[OPTION_REPORT] || given[OPTION_FORMAT] || given[OPTION_COLUMNS] ||
                  !surroundings.output_is_terminal;
    options->action = prints ? ACTION_REPORT : ACTION_BROWSE;
    if (prints && given[OPTION_WATCH])
        return FAIL(parser->error, "--watch is for the browser, which needs a terminal");
    options->capture.prints_report = options->baseline_capture.prints_report = prints;
    options->watch = given[OPTION_WATCH];
    options->is_demo = given[OPTION_DEMO];
    options->hide_noise = given[OPTION_HIDE_NOISE];
    options->mouse = given[OPTION_MOUSE];
    options->strict = given[OPTION_STRICT];
    return true;
}

bool options_parse(Options *options, int count, char **arguments, Surroundings surroundings,
                   Error *error) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *options = (Options){.run_count = 1,
                         .view = &overview_view,
                         .format = EXPORT_TEXT,
                         .limit = SIZE_MAX,
                         .load = {.jobs = (size_t)MAX(1, MIN(cores, USUAL_JOBS_MOST))}};
    Parser parser = {.options = options, .program = count ? arguments[0] : "", .error = error};
    bool only_paths = false;
    for (int i = 1; i < count; i++) {
        if (parser.is_in_command &&
            capture_options_end_command(options, arguments + i, arguments + count))
            parser.is_in_command = false;
        if (parser.is_in_command)
            ARRAY_PUSH(options->capture.command, arguments[i]);
        else if (only_paths || arguments[i][0] != '-' || !arguments[i][1])
            ARRAY_PUSH(options->paths[options->run_count - 1], arguments[i]);
        else if (strcmp(arguments[i], "--") == 0)
            only_paths = true;
        else if (!parse_option(&parser, count, arguments, &i))
            return false;
    }
    if (parser.given[OPTION_HELP] || parser.given[OPTION_VERSION]) {
        options->action = parser.given[OPTION_HELP] ? ACTION_HELP : ACTION_VERSION;
        return true;
    }
    bool is_bare = count - 1 == parser.given[OPTION_MOUSE];
    if (is_bare && surroundings.input_is_terminal && surroundings.output_is_terminal) {
        options->action = ACTION_START;
        options->mouse = parser.given[OPTION_MOUSE];
        return true;
    }
    if (options->patterns.count)
        ARRAY_PUSH(options->paths[options->run_count - 1], known[OPTION_PATTERN].name);
    return check_command(&parser) && choose_paths(&parser, surroundings) &&
           choose_action(&parser, surroundings);
}

bool options_capture(const Options *options) {
    return capture_is_asked(&options->capture) || capture_is_asked(&options->baseline_capture);
}

void options_imply_repeats(Options *options) {
    ARRAY_PUSH(options->load.settings, (SettingValue){find_setting(TEXT("--repeats")), 1});
}

void options_free(Options *options) {
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_FREE(options->paths[side]);
    ARRAY_FREE(options->capture.command);
    ARRAY_FREE(options->baseline_capture.command);
    ARRAY_FREE(options->patterns);
    ARRAY_FREE(options->load.settings);
    ARRAY_FREE(options->sources.folders);
    ARRAY_FREE(options->sources.mappings);
    arena_free(&options->arena);
}
