/* The loaded runs: one, or two to compare. A run set owns its studies. */
#ifndef OPTSCOPE_APP_RUN_SET_H
#define OPTSCOPE_APP_RUN_SET_H

#include "app/options.h"

typedef struct {
    Study *studies[SIDE_COUNT];
    size_t count;
} RunSet;

/* Waits for the loader that was started on these paths, and takes its runs. */
RunSet run_set_from_loader(Loader *loader, const PathList *paths, size_t count,
                           const Options *options);
void run_set_free(RunSet *runs);

/* Adds the reasons, if any, why the runs cannot be shown. Returns whether they can. */
bool run_set_is_usable(const RunSet *runs, const Options *options, Warnings *errors);

#endif
