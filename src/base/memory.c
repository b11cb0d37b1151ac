#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

static void (*before_giving_up)(void);

void memory_before_giving_up(void (*restore)(void)) {
    before_giving_up = restore;
}

void *memory_required(void *block) {
    if (block)
        return block;
    if (before_giving_up)
        before_giving_up();
    fputs("optscope: out of memory; load fewer files at once, or lower --jobs or --length\n",
          stderr);
    _exit(2);
}

void *memory_zeroed(size_t count, size_t size) {
    return memory_required(calloc(MAX(count, 1), MAX(size, 1)));
}

void *memory_touched(size_t count, size_t size) {
    enum { PAGE_BYTES_LEAST = 4096 };
    char *block = memory_zeroed(count, size);
    for (size_t at = 0; at < count * size; at += PAGE_BYTES_LEAST)
        ((volatile char *)block)[at] = 0;
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size)
        return memory_required(NULL);
    size_t bytes = count * size;
    return memory_required(realloc(block, MAX(bytes, 1)));
}
