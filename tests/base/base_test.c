#include "base/display.h"
#include "base/number.h"
#include "base/path.h"
#include "base/sort.h"
#include "base/utf8.h"
#include "tests/support/support.h"

#include <locale.h>

static const char *kept(Buffer *buffer) {
    return arena_keep(test_arena(), buffer).data;
}

static const char *shown(Text text, size_t width, CutSide side) {
    Buffer out = {0};
    display_add_cut(&out, text, width, side);
    return kept(&out);
}

static const char *tidied(const char *path) {
    Buffer out = {0};
    path_add_tidy(&out, text_of(path));
    return kept(&out);
}

static RegexResult match(const char *pattern, RegexSyntax syntax, const char *subject) {
    Error error;
    Regex *regex = regex_compile(text_of(pattern), syntax, &error);
    assert_non_null(regex);
    RegexResult result = regex_match(regex, text_of(subject));
    regex_free(regex);
    return result;
}

static void numbers_that_do_not_fit_are_refused(void **state) {
    (void)state;
    uint64_t value;
    assert_true(text_to_decimal(TEXT("9223372036854775807"), &value));
    assert_int_equal(value, INT64_MAX);
    assert_false(text_to_decimal(TEXT("9223372036854775808"), &value));
    assert_false(text_to_decimal(TEXT("18446744073709551617"), &value));
    assert_false(text_to_decimal(TEXT("1 "), &value));
    assert_false(text_to_decimal(TEXT(""), &value));
    Text hex = TEXT("aF0,"), too_long = TEXT("10000000000000000");
    assert_true(text_take_hex(&hex, &value));
    assert_int_equal(value, 0xaf0);
    assert_true(text_is(hex, ","));
    assert_false(text_take_hex(&too_long, &value));
    double real;
    assert_false(text_to_real(TEXT("nan"), &real));
    assert_false(text_to_real(TEXT("1e999"), &real));
}

static void searches_pass_over_nuls(void **state) {
    (void)state;
    Text text = TEXT("ab\0aab\0ab");
    assert_int_equal(text_find(text, "aab"), 3);
    assert_int_equal(text_find_last(text, "ab"), 7);
    assert_int_equal(text_find(text, "abc"), TEXT_NOT_FOUND);
    assert_int_equal(text_take_field(&text, "aa").length, 3);
    assert_true(text_equal(text, TEXT("b\0ab")));
}

static void searches_find_the_first_match_at_any_offset(void **state) {
    (void)state;
    const char *near_misses = "a\xff-z a\xff-z a\xff-z aa\xff-z a\xff-z a\xff-zz a\xff-z a\xff";
    for (int before = 0; before <= (int)strlen(near_misses); before++) {
        Text text = text_of(test_printf("%.*sa\xff+z%sa\xff+z", before, near_misses, near_misses));
        size_t end = (size_t)before + strlen("a\xff+z");
        assert_int_equal(text_find(text, "a\xff+z"), before);
        assert_int_equal(text_find(text_head(text, end), "a\xff+z"), before);
        assert_int_equal(text_find(text_head(text, end - 1), "a\xff+z"), TEXT_NOT_FOUND);
        assert_int_equal(text_find(text, "+"), before + 2);
    }
}

static void numbers_are_grouped(void **state) {
    (void)state;
    assert_string_equal(GROUPED(999), "999");
    assert_string_equal(GROUPED(-123456), "-123,456");
    assert_string_equal(GROUPED(INT64_MIN), "-9,223,372,036,854,775,808");
}

static void utf8_is_strict(void **state) {
    (void)state;
    static const char *const invalid[] = {"\xc0\xaf",         "\xe0\x80\xaf", "\xed\xa0\x80",
                                          "\xf4\x90\x80\x80", "\xe2\x82",     "\x80"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        Text text = text_of(invalid[i]);
        assert_int_equal(utf8_take(&text), UTF8_INVALID);
        assert_int_equal(text.length, strlen(invalid[i]) - 1);
    }
    static const uint32_t edges[] = {0, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        char bytes[4];
        Text text = {bytes, utf8_encode(edges[i], bytes)};
        assert_int_equal(utf8_take(&text), edges[i]);
        assert_int_equal(text.length, 0);
    }
}

static void controls_are_shown_as_escapes(void **state) {
    (void)state;
    assert_string_equal(shown(TEXT("\x1b[1m\n\0\xff\xc2\x9b\xe2\x80\x8b"), 80, CUT_END),
                        "\\x1b[1m\\n\\x00\\xff\\u009b\\u200b");
}

static void widths_count_cells(void **state) {
    (void)state;
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip();
    assert_int_equal(display_width(TEXT("世界e\xcc\x81")), 5);
    assert_string_equal(shown(TEXT("世界世界"), 4, CUT_END), "世…");
    assert_string_equal(shown(TEXT("abcdef"), 4, CUT_START), "…def");
    setlocale(LC_CTYPE, "C");
    assert_string_equal(shown(TEXT("é─abcdef"), 9, CUT_END), "\\u00e9-a~");
}

static void paths_are_tidied_as_text(void **state) {
    (void)state;
    assert_string_equal(tidied("/usr/lib/gcc/12/../../../include/./c++//vector"),
                        "/usr/include/c++/vector");
    assert_string_equal(tidied("../a/../../b"), "../../b");
    assert_true(text_is(path_ending(TEXT("C:\\src\\a.c"), 2), "src\\a.c"));
    assert_true(text_is(path_folder(TEXT("a/b/c")), "a/b/"));
}

