/* Walks a pattern's worst run, forwards and backwards. A Replay borrows from the study, and holds
 * the subject as far as the trace tells it, until replay_close. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_REPLAY_H
#define OPTSCOPE_REGEXPS_ANALYSIS_REPLAY_H

#include "regexps/analysis/loop_nest.h"

#define CHARACTER_UNKNOWN UINT32_MAX

typedef struct {
    Study *study;
    const PatternProfile *pattern;
    const KeptMatch *match;
    size_t step;
    /* By position, which counts UTF-16 units: the second unit of a character is 0xdc00. */
    IdArray subject;
    size_t printed; /* how much of it V8 printed; the rest is what the engine loaded */
} Replay;

/* False if the study has no such pattern, or it never ran. */
bool replay_open(Replay *replay, Study *study, Text pattern);
void replay_close(Replay *replay);

static inline const RegexpStep *replay_step(const Replay *replay) {
    return &replay->match->steps.items[replay->step];
}

uint32_t replay_character(const Replay *replay, int64_t position);
/* The first step that runs the instruction, or else the first in its loop, or else 0. */
size_t replay_first_step_at(const Replay *replay, InstructionId id);
/* Moves to the next or previous pass through the head of the innermost loop, or of another loop
 * when that one is not entered again. False if there is none. */
bool replay_seek_iteration(Replay *replay, bool forwards);
/* Moves to the next or previous step at which the position in the subject goes back. */
bool replay_seek_retreat(Replay *replay, bool forwards);

#endif
