/* --run: a command, run with capturing turned on, and the files that it left. Only what the person
 * typed is ever run. Call capture_open before any thread starts, capture_run as often as wanted,
 * and always capture_close. */
#ifndef OPTSCOPE_CAPTURE_CAPTURE_H
#define OPTSCOPE_CAPTURE_CAPTURE_H

#include "capture/execute.h"
#include "capture/scratch.h"
#include "core/run.h"

typedef struct {
    WordList command;  /* empty without --run */
    const char *keep;  /* a folder, or NULL */
    WordList baseline; /* the paths of run A, if the capture joins run B; borrowed */
    const SourceSearch *sources;
    bool has_other_inputs;
    bool prints_report; /* so there is something to finish after SIGTERM or SIGHUP */
} CaptureRequest;

typedef struct {
    const CaptureRequest *request;
    Scratch scratch;
    off_t input_start;  /* of our standard input, which each run reads anew; -1 if it cannot */
    bool has_succeeded; /* in any run so far */
    Arena arena;

    /* Of the latest run. */
    CommandOutcome outcome;
    WordList files;
    const char *not_kept; /* why they are not in the folder of --keep; NULL if all is well */
    int ending_signal;    /* SIGTERM or SIGHUP, which the caller raises after its report; or 0 */
} Capture;

bool capture_open(Capture *capture, const CaptureRequest *request, Error *error);
void capture_close(Capture *capture);

/* Says on standard error what it runs. False if that leaves nothing to read, or only part of a
 * build that was whole before. */
bool capture_run(Capture *capture, Error *error);

/* The program's name, such as "clang". */
Text capture_name(const Capture *capture);
/* Adds a clause on how the command ended, such as "gcc exited with status 1". */
void capture_add_ending(const Capture *capture, Buffer *out);
/* Gives the run that was loaded a warning if the command failed, or its capture was not kept. */
void capture_mark_run(const Capture *capture, Run *run);

#endif
