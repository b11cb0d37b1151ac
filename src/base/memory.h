/* Allocation that never returns NULL. Running out of memory ends the program here, with status 2.
 * What these functions return is released with free(). */
#ifndef OPTSCOPE_BASE_MEMORY_H
#define OPTSCOPE_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for comparison functions. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))

/* `count` zeroed values of a type. */
#define MEMORY_NEW(type, count) ((type *)memory_zeroed((count), sizeof(type)))

/* The same for a table that is read before it is written, and in the end is written all over.
 * Untouched, each of its pages would be faulted in twice, and the second time stop every thread. */
#define MEMORY_NEW_TOUCHED(type, count) ((type *)memory_touched((count), sizeof(type)))

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_touched(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* For what a library allocated: returns `block`, or ends the program if it is NULL. */
void *memory_required(void *block) __attribute__((returns_nonnull));

/* Names a function to call before the last message, so that the terminal is restored first.
 * Set it before any thread starts. */
void memory_before_giving_up(void (*restore)(void));

#endif
