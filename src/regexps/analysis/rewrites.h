/* Patterns that only one of two runs has, paired where one looks like a rewrite of the other. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_REWRITES_H
#define OPTSCOPE_REGEXPS_ANALYSIS_REWRITES_H

#include "regexps/analysis/profile.h"

typedef struct {
    /* By pattern of each side: its partner on the other, or NULL. */
    const PatternProfile **partners[SIDE_COUNT];
} Rewrites;

/* The result is in the arena. */
Rewrites rewrites_find(Study *a, Study *b, Arena *arena);

#endif
