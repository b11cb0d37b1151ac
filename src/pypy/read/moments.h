/* What ties a log to perf's samples in time: when its activity changed, and the marks of its clock.
 * These add to the index's latest JitLog. */
#ifndef OPTSCOPE_PYPY_READ_MOMENTS_H
#define OPTSCOPE_PYPY_READ_MOMENTS_H

#include "pypy/jit.h"

/* Inside a section of this name, where `outer` is that of the section around it. */
JitActivity pypy_moments_activity(Text section, JitActivity outer);
void pypy_moments_add(JitIndex *index, uint64_t tick, JitActivity activity);
/* As an attempt ends, gives it the moments of compiling from `first` on that no inner
 * attempt has. */
void pypy_moments_name_attempt(JitIndex *index, size_t first, uint32_t attempt);
/* For the line of jit-clock: "process 1234 tick 5678 time 9012", and perhaps " capture 3f". */
bool pypy_moments_read_mark(JitIndex *index, Text line);

#endif
