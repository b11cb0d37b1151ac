/* What PyPy's reasons for aborting, its guards and its constant fields mean to a Python programmer,
 * and what to try. Each function also has an answer for a name that it does not know. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_NOTES_H
#define OPTSCOPE_PYPY_VIEWS_JIT_NOTES_H

#include "pypy/analysis/jit_chains.h"

typedef struct {
    const char *name;
    const char *meaning;  /* a clause */
    const char *advice;   /* sentences */
    const char *spelling; /* of a field: what the Python code that writes it holds, or NULL */
} JitNote;

const JitNote *jit_reason_note(Text reason);
const JitNote *jit_guard_note(Text guard);
const JitNote *jit_field_note(Text field);
/* For a chain of bridges; the guard's own note if it is not known what varies. */
const JitNote *jit_chain_note(Text guard, JitVariety variety);

#endif
