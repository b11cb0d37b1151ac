/* Which samples a notable symptom is to blame for. Aborts and recompiling cost the attempts, and
 * the interpreter's time between them. A chain of bridges costs the way along it, up to the bridge
 * that fits; what that one then does is the program's own work. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_SYMPTOM_COSTS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_SYMPTOM_COSTS_H

#include "pypy/analysis/jit_symptoms.h"

/* Each gives the number of a symptom, or NO_ID. */
typedef struct {
    uint32_t *of_attempt, *of_guard;
} JitBlame;

/* End with jit_blame_free. */
JitBlame jit_blame(Study *study);
/* NULL if none is. */
const Symptom *jit_blame_sample(Study *study, const JitBlame *blame, const JitSample *sample);
void jit_blame_free(JitBlame *blame);

#endif
