/* Completes a run's profile: chooses the event, finds the binaries, and turns addresses into
 * functions and lines. What stands in the way becomes a problem of the profile's input. */
#ifndef OPTSCOPE_PROFILE_RESOLVE_H
#define OPTSCOPE_PROFILE_RESOLVE_H

#include "base/cancel.h"
#include "core/run.h"
#include "input/sources.h"

void profile_resolve(Run *run, const SourceSearch *search, const Cancel *cancel);

#endif
