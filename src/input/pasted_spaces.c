#include "input/pasted_spaces.h"

#include "base/utf8.h"

enum { NO_BREAK_SPACE = 0xa0, IDEOGRAPHIC_SPACE = 0x3000 };

static const struct {
    uint32_t first, last;
    const char *plain;
} replacements[] = {
    {NO_BREAK_SPACE, NO_BREAK_SPACE, " "},
    {0x00ad, 0x00ad, ""},  /* soft hyphen */
    {0x2000, 0x200a, " "}, /* en, em, figure, thin and hair spaces */
    {0x200b, 0x200b, ""},  /* zero-width space */
    {0x200e, 0x200f, ""},  /* marks of direction */
    {0x202a, 0x202e, ""},  /* likewise */
    {0x202f, 0x202f, " "}, /* narrow no-break space */
    {0x205f, 0x205f, " "}, /* mathematical space */
    {0x2060, 0x2060, ""},  /* word joiner */
    {IDEOGRAPHIC_SPACE, IDEOGRAPHIC_SPACE, " "},
    {0xfeff, 0xfeff, ""}, /* the byte-order mark of a file that was appended */
};

static bool is_ascii(char c) {
    return (unsigned char)c < 0x80;
}

/* Takes one character, and returns what stands for it, or NULL if it stays. */
static const char *take_character(Text *text, bool follows_ascii) {
    unsigned char first_byte = (unsigned char)text->data[0];
    uint32_t character = utf8_take(text);
    /* In Latin-1 and Windows-1252 the no-break space is this one byte. */
    if (character == UTF8_INVALID && first_byte == NO_BREAK_SPACE && follows_ascii)
        return " ";
    /* After a Chinese or Japanese word it is the usual space, and can be part of a file's name. */
    if (character == IDEOGRAPHIC_SPACE && !follows_ascii)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(replacements) && character >= replacements[i].first; i++)
        if (character <= replacements[i].last)
            return replacements[i].plain;
    return NULL;
}

/* Most input is ASCII throughout. The inner loop has a fixed length so that it is vectorized. */
static Text past_ascii(Text text) {
    enum { CHUNK = 256 };
    for (; text.length >= CHUNK; text = text_from(text, CHUNK)) {
        uint64_t bits = 0;
#pragma GCC unroll 8
        for (size_t at = 0; at < CHUNK; at += sizeof bits)
            bits |= bytes_word(text.data + at);
        if (bits & UINT64_C(0x8080808080808080))
            break;
    }
    text_take_while(&text, is_ascii);
    return text;
}

bool pasted_spaces_are_in(Text text) {
    for (text = past_ascii(text); text.length; text = past_ascii(text))
        while (text.length && !is_ascii(text.data[0]))
            if (take_character(&text, true))
                return true;
    return false;
}

void pasted_spaces_add_plain(Buffer *out, Text text) {
    while (text.length) {
        buffer_add(out, text_take_while(&text, is_ascii));
        if (!text.length)
            break;
        Text before = text;
        const char *plain =
            take_character(&text, !out->length || is_ascii(out->data[out->length - 1]));
        buffer_add(out, plain ? text_of(plain) : text_head(before, before.length - text.length));
    }
}
