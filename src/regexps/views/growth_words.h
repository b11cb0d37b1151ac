/* A pattern's growth in words: the evidence, the part to blame, and what to try. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_GROWTH_WORDS_H
#define OPTSCOPE_REGEXPS_VIEWS_GROWTH_WORDS_H

#include "regexps/analysis/worst_case.h"

/* Such as "quadratic in /\s+/". The growth must be known. */
Text growth_verdict(Arena *arena, const PatternProfile *pattern, const Blame *blame);
/* The run that showed a superlinear growth, and its work in words. */
MatchExtent growth_steepest_match(const Study *study, const PatternProfile *pattern);
Text growth_evidence(Arena *arena, const Study *study, const PatternProfile *pattern);
/* A sentence on longer subjects. */
Text growth_outlook(Arena *arena, Study *study, const PatternProfile *pattern);
/* What to use instead, and why the work grows if that is known. */
Text growth_advice(Arena *arena, Study *study, const PatternProfile *pattern, const Blame *blame);
/* Adds such as "regexps/quadratic". */
void growth_add_rule(Buffer *out, Study *study, const PatternProfile *pattern);

/* Adds the pattern with a piece marked. A long one is cut down to what lies around that. */
void pattern_describe_piece(Detail *detail, Tone tone, const char *label, Text pattern,
                            Piece piece);
/* Adds the pattern with its part to blame, and all that is known of its growth. */
void growth_describe(Detail *detail, const char *label, Study *study,
                     const PatternProfile *pattern);

#endif
