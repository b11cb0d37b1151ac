/* Where two PyPy runs differ in time, function by function. */
#ifndef OPTSCOPE_HOTSPOTS_PYTHON_CHANGES_H
#define OPTSCOPE_HOTSPOTS_PYTHON_CHANGES_H

#include "hotspots/verdict.h"

/* Call these only if both runs have JIT time. */

/* A busy machine slows all of a program alike. So single runs do settle the verdict if the
 * difference lies in functions that take twice or half their time. */
void python_changes_settle(const Scope scopes[static SIDE_COUNT], TimeVerdict *verdict);
void python_changes_add(Findings *findings, const Scope scopes[static SIDE_COUNT],
                        const TimeVerdict *verdict);

#endif
