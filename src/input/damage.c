#include "input/damage.h"

#include "base/memory.h"

bool damage_is_garbled(Text text) {
    /* A byte below a space borrows from its top bit; most words have none. */
    const uint64_t ones = UINT64_MAX / 0xff;
    size_t i = 0;
    while (i + sizeof ones <= text.length &&
           !((bytes_word(text.data + i) - ones * ' ') & ~bytes_word(text.data + i) & ones << 7))
        i += sizeof ones;
    for (; i < text.length; i++)
        if ((unsigned char)text.data[i] < ' ' && text.data[i] != '\t')
            return true;
    return false;
}

static bool is_opening(char c) {
    return c == '[' || c == '(' || c == '<' || c == '-' || c == '#' || char_is_blank(c);
}

bool damage_marks_gap(Text line) {
    static const char *const ellipses[] = {"...", "…", "···", "⋮"};
    static const char *const words[] = {"snip", "omitted", "truncated", "skipped", "more lines"};
    Text rest = line;
    bool is_set_off = text_trim(text_take_while(&rest, is_opening)).length > 0;
    for (size_t i = 0; i < COUNT_OF(ellipses); i++)
        if (text_starts(rest, ellipses[i]))
            return true;
    for (size_t i = 0; is_set_off && i < COUNT_OF(words); i++)
        if (text_contains(rest, words[i]))
            return true;
    return damage_is_garbled(line);
}
