/* Names of files may hold any punctuation, so both forms are read from the right. */
#include "pypy/jit_location.h"

static bool is_opcode_char(char c) {
    return char_is_word(c) || c == '+';
}

static bool take_end_number(Text *text, int32_t *number) {
    uint64_t value;
    if (!text_to_decimal(text_take_end_while(text, char_is_digit), &value) || value > INT32_MAX)
        return false;
    *number = (int32_t)value;
    return true;
}

static bool parse_pypy3(Text text, JitLocation *location) {
    if (!take_end_number(&text, &location->line))
        return false;
    if (text_take_end(&text, "--")) /* a bytecode without a line has line -1 */
        location->line = JIT_UNKNOWN;
    else if (!text_take_end(&text, "-"))
        return false;
    if (!take_end_number(&text, &location->first_line) || !text_take_end(&text, ":") ||
        !text_contains(text, ";"))
        return false;
    location->function = text_take_field(&text, ";");
    location->file = text;
    return true;
}

/* Inside a trace the commas are dots, and PyPy3 has other quotes. */
static bool parse_code_object(Text text, JitLocation *location) {
    static const struct {
        const char *before_file, *after_file;
    } forms[] = {
        {", file '", "', line "},
        {". file '", "'. line "},
        {", file \"", "\", line "},
        {". file \"", "\". line "},
    };
    if (!text_take(&text, "<code object ") || !take_end_number(&text, &location->first_line))
        return false;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (text_take_end(&text, forms[i].after_file)) {
            location->function = text_take_field(&text, forms[i].before_file);
            location->file = text;
            return text.length > 0;
        }
    }
    return false;
}

static bool parse_python(Text text, JitLocation *location) {
    if (text_take_end(&text, "> <generator>"))
        return parse_code_object(text, location);
    location->opcode = text_take_end_while(&text, is_opcode_char);
    if (!text_take_end(&text, " ") || !take_end_number(&text, &location->offset))
        return false;
    if (text_take_end(&text, "~#"))
        return parse_pypy3(text, location);
    return text_take_end(&text, "> #") && parse_code_object(text, location);
}

bool jit_location_parse(Text text, JitLocation *location) {
    const JitLocation free_text = {
        .function = text, .first_line = JIT_UNKNOWN, .line = JIT_UNKNOWN, .offset = JIT_UNKNOWN};
    *location = free_text;
    if (text.length && parse_python(text, location))
        return true;
    *location = free_text;
    return false;
}

bool jit_location_parse_regexp(Text text, JitLocation *location) {
    uint64_t position = 0;
    if (!text_take(&text, "re "))
        return false;
    Text loop = text_take_while(&text, char_is_word);
    if (text_take(&text, " at ") && (!text_take_decimal(&text, &position) || position > INT32_MAX))
        return false;
    if (text_take(&text, "/"))
        text_take_while(&text, char_is_digit);
    if (!loop.length || !text_take(&text, " ") || !text_starts(text, "["))
        return false;
    location->opcode = loop;
    location->offset = (int32_t)position;
    location->code = text;
    return true;
}
