/* The two shapes in a graph of ways that make the number of its paths grow faster than their length
 * (Weber and Seidl, 1991):
 *
 * - two different cycles through one node spell the same word, so the paths double with each round;
 * - one word goes round a cycle, leads from there to another cycle, and goes round that as well. A
 *   path can then change over in any round, which makes the work at least quadratic. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_AMBIGUITY_H
#define OPTSCOPE_REGEXPS_JUDGE_AMBIGUITY_H

#include "regexps/judge/ways.h"

/* The caller frees the lists. Their words are in the arena. */
typedef struct {
    Pumps doubling, chained;
} Ambiguities;

/* Each finds a few examples of its shape. If it finds none and the budget lasts, there is none. */
void ambiguities_find_doubling(Ambiguities *found, const Ways *ways, Budget *budget, Arena *arena);
void ambiguities_find_chained(Ambiguities *found, const Ways *ways, Budget *budget, Arena *arena);

#endif
