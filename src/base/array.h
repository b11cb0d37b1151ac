/* Growable typed arrays. A zeroed array is empty; its owner releases it with ARRAY_FREE.
 * Growing moves the items, so hold indexes and not pointers across a push. */
#ifndef OPTSCOPE_BASE_ARRAY_H
#define OPTSCOPE_BASE_ARRAY_H

#include "base/memory.h"

#include <stdint.h>

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint32_t) IdArray;

/* What an index or id holds when there is none. */
#define NO_ID UINT32_MAX

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) > (array).capacity                                                                   \
         ? (void)((array).items = array_grow((array).items, &(array).capacity, (wanted),           \
                                             sizeof(__typeof__(*(array).items))))                  \
         : (void)0)

#define ARRAY_PUSH(array, ...)                                                                     \
    do {                                                                                           \
        ARRAY_RESERVE(array, (array).count + 1);                                                   \
        (array).items[(array).count] = (__VA_ARGS__);                                              \
        (array).count++;                                                                           \
    } while (0)

/* Makes `index` a valid position, zeroing the items that this adds. */
#define ARRAY_COVER(array, index)                                                                  \
    ((index) >= (array).count                                                                      \
         ? (void)((array).items = array_cover((array).items, &(array).count, &(array).capacity,    \
                                              (index), sizeof(__typeof__(*(array).items))))        \
         : (void)0)

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

#define ARRAY_EACH(item, array)                                                                    \
    for (__typeof__(*(array).items) *(item) = (array).items;                                       \
         (item) && (item) < (array).items + (array).count; (item)++)

#define ARRAY_SORT(array, compare)                                                                 \
    array_sort((array).items, (array).count, sizeof(__typeof__(*(array).items)), (compare))

/* For ARRAY_SORT on an IdArray: lowest first. */
int ids_ascending(const void *a, const void *b);

#define ARRAY_FREE(array)                                                                          \
    (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
    __attribute__((returns_nonnull));
void *array_cover(void *items, size_t *count, size_t *capacity, size_t index, size_t size)
    __attribute__((returns_nonnull));
void array_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* `count` ids, all NO_ID; the caller frees them. */
uint32_t *array_of_no_ids(size_t count);

#endif
