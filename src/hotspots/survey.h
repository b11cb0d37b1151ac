/* The Overview of a run that has both remarks and a profile: the loops and functions that take the
 * time, each with what the compiler could not do there. */
#ifndef OPTSCOPE_HOTSPOTS_SURVEY_H
#define OPTSCOPE_HOTSPOTS_SURVEY_H

#include "core/findings.h"

void survey_find(Findings *findings, Study *study);

#endif
