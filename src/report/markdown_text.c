#include "report/markdown_text.h"

#include "report/runner.h"

static bool is_backtick(char c) {
    return c == '`';
}

static size_t longest_backticks(Text text) {
    size_t longest = 0;
    for (; text.length; text = text_from(text, 1)) {
        size_t length = text_take_while(&text, is_backtick).length;
        longest = MAX(longest, length);
    }
    return longest;
}

static void add_span(Buffer *out, Text safe, MarkdownContext context) {
    if (!safe.length)
        return;
    size_t fence = longest_backticks(safe) + 1;
    bool is_padded = fence > 1 || (text_starts(safe, " ") && text_trim(safe).length);
    buffer_repeat(out, "`", fence);
    buffer_repeat(out, " ", is_padded);
    for (size_t i = 0; i < safe.length; i++) {
        if (safe.data[i] == '|' && context == MARKDOWN_IN_TABLE)
            buffer_add_char(out, '\\');
        buffer_add_char(out, safe.data[i]);
    }
    buffer_repeat(out, " ", is_padded);
    buffer_repeat(out, "`", fence);
}

/* The text is not at the start of a line, so :: needs no escape. */
static Text make_safe(Buffer *safe, Text text) {
    Text colons = text_head(text, text_starts(text, "::") ? 2 : 0);
    buffer_add(safe, colons);
    runner_add_safe(safe, text_from(text, colons.length));
    return buffer_text(safe);
}

void markdown_add_code(Buffer *out, Text text, MarkdownContext context) {
    Buffer safe = {0};
    add_span(out, make_safe(&safe, text), context);
    buffer_free(&safe);
}

static bool is_opening(char c) {
    return c == '(' || c == '"' || c == '\'';
}

static bool is_closing(char c) {
    return c && strchr(".,;:)\"'?!%", c);
}

static bool is_inside_word(char c) {
    return char_is_letter(c) || char_is_digit(c) || (unsigned char)c > 0x7f ||
           (c && strchr("-+.,/'", c));
}

static bool is_plain_word(Text word) {
    text_take_while(&word, is_opening);
    text_take_end_while(&word, is_closing);
    bool is_link =
        text_contains(word, "www.") || text_contains(word, "GH-") || text_contains(word, "gh-");
    text_take_while(&word, is_inside_word);
    return !word.length && !is_link;
}

/* A pragma is code as a whole, though most of its words are plain. */
static bool continues_pragma(Text before, Text word) {
    static const char *const words[] = {"clang", "GCC", "omp", "loop", "fp", "simd", "ivdep"};
    Text last = text_from(before, text_find_last(before, "#pragma"));
    text_take_end_while(&word, is_closing);
    return last.length && !text_contains(last, ")") && text_is_among(word, words, COUNT_OF(words));
}

/* Takes the words that are plain, or those that are not, with the spaces between them. */
static Text take_words(Text *text, bool plain) {
    size_t length = 0;
    for (Text rest = *text; rest.length;) {
        text_take_while(&rest, char_is_blank);
        size_t start = text->length - rest.length;
        Text word = text_take_field(&rest, " ");
        if (is_plain_word(word) != plain &&
            (plain || !continues_pragma(text_head(*text, length), word)))
            break;
        length = start + word.length;
    }
    Text words = text_head(*text, length);
    *text = text_from(*text, length);
    return words;
}

bool markdown_is_plain(Text text) {
    take_words(&text, true);
    return !text.length;
}

void markdown_add_words(Buffer *out, Text text, MarkdownContext context) {
    Buffer safe = {0};
    for (Text rest = make_safe(&safe, text); rest.length;) {
        buffer_add(out, take_words(&rest, true));
        buffer_add(out, text_take_while(&rest, char_is_blank));
        Text code = take_words(&rest, false), bare = code;
        /* A sentence's own punctuation stays outside. */
        if (code.length > 1 &&
            (text_ends(code, ",") || text_ends(code, ":") || text_ends(code, ".")))
            bare.length--;
        add_span(out, bare, context);
        buffer_add(out, text_from(code, bare.length));
    }
    buffer_free(&safe);
}
