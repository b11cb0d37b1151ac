/* --build, or --run with a build tool: a command whose compilers are captured as it starts them.
 *
 * The records go into a kept folder, where they join those of the files that the build skipped. The
 * steps of a build that fails wait in the journal for the next one, which will not compile those
 * files again. With --keep, they wait in that folder too. */
#ifndef OPTSCOPE_CAPTURE_BUILD_H
#define OPTSCOPE_CAPTURE_BUILD_H

#include "capture/capture.h"

/* `plan` has its folders and words, and `line` is what the person typed. Sets the capture's
 * `build_files`. False if it leaves nothing to read, or only part of a build that was whole. */
bool build_run(Capture *capture, CapturePlan *plan, const char *line, Error *error);

#endif
