/* Counts only matter for the time that they cost. This keeps a comparison from praising counts that
 * fell while the program got slower. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_PACE_H
#define OPTSCOPE_PYPY_VIEWS_JIT_PACE_H

#include "pypy/views/views.h"

/* Makes notes of those findings, from `first` on, that the two runs' times contradict. The times
 * are the samples', or else the summaries'. */
void jit_pace_regrade(Findings *findings, size_t first, const Scope scopes[static SIDE_COUNT]);

#endif
