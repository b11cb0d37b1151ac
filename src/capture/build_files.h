/* Turns the steps of a build into one capture. */
#ifndef OPTSCOPE_CAPTURE_BUILD_FILES_H
#define OPTSCOPE_CAPTURE_BUILD_FILES_H

#include "capture/journal.h"

/* Gives the plan the files and subjects of the steps, and returns their sources. The first
 * `earlier` steps are of a build before this one, which failed. Left out are probes, records that a
 * later step renewed, and records that the build also wrote under one of `inputs`.
 * The caller frees the result. */
SourceCopies build_files_add(CapturePlan *plan, const BuildSteps *steps, size_t earlier,
                             const WordList *inputs);

#endif
