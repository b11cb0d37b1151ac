/* Figures that follow from a PyPy summary's counters. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_DERIVED_COUNTERS_H
#define OPTSCOPE_PYPY_ANALYSIS_DERIVED_COUNTERS_H

#include "pypy/analysis/cache.h"

typedef enum {
    DERIVED_JIT_TIME_PERCENT,
    DERIVED_ABORTS,
    DERIVED_ABORT_PERCENT,
    DERIVED_BRIDGES_PER_LOOP,
    DERIVED_COUNT,
} Derived;

/* So many of one reason are part of an ordinary warm-up. */
enum { FEW_ABORTS = 5 };

const char *derived_name(Derived figure);
/* False if the summary lacks a counter that it needs, or it would divide by zero. */
bool derived_value(const Run *run, const JitSummary *summary, Derived figure, double *value);
bool summary_value(const Run *run, const JitSummary *summary, const char *name, double *value);

/* Whether a counter or a derived figure is higher than in an ordinary warm-up. The name must end in
 * a NUL. */
bool counter_is_abnormal(const Run *run, const JitSummary *summary, Text name);

#endif
