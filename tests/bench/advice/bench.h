/* What the C and C++ programs share. Their data fits in the cache, so that memory hides no gain. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 2048 };

/* Compiled as if its callers were in another file. */
#ifdef __clang__
#define KERNEL __attribute__((noinline))
#else
#define KERNEL __attribute__((noipa))
#endif

/* The barrier keeps the compiler from doing the work only once. */
#define REPEAT(times, ...)                              \
    for (int repeat = 0; repeat < (times); repeat++) {  \
        __VA_ARGS__;                                    \
        __asm__ volatile("" ::: "memory");              \
    }

static inline uint32_t random_below(uint32_t limit) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

/* Fills an array with whole numbers below the limit, divided by the divisor. */
#define FILL(array, limit, divisor)                                 \
    for (size_t at = 0; at < sizeof(array) / sizeof *(array); at++) \
    (array)[at] = random_below(limit) / (divisor)

/* Prints a sum in which each element's place counts. Vector math may change the later digits. */
#define PRINT(array)                                                    \
    do {                                                                \
        double total = 0;                                               \
        for (size_t at = 0; at < sizeof(array) / sizeof *(array); at++) \
            total = total * 0.999 + (array)[at];                        \
        printf("%.5g\n", total);                                        \
    } while (0)
