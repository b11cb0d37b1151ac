/* All that a run holds of PyPy: its summaries and its logs. */
#ifndef OPTSCOPE_PYPY_INDEX_H
#define OPTSCOPE_PYPY_INDEX_H

#include "core/run.h"
#include "pypy/counters.h"
#include "pypy/jit.h"
#include "pypy/samples/samples.h"

extern const Producer pypy_producer;

typedef struct {
    CounterIndex counters;
    JitIndex jit;
    JitSamples samples; /* made when the run is complete */
    bool has_repeats;   /* the processes are repeats of one experiment */
} PypyIndex;

static inline PypyIndex *run_pypy(const Run *run) {
    return run->indexes[DOMAIN_PYPY];
}

static inline CounterIndex *run_counters(const Run *run) {
    return &run_pypy(run)->counters;
}

static inline JitIndex *run_jit(const Run *run) {
    return &run_pypy(run)->jit;
}

static inline const JitSamples *run_jit_samples(const Run *run) {
    return &run_pypy(run)->samples;
}

static inline bool run_has_jit_time(const Run *run) {
    return run_jit_samples(run)->whole.samples > 0;
}

/* All false for a log without samples. */
static inline JitSampling run_jit_sampling(const Run *run, uint32_t log) {
    return run_has_jit_time(run) ? run_jit_samples(run)->logs.items[log] : (JitSampling){0};
}

static inline bool run_has_repeats(const Run *run) {
    return run_pypy(run)->has_repeats;
}

#endif
