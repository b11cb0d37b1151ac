#include "regexps/judge/word.h"

#include "base/utf8.h"
#include "regexps/parts/code_set.h"

Word word_keep(IdArray *codes, Arena *arena) {
    Word word = word_join((Word){codes->items, codes->count}, (Word){0}, arena);
    ARRAY_FREE(*codes);
    return word;
}

Word word_of_text(Text text, bool is_unicode, Arena *arena) {
    IdArray codes = {0};
    while (text.length) {
        uint32_t code = utf8_take(&text);
        if (code == UTF8_INVALID)
            code = UTF8_REPLACEMENT;
        if (code > CODE_UNIT_LAST && !is_unicode) {
            ARRAY_PUSH(codes, code_lead(code));
            code = code_trail(code);
        }
        ARRAY_PUSH(codes, code);
    }
    return word_keep(&codes, arena);
}

Word word_join(Word first, Word second, Arena *arena) {
    uint32_t *codes = ARENA_NEW(arena, uint32_t, first.length + second.length);
    for (size_t i = 0; i < first.length; i++)
        codes[i] = first.codes[i];
    for (size_t i = 0; i < second.length; i++)
        codes[first.length + i] = second.codes[i];
    return (Word){codes, first.length + second.length};
}

void word_add_to(IdArray *codes, Word word) {
    ARRAY_RESERVE(*codes, codes->count + word.length);
    for (size_t i = 0; i < word.length; i++)
        codes->items[codes->count++] = word.codes[i];
}

bool word_equal(Word a, Word b) {
    return a.length == b.length &&
           (!a.length || memcmp(a.codes, b.codes, a.length * sizeof *a.codes) == 0);
}

/* Takes one character, which may be a pair of surrogates. */
static uint32_t take_character(Word *word) {
    const uint32_t *codes = word->codes;
    bool is_pair = word->length > 1 && code_is_lead(codes[0]) && code_is_trail(codes[1]);
    size_t taken = is_pair ? 2 : 1;
    *word = (Word){codes + taken, word->length - taken};
    return is_pair ? code_of_pair(codes[0], codes[1]) : codes[0];
}

bool word_is_text(Word word) {
    while (word.length)
        if (code_is_surrogate(take_character(&word)))
            return false;
    return true;
}

Text word_text(Word word, Arena *arena) {
    Buffer text = {0};
    while (word.length)
        utf8_add(&text, take_character(&word));
    return arena_keep(arena, &text);
}

void word_add_quoted(Buffer *out, Word word) {
    static const char special[] = "\"\\\n\r\t", escapes[] = "\"\\nrt";
    buffer_add_char(out, '"');
    while (word.length) {
        uint32_t code = take_character(&word);
        const char *known = code && code < CHAR_SET_SIZE ? strchr(special, (int)code) : NULL;
        if (known)
            buffer_printf(out, "\\%c", escapes[known - special]);
        else if (code >= ' ' && code <= '~')
            buffer_add_char(out, (char)code);
        else if (code <= CODE_UNIT_LAST)
            buffer_printf(out, "\\u%04x", code);
        else
            buffer_printf(out, "\\u{%x}", code);
    }
    buffer_add_char(out, '"');
}

Word pump_spell(Pump pump, size_t rounds, IdArray *codes) {
    codes->count = 0;
    word_add_to(codes, pump.prefix);
    for (size_t i = 0; i < rounds; i++)
        word_add_to(codes, pump.repeat);
    word_add_to(codes, pump.suffix);
    return (Word){codes->items, codes->count};
}

Pump pump_copy(Pump pump, Arena *arena) {
    const Word nothing = {0};
    return (Pump){word_join(pump.prefix, nothing, arena), word_join(pump.repeat, nothing, arena),
                  word_join(pump.suffix, nothing, arena)};
}

size_t pump_length(Pump pump, size_t rounds) {
    return pump.prefix.length + rounds * pump.repeat.length + pump.suffix.length;
}

static bool ends_with(Word word, Word end) {
    return word.length >= end.length &&
           word_equal((Word){word.codes + word.length - end.length, end.length}, end);
}

void pumps_add(Pumps *pumps, Pump pump) {
    if (!pump.repeat.length)
        return;
    while (ends_with(pump.prefix, pump.repeat))
        pump.prefix.length -= pump.repeat.length;
    ARRAY_EACH(known, *pumps)
        if (word_equal(known->repeat, pump.repeat) && word_equal(known->prefix, pump.prefix) &&
            word_equal(known->suffix, pump.suffix))
            return;
    ARRAY_PUSH(*pumps, pump);
}
