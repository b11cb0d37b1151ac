/* The worst growth of a pattern over all subjects. "Linear" is proved on a model of the engine, and
 * anything worse is shown by running a subject. What neither settles stays unknown. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_JUDGE_H
#define OPTSCOPE_REGEXPS_JUDGE_JUDGE_H

#include "regexps/judge/trial.h"

typedef enum {
    DOUBT_NONE,
    DOUBT_UNREADABLE, /* a syntax error, or syntax whose meaning we do not know */
    DOUBT_TOO_LARGE,  /* the budget ran out */
    DOUBT_UNPROVED,   /* the model allows slow subjects, but none that was tried is slow */
} JudgeDoubt;

typedef struct {
    GrowthClass class; /* GROWTH_UNKNOWN if there is a doubt */
    JudgeDoubt doubt;
    SlowSubject slow; /* if the class is superlinear; its words are in the arena */
} Judgement;

/* With the flag g, the work of all the matches in a subject counts. */
Judgement judge_pattern(const Syntax *syntax, Arena *arena);

#endif
