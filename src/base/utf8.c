#include "base/utf8.h"

static bool is_character(uint32_t value) {
    return value <= 0x10ffff && (value < 0xd800 || value > 0xdfff);
}

static size_t length_for_lead(uint32_t lead) {
    if (lead < 0xc2 || lead > 0xf4)
        return 0;
    return 2 + (size_t)(lead >= 0xe0) + (size_t)(lead >= 0xf0);
}

uint32_t utf8_take(Text *text) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    Text whole = *text;
    uint32_t lead = (unsigned char)whole.data[0];
    *text = text_from(whole, 1);
    if (lead < 0x80)
        return lead;
    size_t length = length_for_lead(lead);
    if (!length || length > whole.length)
        return UTF8_INVALID;
    uint32_t value = lead & (0xffU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        uint32_t next = (unsigned char)whole.data[i];
        if ((next & 0xc0) != 0x80)
            return UTF8_INVALID;
        value = value << 6 | (next & 0x3f);
    }
    if (value < lowest[length] || !is_character(value))
        return UTF8_INVALID;
    *text = text_from(whole, length);
    return value;
}

size_t utf8_encode(uint32_t character, char bytes[static 4]) {
    if (!is_character(character))
        character = UTF8_REPLACEMENT;
    if (character < 0x80) {
        bytes[0] = (char)character;
        return 1;
    }
    size_t length = 2 + (size_t)(character >= 0x800) + (size_t)(character >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(((0xff00U >> length) & 0xff) | character);
    return length;
}

void utf8_add(Buffer *buffer, uint32_t character) {
    char bytes[4];
    buffer_add(buffer, (Text){bytes, utf8_encode(character, bytes)});
}
