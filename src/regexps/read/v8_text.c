#include "regexps/read/v8_text.h"

#define SUBJECT_START "/ Subject '"

static inline bool take_instruction(Text rest, V8Line *line) {
    line->instruction = text_trim_end(rest);
    return rest.length && rest.data[0] >= 'A' && rest.data[0] <= 'Z';
}

/* Always eight hexadecimal digits, which are converted all at once. What follows them is
 * checked. */
static inline bool take_character(Text *line, uint32_t *character) {
    if (line->length < 8)
        return false;
    uint64_t digits = bytes_word(line->data);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        digits = __builtin_bswap64(digits);
    digits = (digits & 0x0f0f0f0f0f0f0f0fU) + (digits >> 6 & 0x0101010101010101U) * 9;
    digits = (digits | digits >> 4) & 0x00ff00ff00ff00ffU;
    digits = (digits | digits >> 8) & 0x0000ffff0000ffffU;
    *character = (uint32_t)(digits | digits >> 16);
    *line = (Text){line->data + 8, line->length - 8};
    return true;
}

/* Of at most nine digits, which cannot overflow. */
static inline bool take_decimal(Text *line, uint32_t *value) {
    size_t length = 0, most = MIN(line->length, 9);
    uint32_t sum = 0;
    for (uint32_t digit; length < most && (digit = (uint32_t)(line->data[length] - '0')) < 10;
         length++)
        sum = sum * 10 + digit;
    *line = (Text){line->data + length, line->length - length};
    *value = sum;
    return length > 0;
}

/* Told nothing, the compiler takes the end of so long a chain of tests for rare. */
#define SURELY(condition) __builtin_expect((condition), true)

bool v8_parse_step(Text line, V8Line *step) {
    uint64_t pc;
    uint32_t depth, position, character;
    if (!SURELY(text_take(&line, V8_STEP_START) && text_take_hex(&line, &pc) && pc <= INT32_MAX &&
                text_take(&line, ", sp = ") && take_decimal(&line, &depth) &&
                text_take(&line, ", curpos = ")))
        return false;
    bool negative = text_take(&line, "-");
    if (!SURELY(take_decimal(&line, &position) && text_take(&line, ", curchar = ") &&
                take_character(&line, &character)))
        return false;
    /* The character as shown is three bytes wide, and can be a comma or a bracket. */
    line = text_from(line, strlen(" (c)"));
    if (!SURELY(text_take(&line, ", ")))
        return false;
    text_take(&line, "bc = ");
    step->pc = (uint32_t)pc;
    step->state =
        (RegexpStep){NO_ID, negative ? -(int32_t)position : (int32_t)position, depth, character};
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

static bool is_backslash(char c) {
    return c == '\\';
}

bool v8_parse_header(Text text, V8Header *header) {
    *header = (V8Header){0};
    for (Text rest = text; text_contains(rest, SUBJECT_START);) {
        Text before = text_take_field(&rest, SUBJECT_START);
        if (text_take_end_while(&before, is_backslash).length % 2)
            continue; /* the slash is escaped */
        header->pattern = text_head(text, text.length - rest.length - strlen(SUBJECT_START));
        header->subject_cut = text_take_end(&rest, " (truncated)");
        bool closed = text_take_end(&rest, "'");
        header->subject = rest;
        return closed;
    }
    return false;
}
