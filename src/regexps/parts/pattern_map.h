/* Which piece of its pattern each instruction and loop belongs to. The trace does not say, so this
 * is worked out from the code, and left unknown wherever the code could belong to several. A map is
 * made when first asked for, and lasts as long as the study. */
#ifndef OPTSCOPE_REGEXPS_PARTS_PATTERN_MAP_H
#define OPTSCOPE_REGEXPS_PARTS_PATTERN_MAP_H

#include "regexps/analysis/profile.h"
#include "regexps/parts/syntax.h"

typedef enum {
    DUTY_OTHER,
    DUTY_SEARCH, /* it looks for the start of a match */
    DUTY_REPEAT, /* it heads the loop of `repeat` */
    DUTY_RESUME, /* matching goes on here each time that `repeat` has given something back */
    DUTY_UNWIND, /* it takes back a round of `repeat` */
} Duty;

typedef struct {
    Piece piece;
    Duty duty;
    uint32_t repeat; /* a node: for DUTY_OTHER the one that it lies in; or NO_ID */
    uint32_t tested; /* how many characters a test looks at; 0 if not known */
} InstructionPart;

typedef struct PatternMap {
    Syntax syntax;
    const InstructionPart *parts; /* by position in the variant's code */
    unsigned character_bits;      /* as in flow.h */
} PatternMap;

const PatternMap *pattern_map(Study *study, VariantId variant);
const InstructionPart *instruction_part(Study *study, InstructionId id);
/* What a loop of the nest does, with the repeat as its piece. */
InstructionPart loop_part(Study *study, uint32_t loop);

#endif
