#include "remarks/read/log_context.h"

static bool is_in_margin(char c) {
    return c == ' ' || char_is_digit(c);
}

bool log_is_excerpt(Text text) {
    return text_starts(text, " ") && text_take_while(&text, is_in_margin).length &&
           text_starts(text, "|");
}

bool log_is_include_trail(Text text) {
    return text_starts(text, "In file included from ") && !text_ends(text, "]");
}

void log_skip_context(Lines *lines) {
    for (;;) {
        Text ahead = lines_clean_ahead(lines);
        if (!text_starts(ahead, " ") && !text_starts(ahead, "In file "))
            return;
        const char *end = memchr(ahead.data, '\n', ahead.length);
        if (!end)
            return;
        Text text = {ahead.data, (size_t)(end - ahead.data)};
        bool may_hide_remark = end[-1] == ']' || end[-1] <= ' ';
        if (may_hide_remark || (!log_is_include_trail(text) && !log_is_excerpt(text)))
            return;
        lines_skip(lines, text.length + 1, 1);
    }
}

Text log_take_listing(Text *text, uint64_t *line_count) {
    Text whole = *text, rest = *text;
    while (text_take_while(&rest, char_is_word).length && text_take(&rest, ": ") &&
           text_take_while(&rest, char_is_digit).length && text_take(&rest, "\n")) {
        *text = rest;
        ++*line_count;
    }
    return text_head(whole, whole.length - text->length);
}
