#include "formats/v8_text.h"

static inline bool take_instruction(Text rest, V8Line *line) {
    line->instruction = text_trim_end(rest);
    return rest.length && rest.data[0] >= 'A' && rest.data[0] <= 'Z';
}

bool v8_parse_step(Text line, V8Line *step) {
    uint64_t pc, depth, position, character;
    if (!text_take(&line, V8_STEP_START) || !text_take_hex(&line, &pc) ||
        !text_take(&line, ", sp = ") || !text_take_decimal(&line, &depth) ||
        !text_take(&line, ", curpos = "))
        return false;
    bool negative = text_take(&line, "-");
    if (!text_take_decimal(&line, &position) || !text_take(&line, ", curchar = ") ||
        !text_take_hex(&line, &character) || (pc | depth | position) > INT32_MAX)
        return false;
    /* The character as shown is three bytes wide, and can be a comma or a bracket. */
    line = text_from(line, strlen(" (c)"));
    if (!text_take(&line, ", "))
        return false;
    text_take(&line, "bc = ");
    step->pc = (uint32_t)pc;
    step->state = (RegexpStep){NO_ID, negative ? -(int32_t)position : (int32_t)position,
                               (uint32_t)depth, (uint32_t)character};
    return take_instruction(line, step);
}

bool v8_parse_listed(Text line, V8Line *listed) {
    uint64_t address, pc;
    text_take(&line, "0x"); /* Windows prints addresses without it */
    if (!text_take_hex(&line, &address) || !text_take_while(&line, char_is_blank).length ||
        !text_take_hex(&line, &pc) || pc > INT32_MAX ||
        !text_take_while(&line, char_is_blank).length)
        return false;
    *listed = (V8Line){.pc = (uint32_t)pc};
    return take_instruction(line, listed);
}

bool v8_parse_header(Text text, V8Header *header) {
    *header = (V8Header){0};
    for (size_t at = 0; at < text.length; at++) {
        Text rest = text_from(text, at);
        if (text.data[at] == '\\') {
            at++;
        } else if (text_take(&rest, "/ Subject '")) {
            header->pattern = text_head(text, at);
            header->subject_cut = text_take_end(&rest, " (truncated)");
            bool closed = text_take_end(&rest, "'");
            header->subject = rest;
            return closed;
        }
    }
    return false;
}
