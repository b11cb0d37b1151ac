/* What the tests on the way to an instruction have established about the characters ahead. */
#ifndef OPTSCOPE_REGEXPS_PARTS_EVIDENCE_H
#define OPTSCOPE_REGEXPS_PARTS_EVIDENCE_H

#include "regexps/parts/flow.h"

enum { EVIDENCE_AHEAD = 12 };

typedef struct {
    CharSet passed;      /* can get this far; others may too, by code that we have not seen */
    uint32_t unknown_pc; /* the lowest pc of such code */
} Evidence;

/* It holds before the instruction runs. */
typedef struct {
    Evidence ahead[EVIDENCE_AHEAD]; /* from the current position */
    int32_t loaded;                 /* the offset of the characters that tests look at */
    uint32_t width;
    bool is_reached;
} Knowledge;

/* One for each instruction, in the arena. */
const Knowledge *evidence_gather(const Flow *flow, Arena *arena);
/* For a character that no test has told anything about, `passed` is empty and `unknown_pc` is 0. */
Evidence evidence_at(const Knowledge *knowledge, int64_t offset);

#endif
