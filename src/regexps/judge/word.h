/* Text as a regexp sees it: code points under the flag u, and otherwise UTF-16 code units. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_WORD_H
#define OPTSCOPE_REGEXPS_JUDGE_WORD_H

#include "base/arena.h"

/* It borrows its codes, usually from an arena. */
typedef struct {
    const uint32_t *codes;
    size_t length;
} Word;

/* A subject of any length: the prefix, the repeated part for some rounds, and the suffix. */
typedef struct {
    Word prefix, repeat, suffix;
} Pump;

typedef ARRAY(Pump) Pumps;

Word word_of_text(Text text, bool is_unicode, Arena *arena);
/* Frees the codes. */
Word word_keep(IdArray *codes, Arena *arena);
Word word_join(Word first, Word second, Arena *arena);
void word_add_to(IdArray *codes, Word word);
bool word_equal(Word a, Word b);
/* False if it has half of a surrogate pair, which UTF-8 cannot hold. */
bool word_is_text(Word word);
Text word_text(Word word, Arena *arena);
/* Adds it as a JavaScript string, in double quotes, with escapes for what cannot be seen. */
void word_add_quoted(Buffer *out, Word word);

/* The result lasts until `codes` next changes. */
Word pump_spell(Pump pump, size_t rounds, IdArray *codes);
Pump pump_copy(Pump pump, Arena *arena);
size_t pump_length(Pump pump, size_t rounds);
/* Adds it unless it is there already. Rounds at the end of its prefix are dropped. */
void pumps_add(Pumps *pumps, Pump pump);

#endif
