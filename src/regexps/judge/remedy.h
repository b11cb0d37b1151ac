/* A pattern to use in place of a slow one. It is linear on the slow subject. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_REMEDY_H
#define OPTSCOPE_REGEXPS_JUDGE_REMEDY_H

#include "regexps/judge/equivalence.h"
#include "regexps/judge/judge.h"

typedef struct {
    Text pattern;      /* its data is NULL if none was found */
    Likeness likeness; /* to the slow pattern: proved the same, or shown to differ */
    Pump difference;   /* a subject on which they differ, with this many rounds: */
    uint32_t rounds;
    GrowthClass worst; /* over all subjects: better than before, but perhaps not linear */
} Remedy;

/* Prefers one that matches the same, then one that excludes a delimiter from a class, and last one
 * that has bounds. All that it returns is in the arena. */
Remedy remedy_find(const Syntax *syntax, const SlowSubject *slow, Arena *arena);

#endif
