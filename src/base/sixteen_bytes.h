/* Sixteen bytes at a time, in the compiler's own vectors, so the same code serves every processor.
 * Comparing them gives a vector in which each byte is set or zero. */
#ifndef OPTSCOPE_BASE_SIXTEEN_BYTES_H
#define OPTSCOPE_BASE_SIXTEEN_BYTES_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

/* Signed, so what is not ASCII is negative. */
typedef signed char SixteenBytes __attribute__((vector_size(16)));

static inline SixteenBytes bytes_sixteen(const char *start) {
    SixteenBytes bytes;
    memcpy(&bytes, start, sizeof bytes);
    return bytes;
}

/* The position of the first byte that is not zero, or 16. */
static inline size_t bytes_first_set(SixteenBytes bytes) {
    uint64_t words[2];
    memcpy(words, &bytes, sizeof words);
    if (words[0])
        return (size_t)__builtin_ctzll(le64toh(words[0])) / 8;
    return words[1] ? 8 + (size_t)__builtin_ctzll(le64toh(words[1])) / 8 : sizeof bytes;
}

#endif
