#include "base/arena.h"

#include <stdalign.h>

enum { SMALLEST_BLOCK = 1024, BLOCK_DOUBLINGS = 7, OWN_BLOCK_ABOVE = 16 * 1024 };

void *arena_adopt(Arena *arena, void *block) {
    ARRAY_PUSH(arena->blocks, block);
    return block;
}

void arena_absorb(Arena *arena, Arena *other) {
    ARRAY_EACH(block, other->blocks)
        arena_adopt(arena, *block);
    ARRAY_FREE(other->blocks);
    *other = (Arena){0};
}

static char *take(Arena *arena, size_t size, size_t alignment) {
    if (size > OWN_BLOCK_ABOVE)
        return arena_adopt(arena, memory_resize(NULL, size, 1));
    size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    if (!arena->next || padding + size > arena->left) {
        size_t usual = (size_t)SMALLEST_BLOCK << MIN(arena->blocks.count, BLOCK_DOUBLINGS);
        arena->left = MAX(size, usual);
        arena->next = arena_adopt(arena, memory_resize(NULL, arena->left, 1));
        padding = 0;
    }
    char *taken = arena->next + padding;
    arena->next = taken + size;
    arena->left -= padding + size;
    return taken;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    if (count > OWN_BLOCK_ABOVE / size)
        return arena_adopt(arena, memory_zeroed(count, size));
    return memset(take(arena, count * size, alignof(max_align_t)), 0, count * size);
}

Text arena_copy(Arena *arena, Text text) {
    char *copy = take(arena, text.length + 1, 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (Text){copy, text.length};
}

Text arena_keep(Arena *arena, Buffer *buffer) {
    Text copy = arena_copy(arena, buffer_text(buffer));
    buffer_free(buffer);
    return copy;
}

Text arena_printf(Arena *arena, const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    return arena_keep(arena, &buffer);
}

void arena_free(Arena *arena) {
    ARRAY_EACH(block, arena->blocks)
        free(*block);
    ARRAY_FREE(arena->blocks);
    *arena = (Arena){0};
}
