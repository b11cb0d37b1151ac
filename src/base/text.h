/* Text is a view of bytes that someone else owns. It may hold NULs and need not be UTF-8.
 * The `take` functions consume from the front of a view, and leave it alone when they fail. */
#ifndef OPTSCOPE_BASE_TEXT_H
#define OPTSCOPE_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} Text;

/* For comparisons with a literal: inlined, they are a few instructions, with no call of strlen. */
#define ALWAYS_INLINE __attribute__((always_inline)) static inline

#define TEXT_NOT_FOUND SIZE_MAX
#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
/* The arguments of a "%.*s". */
#define TEXT_ARGS(text) (int)(text).length, (text).data ? (text).data : ""

static inline Text text_of(const char *string) {
    return (Text){string, string ? strlen(string) : 0};
}

/* The first `length` bytes, or all if there are fewer. */
static inline Text text_head(Text text, size_t length) {
    return (Text){text.data, length < text.length ? length : text.length};
}

/* What follows the first `offset` bytes; empty if there are fewer. */
static inline Text text_from(Text text, size_t offset) {
    return offset < text.length ? (Text){text.data + offset, text.length - offset} : TEXT("");
}

static inline uint64_t bytes_word(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint32_t bytes_half_word(const char *bytes) {
    uint32_t half;
    memcpy(&half, bytes, sizeof half);
    return half;
}

/* Readers compare millions of short texts, for which a call of memcmp costs more than the work. */
ALWAYS_INLINE bool bytes_equal(const char *a, const char *b, size_t length) {
    if (length >= 4 && length < sizeof(uint64_t))
        return !((bytes_half_word(a) ^ bytes_half_word(b)) |
                 (bytes_half_word(a + length - 4) ^ bytes_half_word(b + length - 4)));
    if (length < 4) {
        while (length && a[length - 1] == b[length - 1])
            length--;
        return !length;
    }
    if (length > 4 * sizeof(uint64_t))
        return memcmp(a, b, length) == 0;
    /* Words that overlap cover any length without a loop, whose end would be mispredicted. */
    size_t last = length - sizeof(uint64_t), second = last / 2 < 8 ? last / 2 : 8;
    return !((bytes_word(a) ^ bytes_word(b)) | (bytes_word(a + second) ^ bytes_word(b + second)) |
             (bytes_word(a + last - second) ^ bytes_word(b + last - second)) |
             (bytes_word(a + last) ^ bytes_word(b + last)));
}

ALWAYS_INLINE bool text_equal(Text a, Text b) {
    return a.length == b.length && bytes_equal(a.data, b.data, a.length);
}

ALWAYS_INLINE bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

ALWAYS_INLINE bool text_starts(Text text, const char *start) {
    size_t length = strlen(start);
    return text.length >= length && bytes_equal(text.data, start, length);
}

ALWAYS_INLINE bool text_take(Text *text, const char *start) {
    if (!text_starts(*text, start))
        return false;
    text->data += strlen(start);
    text->length -= strlen(start);
    return true;
}

static inline bool char_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool char_is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool char_is_word(char c) {
    return char_is_letter(c) || char_is_digit(c) || c == '_';
}

static inline bool char_is_nul(char c) {
    return c == '\0';
}

static inline bool char_is_not_word(char c) {
    return !char_is_word(c);
}

static inline bool char_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool char_is_blank_or_newline(char c) {
    return char_is_blank(c) || c == '\n';
}

static inline bool char_is_hex(char c) {
    return char_is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static inline Text text_take_while(Text *text, bool (*wanted)(char)) {
    size_t length = 0;
    while (length < text->length && wanted(text->data[length]))
        length++;
    Text taken = {text->data, length};
    *text = text_from(*text, length);
    return taken;
}

/* Fails on no digits, and on a number that does not fit in 63 bits. */
static inline bool text_take_decimal(Text *text, uint64_t *value) {
    uint64_t sum = 0;
    size_t length = 0;
    for (; length < text->length && char_is_digit(text->data[length]); length++) {
        if (sum > INT64_MAX / 10)
            return false;
        sum = sum * 10 + (uint64_t)(text->data[length] - '0');
    }
    if (!length || sum > INT64_MAX)
        return false;
    *text = (Text){text->data + length, text->length - length};
    *value = sum;
    return true;
}

/* Fails on no digits, and on more than 16. */
static inline bool text_take_hex(Text *text, uint64_t *value) {
    uint64_t sum = 0;
    size_t length = 0;
    for (; length < text->length && char_is_hex(text->data[length]); length++) {
        unsigned digit = (unsigned char)text->data[length];
        sum = sum << 4 | ((digit & 15) + (digit >> 6) * 9);
    }
    if (!length || length > 16)
        return false;
    *text = (Text){text->data + length, text->length - length};
    *value = sum;
    return true;
}

static inline Text text_trim_end(Text text) {
    while (text.length && char_is_blank(text.data[text.length - 1]))
        text.length--;
    return text;
}

ALWAYS_INLINE bool text_ends(Text text, const char *end) {
    size_t length = strlen(end);
    return text.length >= length && text_is(text_from(text, text.length - length), end);
}

/* Removes `end` from the back, if it is there. */
ALWAYS_INLINE bool text_take_end(Text *text, const char *end) {
    if (!text_ends(*text, end))
        return false;
    text->length -= strlen(end);
    return true;
}

static inline Text text_take_end_while(Text *text, bool (*wanted)(char)) {
    Text whole = *text;
    while (text->length && wanted(text->data[text->length - 1]))
        text->length--;
    return text_from(whole, text->length);
}

Text text_trim(Text text);
/* Takes what comes before `separator`, and the separator too; takes everything if there is none. */
Text text_take_field(Text *text, const char *separator);

size_t text_search(Text text, Text wanted);
size_t text_find(Text text, const char *wanted);
size_t text_find_last(Text text, const char *wanted);
bool text_contains(Text text, const char *wanted);
bool text_is_among(Text text, const char *const *strings, size_t count);
/* The same for words that are separated by spaces. */
bool word_is_among(Text word, const char *words);
bool text_starts_any(Text text, const char *words);

int text_compare(Text a, Text b);
uint64_t text_hash(Text text);

/* True if the whole text is one such number. */
bool text_to_decimal(Text text, uint64_t *value);
bool text_to_real(Text text, double *value);

/* A NUL-terminated copy, which the caller frees. */
char *text_duplicate(Text text);

#endif
