/* One of a trace's windows, with its instructions looked up. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_WINDOW_H
#define OPTSCOPE_REGEXPS_ANALYSIS_WINDOW_H

#include "regexps/analysis/profile.h"

typedef struct {
    const InstructionId *ids;
    uint32_t pcs[SEQUENCE_LENGTH_MOST + 1];
    StringId opcodes[SEQUENCE_LENGTH_MOST + 1];
    size_t steps; /* before its run ends */
    uint64_t count;
} Window;

/* Reads the next window of the scope's patterns, from `*id` on. False at the end, or if
 * cancelled. */
bool window_next(const Scope *scope, uint32_t *id, Window *window);
/* The length of the cycle that it starts with, or 0: steps at different pcs, the lowest first and
 * no verdict among them, after which the first comes again. */
size_t window_cycle(const Study *study, const Window *window);

#endif
