/* After a command: which files it left, and what they replace. */
#ifndef OPTSCOPE_CAPTURE_GATHER_H
#define OPTSCOPE_CAPTURE_GATHER_H

#include "capture/execute.h"

/* Leaves the plan with the files that are not empty, under names that are the same each time.
 * `processes` is how many wrote a file of their own, as PyPy's do. */
bool gather_files(CapturePlan *plan, size_t *processes, Error *error);
/* Leaves the plan with all that it has captured anew. */
void gather_subjects(CapturePlan *plan, CommandEnding ending);

#endif
