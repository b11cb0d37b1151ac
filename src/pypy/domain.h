/* PyPy's JIT summaries and logs: the parts of the domain, and its slots in a run and a study. */
#ifndef OPTSCOPE_PYPY_DOMAIN_H
#define OPTSCOPE_PYPY_DOMAIN_H

#include "core/domain.h"
#include "pypy/counters.h"
#include "pypy/jit.h"

extern const Domain pypy_domain;
extern const Recipe pypy_recipe;
extern const Producer pypy_producer;
extern const Format pypy_log_format;
extern const View counters_view;
extern const View jit_loops_view, jit_guards_view, jit_aborts_view, jit_ops_view, jit_time_view;
extern const FindingSource counter_findings, jit_findings;

typedef struct {
    CounterIndex counters;
    JitIndex jit;
    bool has_repeats; /* the processes are repeats of one experiment */
} PypyIndex;

/* Each belongs to a file in analysis/, and is NULL until first needed. */
typedef struct {
    struct JitPlaces *places;
    struct JitStart *starts;    /* jit_walk.h */
    struct JitNumbers *numbers; /* likewise */
    struct JitCallers *callers;
    struct JitLoops *loops;
    struct JitGuards *guards;
    struct JitAborts *aborts;
    struct JitSymptoms *symptoms;
} JitCache;

static inline CounterIndex *run_counters(const Run *run) {
    return &((PypyIndex *)run_index(run, &pypy_domain))->counters;
}

static inline JitIndex *run_jit(const Run *run) {
    return &((PypyIndex *)run_index(run, &pypy_domain))->jit;
}

static inline bool run_has_repeats(const Run *run) {
    return ((const PypyIndex *)run_index(run, &pypy_domain))->has_repeats;
}

/* Whether a log or a summary, numbered from 0, is one that the view is to show. */
static inline bool scope_has_process(const Scope *scope, uint32_t process) {
    return !scope->repeat || scope->repeat == (size_t)process + 1;
}

static inline JitCache *jit_cache(const Study *study) {
    return study_cache(study, &pypy_domain);
}

#endif
