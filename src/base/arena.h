/* Many allocations with one lifetime. A zeroed Arena is ready; arena_free releases everything
 * that it handed out or adopted. Nothing in it ever moves. */
#ifndef OPTSCOPE_BASE_ARENA_H
#define OPTSCOPE_BASE_ARENA_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/text.h"

typedef struct {
    ARRAY(void *) blocks;
    char *next;
    size_t left;
} Arena;

/* `count` zeroed values of a type. */
#define ARENA_NEW(arena, type, count) ((type *)arena_zeroed((arena), (count), sizeof(type)))

void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* Takes over a block from malloc, such as the items of a finished ARRAY, and returns it. */
void *arena_adopt(Arena *arena, void *block);
/* Takes over all that `other` holds, and leaves that empty. */
void arena_absorb(Arena *arena, Arena *other);

/* These results are NUL-terminated, so their `data` serves as a C string. */
Text arena_copy(Arena *arena, Text text);
Text arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Copies the buffer's contents and frees the buffer. */
Text arena_keep(Arena *arena, Buffer *buffer);

void arena_free(Arena *arena);

#endif
