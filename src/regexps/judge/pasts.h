/* All that a pattern can ask about the text before a position: what ^ and \b look at, and which
 * lookbehinds match there. Each different answer is a past. Most patterns have one or two. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_PASTS_H
#define OPTSCOPE_REGEXPS_JUDGE_PASTS_H

#include "base/intern.h"
#include "regexps/judge/alphabet.h"

/* The first is that of the subject's start. Zero it, and end with pasts_free. */
typedef struct {
    Interner keys; /* words: a past's traits, and then in order where its lookbehinds stand */
    IdArray after; /* by past and letter */
    uint32_t letter_count;
} Pasts;

void pasts_make(Pasts *pasts, const Program *program, const Alphabet *alphabet, Budget *budget);
void pasts_free(Pasts *pasts);

/* The next letters, and perhaps LETTER_END, before which the assertion holds. */
Letters past_allows(const Pasts *pasts, uint32_t past, Assertion assertion,
                    const Alphabet *alphabet);
/* For a lookbehind that is not opaque. */
bool past_matches(const Pasts *pasts, uint32_t past, const Operation *lookbehind);

static inline uint32_t pasts_count(const Pasts *pasts) {
    return interner_count(&pasts->keys);
}

static inline uint32_t past_after(const Pasts *pasts, uint32_t past, uint32_t letter) {
    return pasts->after.items[(size_t)past * pasts->letter_count + letter];
}

#endif
