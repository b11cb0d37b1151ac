/* Tells apart the regexps whose code is the same as far as PyPy logs it. Traces that lead to one
 * another are of one regexp, and two that start at the same position are of different ones. Where
 * neither decides, a trace goes with the latest regexp that it fits. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_REGEXPS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_REGEXPS_H

#include "pypy/analysis/jit_places.h"

/* By trace, for a regexp's loops and entries: which of the regexps of that code in its log it
 * belongs to, from 0. The caller frees the result. */
uint32_t *jit_regexps_tell_apart(Study *study);

#endif
