#include "base/array.h"

#include <string.h>

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    *capacity = MAX(wanted, 2 * *capacity + 8);
    return memory_resize(items, *capacity, size);
}

void *array_cover(void *items, size_t *count, size_t *capacity, size_t index, size_t size) {
    if (index >= *capacity)
        items = array_grow(items, capacity, index + 1, size);
    memset((char *)items + *count * size, 0, (index + 1 - *count) * size);
    *count = index + 1;
    return items;
}

void array_sort(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    if (count > 1)
        qsort(items, count, size, compare);
}

uint32_t *array_of_no_ids(size_t count) {
    uint32_t *ids = memory_resize(NULL, count, sizeof *ids);
    memset(ids, 0xff, count * sizeof *ids);
    return ids;
}

int ids_ascending(const void *a, const void *b) {
    return ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}
