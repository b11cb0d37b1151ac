#include "remarks/read/json_tokens.h"

#include "base/sixteen_bytes.h"

static bool is_plain(char c) {
    return c != '"' && c != '\\' && (unsigned char)c >= ' ';
}

/* How many characters at the front are plain. Most of the input passes through this loop. */
static inline size_t plain_length(Text text) {
    size_t at = 0;
    for (; at + sizeof(SixteenBytes) <= text.length; at += sizeof(SixteenBytes)) {
        SixteenBytes bytes = bytes_sixteen(text.data + at);
        SixteenBytes controls = (bytes & ~0x1f) == 0;
        size_t found = bytes_first_set((bytes == '"') | (bytes == '\\') | controls);
        if (found < sizeof bytes)
            return at + found;
    }
    while (at < text.length && is_plain(text.data[at]))
        at++;
    return at;
}

/* What a backslash and this character stand for, or NUL. */
static char unescaped(char c) {
    switch (c) {
    case 'n': return '\n';
    case 't': return '\t';
    case '"':
    case '/':
    case '\\': return c;
    default: return '\0';
    }
}

static bool starts_with_escape(Text text) {
    return text.length >= 2 && text.data[0] == '\\' && unescaped(text.data[1]);
}

static Text without_escapes(Text written, Arena *arena) {
    char *plain = ARENA_NEW(arena, char, written.length);
    size_t length = 0;
    for (;;) {
        size_t run = plain_length(written);
        memcpy(plain + length, written.data, run);
        length += run;
        if (run == written.length)
            return (Text){plain, length};
        plain[length++] = unescaped(written.data[run + 1]);
        written = text_from(written, run + 2);
    }
}

bool json_take_string(Text *text, Arena *arena, Text *value) {
    Text rest = *text;
    if (!text_take(&rest, "\""))
        return false;
    size_t plain = plain_length(rest), length = plain;
    while (starts_with_escape(text_from(rest, length)))
        length += 2 + plain_length(text_from(rest, length + 2));
    *value = text_head(rest, length);
    if (length > plain)
        *value = without_escapes(*value, arena);
    *text = text_from(rest, length);
    return json_take(text, "\"");
}

static bool take_digits(Text *text) {
    return text_take_while(text, char_is_digit).length > 0;
}

bool json_take_number(Text *text, Text *value) {
    Text whole = *text;
    if (!text_take(text, "0") && !take_digits(text))
        return false;
    if (text_take(text, ".") && !take_digits(text))
        return false;
    if (text_take(text, "e+") && !take_digits(text))
        return false;
    *value = text_head(whole, whole.length - text->length);
    json_skip_space(text);
    return true;
}

size_t json_find_object_end(Text text, JsonState *state) {
    for (size_t at = 0; at < text.length; at++) {
        if (*state == JSON_IN_STRING)
            at += plain_length(text_from(text, at));
        if (at == text.length)
            break;
        char c = text.data[at];
        if (*state == JSON_AFTER_BACKSLASH)
            *state = JSON_IN_STRING;
        else if (c == '"')
            *state = *state == JSON_IN_STRING ? JSON_BETWEEN_TOKENS : JSON_IN_STRING;
        else if (c == '\\' && *state == JSON_IN_STRING)
            *state = JSON_AFTER_BACKSLASH;
        else if (c == '}')
            return at;
    }
    return TEXT_NOT_FOUND;
}
