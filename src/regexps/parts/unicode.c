#include "regexps/parts/unicode.h"

#include "base/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>

enum {
    LAST_WITH_CASES = 0x1e943,
    /* A question costs what the characters that it is about take in UTF-8. */
    COST_OF_PROPERTY = 0x80 + 2 * 0x780 + 3 * 0xf000 + 4 * 0x100000,
    COST_OF_CASES = 0x80 + 2 * 0x780 + 3 * 0xf000 + 4 * (LAST_WITH_CASES - CODE_UNIT_LAST),
    COST_MOST = 200 << 20, /* about 50 properties */
    ROW = 64,              /* characters that differ only in their last byte of UTF-8 */
    ROW_BYTES_MOST = 4 * ROW,
    CHUNK_BYTES = 16 << 10,
};

/* An answer takes a millisecond and never changes, so all patterns and threads share them. */
static pthread_mutex_t answers_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    Interner questions;
    ARRAY(CodeSet) sets; /* by question */
    Arena arena;
} answers;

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

/* Planes 4 to 16 are unassigned or private, but for the start of plane 14. The characters of each
 * are alike up to its last row, so a match goes across the rows that are left out. */
static uint32_t next_row(uint32_t row) {
    enum { PLANE = 0x10000, FIRST_EMPTY_PLANE = 4, LAST_ROW = PLANE - ROW };
    enum { TAGS_START = 0xe0000, TAGS_END = 0xe1000 };
    if (row + ROW == LEAD_SURROGATE_FIRST)
        return SURROGATE_LAST + 1;
    bool has_tags = row >= TAGS_START && row < TAGS_END;
    if (row / PLANE < FIRST_EMPTY_PLANE || has_tags || row % PLANE == LAST_ROW)
        return row + ROW;
    return row - row % PLANE + LAST_ROW;
}

/* Needs room for ROW_BYTES_MOST, and returns how many it takes. */
static size_t spell_row(uint32_t row, char *out) {
    char first[4] = {0};
    size_t size = utf8_encode(row, first);
    for (size_t i = 0; i < ROW; i++) {
        memcpy(out + i * size, first, sizeof first);
        out[i * size + size - 1] = (char)(first[size - 1] + (char)i);
    }
    return ROW * size;
}

/* Runs the pattern over the rows up to the one with `last`. Each chunk of them begins with the end
 * of the one before, so that the ranges join. */
static CodeSet find_characters(const pcre2_code *code, uint32_t last, Arena *arena) {
    CodeRanges ranges = {0};
    char chunk[CHUNK_BYTES + ROW_BYTES_MOST];
    for (uint32_t row = 0; row + ROW <= last;) {
        size_t length = spell_row(row, chunk);
        while (row + ROW <= last && length < CHUNK_BYTES) {
            row = next_row(row);
            length += spell_row(row, chunk + length);
        }
        add_matches(code, (Text){chunk, length}, &ranges);
    }
    return code_set_make(&ranges, arena);
}

/* Call it with the lock held. NO_ID if PCRE2 refuses the pattern. */
static StringId find_answer(Text pattern, uint32_t last) {
    StringId known = interner_find(&answers.questions, pattern);
    if (known != NO_ID)
        return known;
    int cause;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern.data, pattern.length, PCRE2_UTF, &cause, &offset, NULL);
    if (!code)
        return NO_ID;
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    ARRAY_PUSH(answers.sets, find_characters(code, last, &answers.arena));
    pcre2_code_free(code);
    return interner_add(&answers.questions, pattern);
}

/* The characters up to `last` that a PCRE2 pattern such as \p{L}+ finds. A regexp pays for each of
 * its different questions, so that what it may ask does not depend on the regexps before it. */
static CodeSet search(Unicode *unicode, Text pattern, uint32_t last, size_t cost) {
    bool is_paid = interner_find(&unicode->questions, pattern) != NO_ID;
    if (!is_paid)
        unicode->cost += cost;
    CodeSet set = {0};
    pthread_mutex_lock(&answers_lock);
    StringId answer = is_paid || unicode->cost <= COST_MOST ? find_answer(pattern, last) : NO_ID;
    if (answer != NO_ID)
        set = answers.sets.items[answer];
    pthread_mutex_unlock(&answers_lock);
    if (answer == NO_ID)
        unicode->has_failed = true;
    else
        interner_add(&unicode->questions, pattern);
    return set;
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
    Text pattern = arena_printf(unicode->arena, "\\p{%.*s}+", TEXT_ARGS(known));
    return search(unicode, pattern, CODE_POINT_LAST, COST_OF_PROPERTY);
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
        CodeSet found = search(unicode, class, LAST_WITH_CASES, COST_OF_CASES);
        code_ranges_add(&ranges, code_set_without(found, unrelated, arena));
    }
    buffer_free(&pattern);
    return code_set_make(&ranges, arena);
}

void unicode_free(Unicode *unicode) {
    interner_free(&unicode->questions);
}
