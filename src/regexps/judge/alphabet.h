/* The characters that a program cannot tell apart make one letter. For \w+@ there are three: the
 * word characters, the at sign, and all others. Letters that read well come first. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_ALPHABET_H
#define OPTSCOPE_REGEXPS_JUDGE_ALPHABET_H

#include "regexps/judge/budget.h"
#include "regexps/judge/program.h"

enum { LETTER_WORDS = 4, LETTER_END = 64 * LETTER_WORDS - 1 /* the end of the subject */ };

typedef struct {
    uint64_t words[LETTER_WORDS];
} Letters;

/* Its arrays are in an arena. */
typedef struct {
    uint32_t count;
    uint32_t examples[LETTER_END]; /* a character for each letter */
    Letters all;                   /* without LETTER_END */
    Letters word, line_end;        /* empty unless an assertion asks about them */
    const Letters *by_operation;   /* what each OP_CHARACTER matches */
} Alphabet;

/* Ends the budget if there are too many letters. */
Alphabet alphabet_make(const Program *program, Budget *budget, Arena *arena);

static inline bool letters_have(const Letters *letters, uint32_t letter) {
    return (letters->words[letter / 64] >> letter % 64 & 1) != 0;
}

static inline void letters_add(Letters *letters, uint32_t letter) {
    letters->words[letter / 64] |= UINT64_C(1) << letter % 64;
}

static inline Letters letters_with(Letters letters, uint32_t letter) {
    letters_add(&letters, letter);
    return letters;
}

static inline Letters letters_union(Letters a, Letters b) {
    for (size_t i = 0; i < LETTER_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline Letters letters_common(Letters a, Letters b) {
    for (size_t i = 0; i < LETTER_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

static inline Letters letters_without(Letters a, Letters b) {
    for (size_t i = 0; i < LETTER_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

static inline uint32_t letters_count(Letters letters) {
    uint32_t count = 0;
    for (size_t i = 0; i < LETTER_WORDS; i++)
        count += (uint32_t)__builtin_popcountll(letters.words[i]);
    return count;
}

/* NO_ID if there is none. */
static inline uint32_t letters_first(Letters letters) {
    for (uint32_t i = 0; i < LETTER_WORDS; i++)
        if (letters.words[i])
            return 64 * i + (uint32_t)__builtin_ctzll(letters.words[i]);
    return NO_ID;
}

static inline bool letters_are_none(Letters letters) {
    return letters_first(letters) == NO_ID;
}

#endif
