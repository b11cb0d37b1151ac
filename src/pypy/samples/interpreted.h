/* A sample in the interpreter does not show which Python code was running. In two cases, what came
 * before and after it does: see `attempt` and `is_warm_up` in samples.h. */
#ifndef OPTSCOPE_PYPY_SAMPLES_INTERPRETED_H
#define OPTSCOPE_PYPY_SAMPLES_INTERPRETED_H

#include "pypy/samples/processes.h"

/* The process's samples are those of the list from `first` on. */
void interpreted_samples_explain(JitSamples *samples, size_t first, const JitIndex *index,
                                 const SampledProcess *process);

/* The latest of the process's log at that time of perf's; NULL if there is none, or no clock. */
const JitMoment *jit_moment_at(const JitIndex *index, const SampledProcess *process, uint64_t time);

#endif
