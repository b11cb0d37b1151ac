/* --build and --run: commands, run with capturing turned on, and the files that they left. Only
 * what the person typed is ever run. Call captures_open before any thread starts, captures_run as
 * often as wanted, and always captures_close. */
#ifndef OPTSCOPE_CAPTURE_CAPTURE_H
#define OPTSCOPE_CAPTURE_CAPTURE_H

#include "capture/execute.h"
#include "capture/scratch.h"
#include "core/run.h"

/* What is to be captured for one run. Its lists of paths are borrowed. */
typedef struct {
    const char *build; /* a line of shell, or NULL */
    WordList command;  /* empty without --run */
    size_t runs;       /* of the command; 0 counts as 1 */
    const char *keep;  /* a folder, or NULL */
    WordList inputs;   /* the paths that the capture joins */
    WordList baseline; /* those of the other run, in a comparison */
    const SourceSearch *sources;
    bool prints_report; /* so there is something to finish after SIGTERM or SIGHUP */
} CaptureRequest;

static inline bool capture_is_asked(const CaptureRequest *request) {
    return request->build || request->command.count;
}

typedef struct {
    Severity severity;
    const char *words;
} CaptureWarning;

/* What a build needs to know of those before it. */
typedef struct {
    bool has_run, has_succeeded;
    bool has_earlier_records; /* from before this optscope started */
    struct timespec first_start;
    Interner uncaptured; /* objects that have no records if they are older than that */
} BuildHistory;

typedef struct {
    const CaptureRequest *request;
    Scratch scratch;
    off_t input_start;  /* of our standard input, which each run reads anew; -1 if it cannot */
    bool has_succeeded; /* the command, in any run so far */
    BuildHistory builds;
    WordList build_files, command_files;
    Arena arena;

    /* Of the latest captures_run. */
    CommandOutcome outcome; /* of what ran last */
    bool has_failed_build;
    bool is_last_run_left_out;
    bool has_repeats; /* each of several runs wrote the log of one process */
    const char *newest_program, *unbuilt_source; /* as in its plan; either may be NULL */
    WordList files;
    ARRAY(CaptureWarning) warnings;
    const char *not_kept; /* why they are not in the folder of --keep; NULL if all is well */
} Capture;

/* Without --vs there is only the last run. */
enum { CAPTURE_OF_BASELINE, CAPTURE_OF_LAST_RUN, CAPTURES_MOST };

/* One for each run. Those for which nothing is asked stay zeroed. */
typedef struct {
    Capture sides[CAPTURES_MOST];
    uint64_t took_ms;  /* the longest that captures_run has taken */
    int ending_signal; /* SIGTERM or SIGHUP, which the caller raises after its report; or 0 */
} Captures;

bool captures_open(Captures *captures, const CaptureRequest *const requests[static CAPTURES_MOST],
                   Error *error);
void captures_close(Captures *captures);

/* Says on standard error what it runs. False if that leaves nothing to read, or only part of a
 * build that was whole before. */
bool captures_run(Captures *captures, Error *error);
/* The first side whose build or command did not succeed, or NULL. */
const Capture *captures_failed(const Captures *captures);

/* The program's name, such as "clang". */
Text capture_name(const Capture *capture);
/* Adds a clause on how the command ended, such as "gcc exited with status 1". */
void capture_add_ending(const Capture *capture, Buffer *out);
/* Adds "app is older than work.c", with what to do, if the command would measure a program that
 * lacks an edit. `edited` is a source that was saved since it ran, or NULL. */
bool capture_add_unbuilt(const Capture *capture, const char *edited, Buffer *out);
/* Gives the run that was loaded its warnings, as when the command failed. */
void capture_mark_run(const Capture *capture, Run *run);

#endif
