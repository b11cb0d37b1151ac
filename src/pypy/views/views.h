/* The views and findings of PyPy's summaries and logs. */
#ifndef OPTSCOPE_PYPY_VIEWS_VIEWS_H
#define OPTSCOPE_PYPY_VIEWS_VIEWS_H

#include "core/findings.h"
#include "pypy/analysis/cache.h"

extern const View counters_view;
extern const View jit_loops_view, jit_guards_view, jit_aborts_view, jit_ops_view, jit_lines_view,
    jit_time_view;
extern const FindingSource counter_findings, jit_findings;

/* Whether a log or a summary, numbered from 0, is one that the view is to show. */
static inline bool scope_has_process(const Scope *scope, uint32_t process) {
    return !scope->repeat || scope->repeat == (size_t)process + 1;
}

#endif
