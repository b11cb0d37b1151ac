#include "base/text.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/sixteen_bytes.h"

#include <math.h>

Text text_trim(Text text) {
    text_take_while(&text, char_is_blank);
    return text_trim_end(text);
}

Text text_take_field(Text *text, const char *separator) {
    Text field = text_head(*text, text_find(*text, separator));
    *text = text_from(*text, field.length + strlen(separator));
    return field;
}

/* Passes over sixteen places at a time where the first and the last byte are not both there. */
static size_t skip_unlike(Text text, size_t at, Text wanted) {
    size_t last = wanted.length - 1;
    for (; at + last + sizeof(SixteenBytes) <= text.length; at += sizeof(SixteenBytes)) {
        size_t first = bytes_first_set(
            (bytes_sixteen(text.data + at) == (signed char)wanted.data[0]) &
            (bytes_sixteen(text.data + at + last) == (signed char)wanted.data[last]));
        if (first < sizeof(SixteenBytes))
            return at + first;
    }
    return at;
}

size_t text_search(Text text, Text wanted) {
    if (!wanted.length)
        return 0;
    for (size_t at = 0; at + wanted.length <= text.length; at++) {
        const char *first =
            memchr(text.data + at, wanted.data[0], text.length - wanted.length - at + 1);
        if (!first)
            break;
        at = skip_unlike(text, (size_t)(first - text.data), wanted);
        if (at + wanted.length <= text.length &&
            bytes_equal(text.data + at, wanted.data, wanted.length))
            return at;
    }
    return TEXT_NOT_FOUND;
}

size_t text_find(Text text, const char *wanted) {
    return text_search(text, text_of(wanted));
}

size_t text_find_last(Text text, const char *wanted) {
    size_t length = strlen(wanted);
    for (size_t end = text.length; end >= length && end > 0; end--)
        if (text.data[end - length] == wanted[0] &&
            memcmp(text.data + end - length, wanted, length) == 0)
            return end - length;
    return TEXT_NOT_FOUND;
}

bool text_contains(Text text, const char *wanted) {
    return text_find(text, wanted) != TEXT_NOT_FOUND;
}

bool text_is_among(Text text, const char *const *strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_is(text, strings[i]))
            return true;
    return false;
}

bool word_is_among(Text word, const char *words) {
    for (Text rest = text_of(words); rest.length;)
        if (text_equal(text_take_field(&rest, " "), word))
            return true;
    return false;
}

bool text_starts_any(Text text, const char *words) {
    for (Text rest = text_of(words); rest.length;) {
        Text start = text_take_field(&rest, " ");
        if (text_equal(text_head(text, start.length), start))
            return true;
    }
    return false;
}

int text_compare(Text a, Text b) {
    size_t shared = MIN(a.length, b.length);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : ORDER(a.length, b.length);
}

uint64_t text_hash(Text text) {
    return hash_bytes(text.data, text.length);
}

bool text_to_decimal(Text text, uint64_t *value) {
    return text_take_decimal(&text, value) && !text.length;
}

bool text_to_real(Text text, double *value) {
    char copy[64];
    if (!text.length || text.length >= sizeof copy || char_is_blank(text.data[0]))
        return false;
    memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    char *end;
    *value = strtod(copy, &end);
    return end == copy + text.length && isfinite(*value);
}

char *text_duplicate(Text text) {
    char *copy = MEMORY_NEW(char, text.length + 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    return copy;
}
