/* Something that bytes are pulled from, so that readers of packed data can be stacked. */
#ifndef OPTSCOPE_INPUT_BYTE_SOURCE_H
#define OPTSCOPE_INPUT_BYTE_SOURCE_H

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

typedef struct {
    /* Returns 0 at the end, and on a failure, for which it sets `error`. */
    size_t (*read)(void *context, char *into, size_t most, Error *error);
    void *context;
} ByteSource;

/* Reads from the front of a text. */
static inline size_t byte_source_copy(Text *from, char *into, size_t most) {
    size_t count = MIN(most, from->length);
    if (count)
        memcpy(into, from->data, count);
    *from = text_from(*from, count);
    return count;
}

#endif
