/* What the build and the command of one Capture share. Only src/capture includes this. */
#ifndef OPTSCOPE_CAPTURE_SIDE_H
#define OPTSCOPE_CAPTURE_SIDE_H

#include "capture/capture.h"
#include "capture/source_copies.h"

/* Gives the plan its folders in the scratch folder. `name` names the folder for its captures. */
bool side_set_folders(const Capture *capture, CapturePlan *plan, const char *name, Error *error);
/* Runs the plan, with standard input from its start, and sets the capture's outcome. */
bool side_execute(Capture *capture, const CapturePlan *plan, Error *error);

/* The kept folder inside the scratch folder. */
const char *side_own_folder(const Capture *capture, CapturePlan *plan);
/* Keeps the plan's files, in the folder of --keep if it `may_keep` and that works. Sets `paths` to
 * the new ones, in the capture's arena. Returns the folder, or NULL. */
const char *side_put_away(Capture *capture, CapturePlan *plan, const SourceCopies *sources,
                          bool may_keep, WordList *paths, Error *error);

/* A warning for the run that is loaded next. */
void side_warn(Capture *capture, Severity severity, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
