#include "regexps/read/caller_text.h"

void percent_take_field(Text *line, Buffer *out) {
    buffer_clear(out);
    for (Text field = text_take_field(line, " "); field.length;) {
        Text digits = text_head(text_from(field, 1), 2);
        uint64_t byte;
        bool is_escape = field.data[0] == '%' && digits.length == 2 &&
                         text_take_hex(&digits, &byte) && !digits.length;
        buffer_add_char(out, (char)(is_escape ? byte : (unsigned char)field.data[0]));
        field = text_from(field, is_escape ? 3 : 1);
    }
}

void percent_add(Buffer *out, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (char_is_word(text.data[i]))
            buffer_add_char(out, text.data[i]);
        else
            buffer_printf(out, "%%%02X", (unsigned char)text.data[i]);
    }
}
