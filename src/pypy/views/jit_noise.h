/* What of a difference between two runs can be put down to the JIT, which never compiles a program
 * the same way twice. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_NOISE_H
#define OPTSCOPE_PYPY_VIEWS_JIT_NOISE_H

#include "pypy/views/views.h"

typedef struct {
    bool has_repeats;
    size_t processes[SIDE_COUNT];
} JitNoise;

/* `view` says how many repeats a side has. */
JitNoise jit_noise(const View *view, const Scope scopes[static SIDE_COUNT]);
/* Whether two ranges lie further apart than noise explains. With too few repeats to tell, it takes
 * so many percent of the lower, and at least `least`. */
bool jit_noise_is_exceeded(const JitNoise *noise, Spread a, Spread b, double percent, double least);
/* "8 (7–10) to 3". */
Text jit_noise_change(Arena *arena, Spread a, Spread b, Unit unit);

/* Sums up the rows of a comparison that differ, but for those that `listed` marks, which may be
 * NULL. It is a change unless repeats show that chance explains it. */
void jit_noise_add_rest(Findings *findings, const JitNoise *noise, const View *view, Table *table,
                        const bool *listed, const char *noun);
/* Says how to learn the noise if it is not known. */
void jit_noise_add_hint(Findings *findings, const JitNoise *noise, const char *topic);

#endif
