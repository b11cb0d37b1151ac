/* Names the loops of a variant's flow by the repeats of its pattern. */
#ifndef OPTSCOPE_REGEXPS_PARTS_REPEATS_H
#define OPTSCOPE_REGEXPS_PARTS_REPEATS_H

#include "regexps/parts/fit.h"
#include "regexps/parts/pattern_map.h"

/* Sets each part's duty and repeat. Returns, by instruction, the repeat of the innermost loop that
 * it lies in or backtracks for, or NO_ID; that is in the arena. */
const uint32_t *repeats_find(const Fit *fit, InstructionPart *parts, Arena *arena);

#endif
