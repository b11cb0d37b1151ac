/* The findings on where a PyPy run's time went. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_HOT_H
#define OPTSCOPE_PYPY_VIEWS_JIT_HOT_H

#include "core/findings.h"
#include "pypy/analysis/jit_spots.h"

void jit_hot_find(Findings *findings, Study *study);

/* What is wrong in a spot, or what it does; no entry for plain compiled code. */
typedef struct {
    const Wording *entry;
    Text words, remedy;
} JitCause;

JitCause jit_spot_cause(Arena *arena, Study *study, const JitSpot *spot);
Text jit_call_remedy(Arena *arena, JitCallKind kind);
/* Gives the finding the spot's place and link, and the value {subject}. */
void jit_spot_place_finding(Findings *findings, Finding *finding, Study *study,
                            const JitSpot *spot);

#endif
