#include "report/runner.h"

#include "base/display.h"

bool runner_command_starts(Text text) {
    if (!text_take(&text, "##"))
        return false;
    text_take_while(&text, char_is_letter);
    return text_starts(text, "[");
}

/* Runners trim Unicode's spaces too. */
static bool may_be_space(char c) {
    return char_is_blank(c) || (unsigned char)c > 0x7f;
}

void runner_add_defused(Buffer *out, Text line) {
    buffer_add(out, text_take_while(&line, may_be_space));
    if (text_take(&line, "::"))
        buffer_add_string(out, "\\x3a:");
    for (size_t at; (at = text_find(line, "##")) != TEXT_NOT_FOUND;) {
        buffer_add(out, text_head(line, at));
        buffer_add_string(out, runner_command_starts(text_from(line, at)) ? "#\\x23" : "#");
        line = text_from(line, at + 1 + runner_command_starts(text_from(line, at)));
    }
    buffer_add(out, line);
}

void runner_add_safe(Buffer *out, Text line) {
    Buffer safe = {0};
    display_add(&safe, line);
    runner_add_defused(out, buffer_text(&safe));
    buffer_free(&safe);
}
