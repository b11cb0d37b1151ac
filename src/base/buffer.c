#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>

/* Returns where the next `more` bytes and their terminator go. */
static char *reserve(Buffer *buffer, size_t more) {
    size_t wanted = buffer->length + more + 1;
    if (!buffer->data || wanted > buffer->capacity)
        buffer->data = array_grow(buffer->data, &buffer->capacity, MAX(wanted, 64), 1);
    return buffer->data + buffer->length;
}

void buffer_add(Buffer *buffer, Text text) {
    char *end = reserve(buffer, text.length);
    if (text.length)
        memcpy(end, text.data, text.length);
    end[text.length] = '\0';
    buffer->length += text.length;
}

void buffer_add_string(Buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

void buffer_add_char(Buffer *buffer, char c) {
    buffer_add(buffer, (Text){&c, 1});
}

void buffer_repeat(Buffer *buffer, const char *string, size_t times) {
    for (size_t i = 0; i < times; i++)
        buffer_add_string(buffer, string);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    enum { USUAL_LENGTH = 255 };
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(reserve(buffer, USUAL_LENGTH), USUAL_LENGTH + 1, format, arguments);
    if (length > USUAL_LENGTH)
        vsnprintf(reserve(buffer, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
    if (length > 0)
        buffer->length += (size_t)length;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_separate(Buffer *buffer, const char *separator) {
    if (buffer->length)
        buffer_add_string(buffer, separator);
}

void buffer_set(Buffer *buffer, Text text) {
    buffer_clear(buffer);
    buffer_add(buffer, text);
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_clear(Buffer *buffer) {
    buffer_truncate(buffer, 0);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

Text buffer_text(const Buffer *buffer) {
    return (Text){buffer_string(buffer), buffer->length};
}

const char *buffer_string(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}
