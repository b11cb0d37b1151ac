/* The objects of a build that have no records, because they were compiled without optscope. With
 * --keep they are listed in that folder, so the warning comes back until they have been
 * compiled. */
#ifndef OPTSCOPE_CAPTURE_UNCAPTURED_H
#define OPTSCOPE_CAPTURE_UNCAPTURED_H

#include "capture/capture.h"
#include "capture/journal.h"

#define REBUILD_ALL                                                                                \
    "Build everything once: make -B, cmake --build DIR --clean-first, or a clean before ninja"

/* These add candidates. One that has been written since our first build began does not count. */
void uncaptured_add(Capture *capture, const char *object);
/* A first build may skip files, and only its links give those away. */
void uncaptured_add_linked(Capture *capture, CapturePlan *plan, const BuildSteps *steps);

/* After a build that succeeded, with its steps. */
void uncaptured_warn(Capture *capture, CapturePlan *plan, const BuildSteps *steps);

#endif
