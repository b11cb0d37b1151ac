/* Syntax colour, and the differences between lines. */
#include "app/diff.h"
#include "app/inks.h"
#include "app/syntax.h"
#include "tests/support/support.h"

/* A letter for each byte: keyword, literal, comment, good, bad, or ^ where it is pointed out. */
static const char *spell(const Ink *inks, size_t count) {
    static const char letters[TONE_COUNT] = {
        [TONE_PLAIN] = ' ',   [TONE_KEYWORD] = 'k', [TONE_LITERAL] = 'l',
        [TONE_COMMENT] = 'c', [TONE_GOOD] = 'g',    [TONE_BAD] = 'b'};
    Buffer out = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add_char(&out, (char)(inks[i].emphasis ? '^' : letters[inks[i].tone]));
    return arena_keep(test_arena(), &out).data;
}

static Texts lines_of(const char *text) {
    Texts lines = {0};
    for (Text rest = text_of(text); rest.length;)
        ARRAY_PUSH(lines, text_take_field(&rest, "\n"));
    arena_adopt(test_arena(), lines.items);
    return lines;
}

static const char *last_line_inked(const char *path, const char *source) {
    Texts lines = lines_of(source);
    SourceFile file = {.path = path, .lines = lines.items, .line_count = (uint32_t)lines.count};
    Text line = ARRAY_LAST(lines);
    Ink *inks = ARENA_NEW(test_arena(), Ink, line.length + 1);
    Highlighter highlighter = {0};
    syntax_ink(&highlighter, &file, file.line_count, line, inks);
    highlighter_free(&highlighter);
    return spell(inks, line.length);
}

static void each_language_has_its_keywords_literals_and_comments(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.c", "return f2(1.5, \"a\\\"b\"); // if", "kkkkkk    lll  llllll   ccccc"},
        {"a.c", "int new;", "kkk     "},
        {"a.h", "#  include <x>", "kkkkkkkkkk    "},
        {"a.cc", "auto n = 1'000; char c = '\"';", "kkkk     lllll  kkkk     lll "},
        {"a.rs", "fn f<'a>(c: &'a u8) { 'x' }", "kk              kk    lll  "},
        {"a.go", "func f() { go `a\\` }", "kkkk       kk llll  "},
        {"a.py", "if a // 2: pass # 'x", "kk      l  kkkk cccc"},
        {"a.js", "let r = /[\"]/, q = a / b / c", "kkk     lllll               "},
        {"a.f90", "if (a) return", "             "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(last_line_inked(cases[i][0], cases[i][1]), cases[i][2]);
}

static void comments_and_strings_go_on_over_lines(void **state) {
    (void)state;
    assert_string_equal(last_line_inked("a.c", "/* it's\nlong\nif */ if"), "ccccc kk");
    assert_string_equal(last_line_inked("a.c", "s = \"/*\";\nif"), "kk");
    assert_string_equal(last_line_inked("a.c", "#error don't\nif"), "kk");
    assert_string_equal(last_line_inked("a.py", "\"\"\"a\"\"\"\n\"\"\"\nif \"\"\" if"),
                        "llllll kk");
}

static void a_mark_has_its_own_colour(void **state) {
    (void)state;
    Ink inks[8] = {0};
    inks_tone_marks(inks, TEXT("✗✓ a"));
    assert_string_equal(spell(inks, COUNT_OF(inks)), "bbbggg  ");
}

static const char *marked(const char *text, const char *other) {
    Ink *inks = ARENA_NEW(test_arena(), Ink, strlen(text) + 1);
    diff_mark_words(inks, text_of(text), text_of(other));
    return spell(inks, strlen(text));
}

static void only_the_changed_words_are_marked(void **state) {
    (void)state;
    assert_string_equal(marked("f(int *restrict a)", "f(int *a)"), "       ^^^^^^^^   ");
    assert_string_equal(marked("ran 1,250 times", "ran 1,300 times"), "    ^^^^^      ");
    assert_string_equal(marked("12  a += b", "9    a += b"), "          ");
    assert_string_equal(marked("one two three", "a b c"), "             ");
}

static const char *aligned(const char *a, const char *b) {
    const Texts lines[] = {lines_of(a), lines_of(b)};
    Alignment pairs = diff_align(lines);
    Buffer out = {0};
    ARRAY_EACH(pair, pairs) {
        buffer_separate(&out, " ");
        for (size_t side = 0; side < SIDE_COUNT; side++)
            buffer_add_char(&out,
                            (char)(pair->rows[side] == NO_ROW ? '-' : '0' + pair->rows[side]));
    }
    ARRAY_FREE(pairs);
    return arena_keep(test_arena(), &out).data;
}

static void lines_stand_opposite_their_like(void **state) {
    (void)state;
    assert_string_equal(aligned("a\nb\nc", "a\nnew\nb\nc"), "00 -1 12 23");
    assert_string_equal(aligned("a\nold\nc", "a\nnew\nc"), "00 11 22");
    assert_string_equal(aligned("push\ngoto 5c\nend", "goto 48\nend"), "0- 10 21");
    assert_string_equal(aligned("", "a"), "-0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_language_has_its_keywords_literals_and_comments),
        TEST(comments_and_strings_go_on_over_lines),
        TEST(a_mark_has_its_own_colour),
        TEST(only_the_changed_words_are_marked),
        TEST(lines_stand_opposite_their_like),
    };
    return RUN_TESTS(tests);
}
