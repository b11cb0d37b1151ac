/* The loaded runs: one, or two to compare. A run set owns its studies, unless it borrows them. */
#ifndef OPTSCOPE_APP_RUN_SET_H
#define OPTSCOPE_APP_RUN_SET_H

#include "app/options.h"

typedef struct {
    Study *studies[SIDE_COUNT];
    size_t count;
    bool is_borrowed;
} RunSet;

/* Sets the lists to the paths of the command line, each run's followed by its captures.
 * `captures` is NULL without --build and --run, as below. The caller frees the lists. */
void run_set_list_paths(PathList paths[static SIDE_COUNT], const Options *options,
                        const Captures *captures);

/* Waits for the loader that was started on these paths, and takes its runs. */
RunSet run_set_from_loader(Loader *loader, const PathList *paths, size_t count,
                           const Options *options);
/* Names a captured run after its command, and warns in it if that failed. */
void run_set_note_capture(RunSet *runs, const Options *options, const Captures *captures);
void run_set_free(RunSet *runs);

/* Adds the reasons, if any, why the runs cannot be shown. Returns whether they can. */
bool run_set_is_usable(const RunSet *runs, const Options *options, Warnings *errors);

#endif