static void interned_text_keeps_its_number_and_its_place(void **state) {
    (void)state;
    Interner interner = {0};
    const char *first = interner_text(&interner, interner_add(&interner, TEXT("0"))).data;
    for (unsigned pass = 0; pass < 2; pass++)
        for (unsigned i = 0; i < 5000; i++)
            assert_int_equal(interner_add(&interner, text_of(test_printf("%u", i))), i);
    assert_ptr_equal(interner_text(&interner, 0).data, first);
    assert_int_equal(interner_find(&interner, TEXT("0\0")), NO_ID);
    interner_free(&interner);
}

static void sorting_is_stable_across_signs(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    uint32_t *ids = ARENA_NEW(test_arena(), uint32_t, COUNT);
    uint64_t *keys = ARENA_NEW(test_arena(), uint64_t, COUNT);
    double *values = ARENA_NEW(test_arena(), double, COUNT);
    Chance chance = {1};
    for (uint32_t i = 0; i < COUNT; i++) {
        ids[i] = i;
        values[i] = ((double)chance_below(&chance, 200) - 100) / 7;
        keys[i] = sort_key_of_real(values[i]);
    }
    sort_by_keys(ids, keys, COUNT);
    for (size_t i = 1; i < COUNT; i++)
        assert_true(values[ids[i - 1]] < values[ids[i]] ||
                    (keys[i - 1] == keys[i] && ids[i - 1] < ids[i]));
    assert_true(sort_key_of_integer(-1) < sort_key_of_integer(0));
}

static void texts_rank_in_byte_order(void **state) {
    (void)state;
    const Text texts[] = {TEXT("a long shared start b"), TEXT(""), TEXT("\xff"),
                          TEXT("a long shared start"), TEXT("a long shared start b")};
    const uint32_t *ranks =
        arena_adopt(test_arena(), sort_rank_texts(texts, COUNT_OF(texts), NULL));
    for (size_t a = 0; a < COUNT_OF(texts); a++)
        for (size_t b = 0; b < COUNT_OF(texts); b++)
            assert_int_equal(ORDER(ranks[a], ranks[b]), ORDER(text_compare(texts[a], texts[b]), 0));
}

static void a_regex_ignores_case_unless_it_has_a_capital(void **state) {
    (void)state;
    assert_int_equal(match("loop", REGEX_PATTERN, "LOOP"), REGEX_MATCH);
    assert_int_equal(match("Loop", REGEX_PATTERN, "LOOP"), REGEX_NO_MATCH);
    assert_int_equal(match("a.c", REGEX_LITERAL, "abc"), REGEX_NO_MATCH);
    assert_int_equal(match("b", REGEX_PATTERN, "\xff b"), REGEX_MATCH);
}

/* Tables grow in place, and a run of slots that wraps around the end is the hard case. */
static void sets_lose_nothing_as_they_grow(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 300; round++) {
        KeySet set = {0};
        uint32_t count = round % 100 ? 700 : 100000;
        for (uint32_t i = 0; i < 2 * count; i++) {
            const uint64_t key[] = {round, i % count};
            if (round % 2 && i == round)
                keyset_reserve(&set, sizeof key, 40 * round);
            assert_int_equal(KEYSET_ADD(&set, key), i % count);
        }
        keyset_free(&set);
    }
}

static void a_merge_tells_each_texts_new_number(void **state) {
    (void)state;
    Interner into = {0}, more = {0};
    for (uint32_t i = 0; i < 500; i++) {
        interner_add(&into, text_of(test_printf("%u", 2 * i)));
        interner_add(&more, text_of(test_printf("%u", 3 * i)));
    }
    StringId *ids = interner_merge(&into, &more);
    for (uint32_t i = 0; i < 500; i++)
        assert_int_equal(ids[i], interner_find(&into, interner_text(&more, i)));
    assert_int_equal(interner_count(&into), 1000 - 167); /* less the multiples of 6 */
    free(ids);
    interner_free(&into);
    interner_free(&more);
}

static void every_byte_of_a_text_is_compared(void **state) {
    (void)state;
    static const char zeros[40];
    for (size_t length = 0; length < sizeof zeros; length++) {
        for (size_t at = 0; at <= length; at++) {
            char other[sizeof zeros] = {0};
            other[at] = 1;
            assert_int_equal(bytes_equal(zeros, other, length), at == length);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(numbers_that_do_not_fit_are_refused),
        TEST(searches_pass_over_nuls),
        TEST(searches_find_the_first_match_at_any_offset),
        TEST(numbers_are_grouped),
        TEST(utf8_is_strict),
        TEST(controls_are_shown_as_escapes),
        TEST(widths_count_cells),
        TEST(paths_are_tidied_as_text),
        TEST(interned_text_keeps_its_number_and_its_place),
        TEST(sets_lose_nothing_as_they_grow),
        TEST(a_merge_tells_each_texts_new_number),
        TEST(every_byte_of_a_text_is_compared),
        TEST(sorting_is_stable_across_signs),
        TEST(texts_rank_in_byte_order),
        TEST(a_regex_ignores_case_unless_it_has_a_capital),
    };
    return RUN_TESTS(tests);
}
