/* All that a run holds of PyPy: its summaries and its logs. */
#ifndef OPTSCOPE_PYPY_INDEX_H
#define OPTSCOPE_PYPY_INDEX_H

#include "core/run.h"
#include "pypy/counters.h"
#include "pypy/jit.h"

extern const Producer pypy_producer;

typedef struct {
    CounterIndex counters;
    JitIndex jit;
    bool has_repeats; /* the processes are repeats of one experiment */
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

static inline bool run_has_repeats(const Run *run) {
    return run_pypy(run)->has_repeats;
}

#endif
