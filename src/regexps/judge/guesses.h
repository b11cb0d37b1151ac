/* Subjects that are often slow, pieced together from examples of the pattern's parts. They are
 * tried where the model is too large, or does not cover the work, as in a long lookbehind. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_GUESSES_H
#define OPTSCOPE_REGEXPS_JUDGE_GUESSES_H

#include "regexps/judge/word.h"
#include "regexps/parts/syntax.h"

/* A text that probably matches, with one round of that repeat in the middle. */
Pump guess_match(const Syntax *syntax, uint32_t repeat, Arena *arena);
/* They have no suffixes. The caller frees the list; its words are in the arena. */
Pumps guess_pumps(const Syntax *syntax, Arena *arena);
/* The same for parts such as a?, each repeated from where it first stands. */
Pumps guess_optional_pumps(const Syntax *syntax, Arena *arena);
/* A few characters, one of which is likely to make a match fail at its end. */
Word guess_spoilers(const Syntax *syntax, Arena *arena);

#endif
