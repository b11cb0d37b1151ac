/* A pattern's growth in words: the evidence, the part to blame, and what to try. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_GROWTH_WORDS_H
#define OPTSCOPE_REGEXPS_VIEWS_GROWTH_WORDS_H

#include "regexps/parts/blame.h"

/* Adds such as "quadratic in \s+". The growth must be known. */
void growth_add_verdict(Buffer *out, const PatternProfile *pattern, const Blame *blame);
/* Adds the work that showed a superlinear growth. Returns the run that did it. */
MatchExtent growth_add_evidence(Buffer *out, const Study *study, const PatternProfile *pattern);
/* Adds a sentence on ten times the length. */
void growth_add_outlook(Buffer *out, const Growth *growth);
/* Adds why the work grows, if that is known, and how to stop it. */
void growth_add_advice(Buffer *out, Text pattern, const Blame *blame);
/* Adds such as "regexps/quadratic". */
void growth_add_rule(Buffer *out, const PatternProfile *pattern);

/* Adds the pattern with a piece marked. A long one is cut down to what lies around that. */
void pattern_describe_piece(Detail *detail, Tone tone, const char *label, Text pattern,
                            Piece piece);
/* Adds the pattern with its part to blame, and all that is known of its growth. */
void growth_describe(Detail *detail, const char *label, Study *study,
                     const PatternProfile *pattern);

#endif
