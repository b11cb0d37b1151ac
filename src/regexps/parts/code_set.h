/* Sets of characters of any size, as ranges of their codes. */
#ifndef OPTSCOPE_REGEXPS_PARTS_CODE_SET_H
#define OPTSCOPE_REGEXPS_PARTS_CODE_SET_H

#include "base/arena.h"
#include "regexps/parts/char_set.h"

enum {
    LATIN1_LAST = 0xff,
    LONG_S = 0x17f,       /* under the flags u and i, a case of s */
    KELVIN_SIGN = 0x212a, /* and of k */
    LEAD_SURROGATE_FIRST = 0xd800,
    TRAIL_SURROGATE_FIRST = 0xdc00,
    SURROGATE_LAST = 0xdfff,
    CODE_UNIT_LAST = 0xffff,
    CODE_POINT_LAST = 0x10ffff,
};

typedef struct {
    uint32_t first, last;
} CodeRange;

/* A set in the making: in any order, and perhaps overlapping. */
typedef ARRAY(CodeRange) CodeRanges;

/* In order, with gaps between the ranges. It lives in an arena. */
typedef struct {
    const CodeRange *items;
    size_t count;
} CodeSet;

void code_ranges_add(CodeRanges *ranges, CodeSet set);
/* Frees the ranges. */
CodeSet code_set_make(CodeRanges *ranges, Arena *arena);
CodeSet code_set_between(uint32_t first, uint32_t last, Arena *arena);
CodeSet code_set_inverse(CodeSet set, Arena *arena);
CodeSet code_set_union(CodeSet a, CodeSet b, Arena *arena);
CodeSet code_set_without(CodeSet set, CodeSet removed, Arena *arena);
/* What \d, \s or \w matches; for 'n', the line terminators. */
CodeSet code_set_named(char letter);

bool code_set_has(CodeSet set, uint32_t code);
uint32_t code_set_size(CodeSet set);
CharSet code_set_ascii(CodeSet set);

/* How well a character reads in an example: 0 is best, and letters beat control characters. */
uint32_t code_awkwardness(uint32_t code);
/* The member that reads best. The set must not be empty. */
uint32_t code_set_example(CodeSet set);

static inline bool code_is_surrogate(uint32_t code) {
    return code >= LEAD_SURROGATE_FIRST && code <= SURROGATE_LAST;
}

static inline bool code_is_lead(uint32_t code) {
    return code >= LEAD_SURROGATE_FIRST && code < TRAIL_SURROGATE_FIRST;
}

static inline bool code_is_trail(uint32_t code) {
    return code >= TRAIL_SURROGATE_FIRST && code <= SURROGATE_LAST;
}

static inline uint32_t code_lead(uint32_t code) {
    return LEAD_SURROGATE_FIRST + ((code - CODE_UNIT_LAST - 1) >> 10);
}

static inline uint32_t code_trail(uint32_t code) {
    return TRAIL_SURROGATE_FIRST + (code & 0x3ff);
}

static inline uint32_t code_of_pair(uint32_t lead, uint32_t trail) {
    return CODE_UNIT_LAST + 1 + ((lead & 0x3ff) << 10 | (trail & 0x3ff));
}

#endif
