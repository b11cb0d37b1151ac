/* A growing string. A zeroed Buffer is empty; its owner calls buffer_free.
 * Views of it last until it next changes. */
#ifndef OPTSCOPE_BASE_BUFFER_H
#define OPTSCOPE_BASE_BUFFER_H

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>

typedef struct {
    char *data;
    size_t length, capacity;
} Buffer;

void buffer_add(Buffer *buffer, Text text);
void buffer_add_string(Buffer *buffer, const char *string);
void buffer_add_char(Buffer *buffer, char c);
void buffer_repeat(Buffer *buffer, const char *string, size_t times);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Adds `separator` unless the buffer is empty. */
void buffer_separate(Buffer *buffer, const char *separator);

/* Replaces the contents. `text` must not be a view of this buffer. */
void buffer_set(Buffer *buffer, Text text);
void buffer_truncate(Buffer *buffer, size_t length);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

Text buffer_text(const Buffer *buffer);
/* The contents, NUL-terminated. */
const char *buffer_string(const Buffer *buffer);

#endif
