/* The loaded runs: one, or two to compare. A workspace owns its studies. */
#ifndef OPTSCOPE_APP_RUN_SET_H
#define OPTSCOPE_APP_RUN_SET_H

#include "app/options.h"

typedef struct {
    Study *studies[SIDE_COUNT];
    size_t count;
} Workspace;

/* Waits for the loader that was started on these paths, and takes its runs. */
Workspace workspace_from_loader(Loader *loader, const PathList *paths, size_t count,
                                const Options *options);
void workspace_free(Workspace *workspace);

/* Adds the reasons, if any, why the runs cannot be shown. Returns whether they can. */
bool workspace_is_usable(const Workspace *workspace, const Options *options, Warnings *errors);

#endif
