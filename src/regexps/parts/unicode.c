#include "regexps/parts/unicode.h"

#include "base/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    BYTES_SEARCHED_MOST = 200 << 20, /* about 50 properties */
    /* All characters up to U+1E943, the last that has a case, in UTF-8. */
    BYTES_WITH_CASES = 0x80 + 2 * 0x780 + 3 * 0xf000 + 4 * 0xe944,
};

static void add_matches(const pcre2_code *code, Text text, CodeRanges *ranges) {
    pcre2_match_data *match = memory_required(pcre2_match_data_create(1, NULL));
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(match);
    for (size_t from = 0; pcre2_match(code, (PCRE2_SPTR)text.data, text.length, from,
                                      PCRE2_NO_UTF_CHECK, match, NULL) > 0;
         from = ends[1]) {
        size_t last_start = ends[1] - 1;
        while ((text.data[last_start] & 0xc0) == 0x80)
            last_start--;
        Text first = text_from(text, ends[0]), last = text_from(text, last_start);
        CodeRange range = {utf8_take(&first), utf8_take(&last)};
        ARRAY_PUSH(*ranges, range);
    }
    pcre2_match_data_free(match);
}

/* The characters that a PCRE2 pattern such as \p{L}+ finds in the first bytes of all. */
static CodeSet search(Unicode *unicode, Text pattern, size_t bytes) {
    StringId known = interner_find(&unicode->questions, pattern);
    if (known != NO_ID)
        return unicode->answers.items[known];
    Buffer *all = &unicode->every_character;
    for (; all->length < bytes && unicode->next_code <= CODE_POINT_LAST; unicode->next_code++)
        if (!code_is_surrogate(unicode->next_code))
            utf8_add(all, unicode->next_code);
    Text text = text_head(buffer_text(all), bytes);
    int cause;
    PCRE2_SIZE offset;
    pcre2_code *code = NULL;
    unicode->bytes_searched += text.length;
    if (unicode->bytes_searched <= BYTES_SEARCHED_MOST)
        code = pcre2_compile((PCRE2_SPTR)pattern.data, pattern.length, PCRE2_UTF, &cause, &offset,
                             NULL);
    if (!code) {
        unicode->has_failed = true;
        return (CodeSet){0};
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    CodeRanges ranges = {0};
    add_matches(code, text, &ranges);
    pcre2_code_free(code);
    interner_add(&unicode->questions, pattern);
    ARRAY_PUSH(unicode->answers, code_set_make(&ranges, unicode->arena));
    return ARRAY_LAST(unicode->answers);
}

/* PCRE2 knows the general categories only by their short names. */
static Text short_name(Text name) {
    Text names = TEXT(
        "Letter=L Cased_Letter=L& LC=L& Uppercase_Letter=Lu Lowercase_Letter=Ll "
        "Titlecase_Letter=Lt Modifier_Letter=Lm Other_Letter=Lo Mark=M Combining_Mark=M "
        "Nonspacing_Mark=Mn Spacing_Mark=Mc Enclosing_Mark=Me Number=N Decimal_Number=Nd digit=Nd "
        "Letter_Number=Nl Other_Number=No Punctuation=P punct=P Connector_Punctuation=Pc "
        "Dash_Punctuation=Pd Open_Punctuation=Ps Close_Punctuation=Pe Initial_Punctuation=Pi "
        "Final_Punctuation=Pf Other_Punctuation=Po Symbol=S Math_Symbol=Sm Currency_Symbol=Sc "
        "Modifier_Symbol=Sk Other_Symbol=So Separator=Z Space_Separator=Zs Line_Separator=Zl "
        "Paragraph_Separator=Zp Other=C Control=Cc cntrl=Cc Format=Cf Surrogate=Cs Private_Use=Co "
        "Unassigned=Cn Assigned=^Cn");
    if (!text_take(&name, "General_Category="))
        text_take(&name, "gc=");
    while (names.length) {
        Text pair = text_take_field(&names, " ");
        if (text_equal(text_take_field(&pair, "="), name))
            return pair;
    }
    return name;
}

CodeSet unicode_property(Unicode *unicode, Text name) {
    Text known = short_name(name);
    return search(unicode, arena_printf(unicode->arena, "\\p{%.*s}+", TEXT_ARGS(known)), SIZE_MAX);
}

static void add_ascii_cases(CodeRanges *ranges, CodeSet set, bool has_flag_u) {
    CharSet ascii = code_set_ascii(set), others = char_set_folded(ascii) & ~ascii;
    for (uint32_t code = 'A'; code <= 'z' && !char_set_is_empty(others); code++)
        if (char_set_has(others, code))
            ARRAY_PUSH(*ranges, (CodeRange){code, code});
    if (has_flag_u && char_set_has(ascii | others, 's'))
        ARRAY_PUSH(*ranges, (CodeRange){LONG_S, LONG_S});
    if (has_flag_u && char_set_has(ascii | others, 'k'))
        ARRAY_PUSH(*ranges, (CodeRange){KELVIN_SIGN, KELVIN_SIGN});
}

CodeSet unicode_both_cases(Unicode *unicode, CodeSet set, bool has_flag_u) {
    Arena *arena = unicode->arena;
    CodeRanges ranges = {0};
    code_ranges_add(&ranges, set);
    add_ascii_cases(&ranges, set, has_flag_u);
    if (!set.count || set.items[set.count - 1].last < CHAR_SET_SIZE)
        return code_set_make(&ranges, arena);
    /* Without u, these two are no cases of s and k. Surrogates have no case, nor any UTF-8. */
    const CodeRange apart[] = {
        {0, CHAR_SET_SIZE - 1}, {LONG_S, LONG_S}, {KELVIN_SIGN, KELVIN_SIGN}};
    CodeSet unrelated = {apart, has_flag_u ? 0 : COUNT_OF(apart)};
    CodeSet surrogates = code_set_between(LEAD_SURROGATE_FIRST, SURROGATE_LAST, arena);
    CodeSet asked = code_set_without(set, code_set_union(unrelated, surrogates, arena), arena);
    Buffer pattern = {0};
    for (size_t i = 0; i < asked.count; i++)
        buffer_printf(&pattern, "\\x{%x}-\\x{%x}", asked.items[i].first, asked.items[i].last);
    if (asked.count) {
        Text class = arena_printf(arena, "(?i)[%s]+", buffer_string(&pattern));
        code_ranges_add(
            &ranges, code_set_without(search(unicode, class, BYTES_WITH_CASES), unrelated, arena));
    }
    buffer_free(&pattern);
    return code_set_make(&ranges, arena);
}

void unicode_free(Unicode *unicode) {
    buffer_free(&unicode->every_character);
    interner_free(&unicode->questions);
    ARRAY_FREE(unicode->answers);
}
