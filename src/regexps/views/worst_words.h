/* A pattern's worst case in words: the slow subject, how slow it is, and what to use instead. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_WORST_WORDS_H
#define OPTSCOPE_REGEXPS_VIEWS_WORST_WORDS_H

#include "regexps/analysis/worst_case.h"

/* Such as: 1 s at about 28 characters of "a" × n + "!". The pattern must have a slow subject. */
Text worst_figure(Arena *arena, Study *study, const PatternProfile *pattern);
/* The rewrite and what is proved of it, or that there is none. */
Text worst_advice(Arena *arena, Study *study, const PatternProfile *pattern);
/* Why a pattern could not be judged. */
Text worst_doubt(Arena *arena, JudgeDoubt doubt);
/* Adds the worst growth, with a plot of the steps on the slow subject. */
void worst_describe(Detail *detail, Study *study, const PatternProfile *pattern);

#endif
