/* The tight loops as they really ran, each iteration once, grouped by their opcodes. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_CYCLES_H
#define OPTSCOPE_REGEXPS_ANALYSIS_CYCLES_H

#include "regexps/analysis/profile.h"

/* V8's peephole optimizer fuses instructions that are adjacent, with no jump into their middle. */
typedef enum {
    FUSION_POSSIBLE,
    FUSION_SCATTERED,
    FUSION_ENTERED,
    FUSION_UNKNOWN,
    FUSION_KINDS
} Fusion;

typedef struct {
    Text name; /* the opcodes, joined by " --> " */
    uint32_t length, patterns;
    uint64_t iterations;
    uint64_t by_fusion[FUSION_KINDS]; /* the iterations, by what holds where they ran */
    InstructionId hottest;            /* where it started most often */
} Cycle;

typedef struct {
    const Cycle *items;
    uint32_t count;
    uint64_t steps; /* of the patterns counted, in cycles or not */
} Cycles;

/* Of the scope's patterns. The result is in the arena. */
Cycles cycles_count(const Scope *scope, Arena *arena);

#endif
