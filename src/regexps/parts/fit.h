/* Fits a variant's code to its pattern.
 *
 * An instruction that moves the position consumes characters, and each of those was matched by one
 * atom of the pattern, always the same. That atom matches all that the tests let through, and can
 * follow the atom that was consumed before it. These conditions are applied until they rule out no
 * more. If they rule out everything somewhere, we have misread the code, and there is no fit. */
#ifndef OPTSCOPE_REGEXPS_PARTS_FIT_H
#define OPTSCOPE_REGEXPS_PARTS_FIT_H

#include "regexps/parts/automaton.h"
#include "regexps/parts/evidence.h"

typedef struct {
    const Automaton *automaton;
    const Flow *flow;
    const Knowledge *knowledge;
    /* By instruction: the smallest node that holds all that it can consume, or NO_ID. */
    uint32_t *consumed;
    /* The same, without the characters that could belong to one repeat or another. */
    uint32_t *surely_consumed;
    Piece *pieces;    /* by instruction: the text of what it consumes */
    uint64_t *before; /* a set for each instruction: the atoms that can have been consumed last */
} Fit;

/* Given the first three fields, sets the others, in the arena. False if there is no fit, or finding
 * it takes too long. */
bool fit_find(Fit *fit, Arena *arena);

#endif
