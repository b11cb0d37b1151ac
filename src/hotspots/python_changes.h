/* Where two PyPy runs differ in time, function by function. */
#ifndef OPTSCOPE_HOTSPOTS_PYTHON_CHANGES_H
#define OPTSCOPE_HOTSPOTS_PYTHON_CHANGES_H

#include "hotspots/verdict.h"

/* Both runs must have JIT time. */
void python_changes_add(Findings *findings, const Scope scopes[static SIDE_COUNT],
                        const TimeVerdict *verdict);

#endif
