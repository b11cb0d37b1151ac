/* Finds which of some known words a person meant. */
#ifndef OPTSCOPE_BASE_SPELLING_H
#define OPTSCOPE_BASE_SPELLING_H

#include "base/text.h"

/* Set `typed` and zero the rest, then offer each known word. It borrows the words. */
typedef struct {
    Text typed;
    Text nearest; /* its data is NULL while no word is near */
    size_t slips;
} Spelling;

void spelling_offer(Spelling *spelling, Text known);
/* Whether a few slips, for its length, turn `known` into `typed`. */
bool spelling_is_near(Text typed, Text known);
/* Equal but for case, and for spaces that stand for underscores. */
bool spelling_is_same(Text a, Text b);

#endif
