/* The loops of each regexp variant, from the jumps that were really taken. A loop is a strongly
 * connected set of instructions, its head is its lowest pc, and the loops inside it are those
 * left when the head is removed. The nest lasts as long as the study. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_LOOP_NEST_H
#define OPTSCOPE_REGEXPS_ANALYSIS_LOOP_NEST_H

#include "regexps/analysis/profile.h"

typedef struct {
    InstructionId head;
    InstructionId last;    /* the highest pc */
    InstructionId hottest; /* the most executed */
    uint32_t parent;       /* NO_ID for an outermost loop */
    uint32_t depth;        /* from 1 */
    uint32_t instructions;
    uint64_t entries, iterations;
    uint64_t steps;     /* inner loops included */
    uint64_t own_steps; /* and not */
} Loop;

typedef struct LoopNest {
    const Loop *loops; /* by variant, then by the head's pc, so parents come first */
    uint32_t count;
    const uint32_t *innermost; /* by instruction; NO_ID outside all loops */
} LoopNest;

const LoopNest *loop_nest(Study *study);
/* NULL if it was. */
const LoopNest *loop_nest_unless_cancelled(Study *study, const Cancel *cancel);

#endif
