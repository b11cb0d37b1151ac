/* Sets of ASCII characters, which combine with & | and ~. ASCII is enough to tell the pieces of a
 * pattern apart, and means the same in one-byte and two-byte code. */
#ifndef OPTSCOPE_REGEXPS_PARTS_CHAR_SET_H
#define OPTSCOPE_REGEXPS_PARTS_CHAR_SET_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t CharSet __attribute__((vector_size(16), aligned(8)));

enum { CHAR_SET_SIZE = 128 };

#define CHARS_NONE ((CharSet){0, 0})
#define CHARS_ALL (~CHARS_NONE)

static inline CharSet char_set_range(uint64_t first, uint64_t last) {
    CharSet set = CHARS_NONE;
    for (uint64_t c = first; c <= last && c < CHAR_SET_SIZE; c++)
        set[c / 64] |= UINT64_C(1) << c % 64;
    return set;
}

static inline CharSet char_set_of(uint64_t c) {
    return char_set_range(c, c);
}

static inline bool char_set_has(CharSet set, uint32_t c) {
    uint64_t half = c < 64 ? set[0] : set[1]; /* a variable index would copy the set to memory */
    return c < CHAR_SET_SIZE && (half >> c % 64 & 1) != 0;
}

static inline bool char_set_is_empty(CharSet set) {
    return !(set[0] | set[1]);
}

static inline bool char_set_within(CharSet part, CharSet whole) {
    return char_set_is_empty(part & ~whole);
}

/* With each letter in both cases. */
static inline CharSet char_set_folded(CharSet set) {
    uint64_t letters = (set[1] | set[1] >> 32) & 0x7fffffe;
    return set | (CharSet){0, letters | letters << 32};
}

/* What \d, \s, \w or their capitals match; for 'n', the line terminators. */
static inline CharSet char_set_named(char letter) {
    CharSet set = CHARS_NONE;
    switch (letter | 0x20) {
    case 'd': set = char_set_range('0', '9'); break;
    case 's': set = char_set_range('\t', '\r') | char_set_of(' '); break;
    case 'w':
        set =
            char_set_range('0', '9') | char_set_of('_') | char_set_folded(char_set_range('a', 'z'));
        break;
    default: set = char_set_of('\n') | char_set_of('\r'); break;
    }
    return letter & 0x20 ? set : ~set;
}

#endif
