/* Work that is spread over many runs, as a sticky or global tokenizer's is. A streak is a series of
 * runs on one subject, each starting further on, that all read up to the same place, or with a
 * lookbehind back to it. A variant
 * keeps its strongest and latest streaks, and those of two slices of a trace join. */
#ifndef OPTSCOPE_REGEXPS_STREAKS_H
#define OPTSCOPE_REGEXPS_STREAKS_H

#include "regexps/growth.h"

enum { STREAK_LENGTH_LEAST = 12 }; /* runs that visit fewer characters are left out */

typedef struct {
    uint64_t subject_hash;
    int32_t first_start, last_start, end;
    uint32_t power; /* the highest of any one run */
    uint64_t runs, reads, steps;
    /* NO_ID until the recorder finds them worth noting. */
    StringId subject;
    uint32_t loop; /* the instruction that heads the busiest loop */
    bool subject_cut;
} Streak;

typedef ARRAY(Streak) Streaks;

/* Adds what came next. Returns the streak that now holds it, or NULL if it was of no account. */
Streak *streaks_add(Streaks *streaks, const Streak *next);
/* The streak that shows the worst growth, or NULL if none is worse than linear. */
const Streak *streaks_judge(const Streaks *streaks, Growth *growth);

#endif
