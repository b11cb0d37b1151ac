/* The findings on the time of two runs: the total, and then the hot spots that changed most. */
#ifndef OPTSCOPE_HOTSPOTS_CHANGES_H
#define OPTSCOPE_HOTSPOTS_CHANGES_H

#include "core/findings.h"

void time_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]);

#endif
