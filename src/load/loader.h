/* Paths in, runs out, on worker threads. Call loader_start, watch it if you like, and always call
 * loader_finish. The options and the path lists must last until then. */
#ifndef OPTSCOPE_LOAD_LOADER_H
#define OPTSCOPE_LOAD_LOADER_H

#include "core/run.h"

typedef ARRAY(const char *) PathList;

/* What was read from pipes, which cannot be read again for a reload. Zero it; it owns the runs. */
typedef struct {
    ARRAY(Run *) runs;
} PipedRuns;

typedef struct {
    size_t jobs;
    Settings settings;
    uint64_t slice_bytes;        /* 0 for the usual size */
    PipedRuns *piped;            /* NULL if there will be no reload */
    const SourceSearch *sources; /* for run_finish; if NULL, that is left to the study */
    void (*done)(void *context); /* optional; called on a loading thread */
    void *context;
} LoadOptions;

typedef struct {
    uint64_t bytes_read;
    uint64_t bytes_total; /* 0 while unknown, as with a pipe */
    bool done;
} LoadProgress;

typedef struct Loader Loader;

enum { LOADER_RUNS_MOST = 2 };

/* Loads one run from each list. */
Loader *loader_start(const PathList *lists, size_t count, const LoadOptions *options);
LoadProgress loader_progress(const Loader *loader);
/* Stops reading; the runs then hold what was read so far, and are marked as cancelled. */
void loader_cancel(Loader *loader);
/* Waits, frees the loader, and hands over a run for each list. */
void loader_finish(Loader *loader, Run **runs);

void piped_runs_free(PipedRuns *piped);

#endif
