/* A pattern to use in place of a slow one. It is linear on the slow subject. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_REMEDY_H
#define OPTSCOPE_REGEXPS_JUDGE_REMEDY_H

#include "regexps/judge/equivalence.h"
#include "regexps/judge/judge.h"

typedef struct {
    Text pattern;          /* its data is NULL if none was found */
    Comparison comparison; /* with the slow pattern: proved the same, or shown to differ */
    GrowthClass worst;     /* over all subjects, since another may still be slow */
} Remedy;

/* Prefers one that matches the same. All that it returns is in the arena. */
Remedy remedy_find(const Syntax *syntax, const SlowSubject *slow, Arena *arena);

#endif
