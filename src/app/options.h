/* The command line. Options point into argv, and own their lists until options_free. */
#ifndef OPTSCOPE_APP_OPTIONS_H
#define OPTSCOPE_APP_OPTIONS_H

#include "capture/capture.h"
#include "catalog/catalog.h"
#include "load/loader.h"
#include "report/report.h"

typedef enum { ACTION_BROWSE, ACTION_REPORT, ACTION_START, ACTION_HELP, ACTION_VERSION } Action;

typedef struct {
    Action action;
    PathList paths[SIDE_COUNT];
    size_t run_count;
    const View *view;
    const LegacyReport *legacy;
    const ExportFormat *format;
    const char *columns, *filter, *sort, *fail_if;
    size_t limit;
    bool hide_noise, mouse, strict, watch, is_demo;
    CaptureRequest capture;          /* for the last run */
    CaptureRequest baseline_capture; /* for run A of a comparison */
    GivenPatterns patterns;          /* if there are any, the last path stands for their capture */
    SourceSearch sources;
    LoadOptions load;
    Arena arena;
} Options;

typedef struct {
    bool input_is_terminal, output_is_terminal;
} Surroundings;

bool options_parse(Options *options, int count, char **arguments, Surroundings surroundings,
                   Error *error);
/* Whether there is a --build or a --run. */
bool options_capture(const Options *options);
/* As if --repeats had been given. */
void options_imply_repeats(Options *options);
void options_free(Options *options);
void options_write_help(FILE *out);

#endif
