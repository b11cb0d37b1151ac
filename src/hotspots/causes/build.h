/* How a routine was compiled, as far as its debug information or the capture of its build tells. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_BUILD_H
#define OPTSCOPE_HOTSPOTS_CAUSES_BUILD_H

#include "core/build_flags.h"
#include "core/study.h"
#include "profile/index.h"

/* The routine may be NULL. */
Build build_of(Study *study, const Routine *routine);

#endif
