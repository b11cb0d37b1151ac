/* Which part of a pattern makes a slow subject slow, told from what each node read of it. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_CULPRIT_H
#define OPTSCOPE_REGEXPS_JUDGE_CULPRIT_H

#include "regexps/judge/trial.h"
#include "regexps/parts/shape.h"

enum { PLOT_POINTS = 12 };

typedef struct {
    Blame blame;
    bool *is_involved;          /* by node, in the arena: it reads the repeated text */
    uint64_t plot[PLOT_POINTS]; /* the steps at even distances, up to this many rounds: */
    uint32_t plotted_rounds;
} Culprit;

Culprit culprit_find(const Syntax *syntax, const SlowSubject *slow, Arena *arena);

#endif
