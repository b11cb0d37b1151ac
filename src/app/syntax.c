#include "app/syntax.h"

#include "app/inks.h"
#include "input/language.h"

/* A comment or a literal. */
typedef struct {
    const char *open;
    const char *close; /* NULL for the end of the line */
    Tone tone;
    bool has_escapes, crosses_lines;
    /* Optional: tells it from other uses of its opening character. */
    bool (*starts)(Text before, Text after);
} Span;

enum { SPANS_MOST = 7 };

typedef struct {
    const char *keywords; /* each is followed by a space */
    bool has_directives;
    Span spans[SPANS_MOST]; /* one comes before those whose opening starts its own */
} Syntax;

/* Not so a lifetime, such as 'a. */
static bool starts_character(Text before, Text after) {
    (void)before;
    return after.length && (!char_is_word(after.data[0]) || text_starts(text_from(after, 1), "'"));
}

/* After an operand, a slash divides. */
static bool starts_regex(Text before, Text after) {
    before = text_trim_end(before);
    return text_contains(after, "/") && (!before.length || text_ends(before, "return") ||
                                         strchr("(,=:[!&|?{;>", before.data[before.length - 1]));
}

#define QUOTED(quote, ...)                                                                         \
    { (quote), (quote), TONE_LITERAL, __VA_ARGS__ }
#define C_COMMENTS                                                                                 \
    {"//", NULL, TONE_COMMENT}, {                                                                  \
        "/*", "*/", TONE_COMMENT, .crosses_lines = true                                            \
    }

#define C_SPANS                                                                                    \
    { C_COMMENTS, QUOTED("\"", .has_escapes = true), QUOTED("'", .has_escapes = true) }
#define C_KEYWORDS                                                                                 \
    "auto bool break case char const continue default do double else enum extern false "           \
    "float for goto if inline int long NULL register restrict return short signed sizeof "         \
    "static static_assert struct switch true typedef union unsigned void volatile while "

static const Syntax c_syntax = {.keywords = C_KEYWORDS, .has_directives = true, .spans = C_SPANS};

static const Syntax cxx_syntax = {
    .keywords = C_KEYWORDS
    "alignas alignof catch class co_await co_return co_yield concept const_cast consteval "
    "constexpr constinit decltype delete dynamic_cast explicit friend mutable namespace "
    "new noexcept nullptr operator override private protected public reinterpret_cast "
    "requires static_cast template this throw try typename using virtual ",
    .has_directives = true,
    .spans = C_SPANS,
};

static const Syntax rust_syntax = {
    .keywords = "as async await bool break char const continue crate dyn else enum extern f32 f64 "
                "false fn for i8 i16 i32 i64 i128 if impl in isize let loop match mod move mut pub "
                "ref return self Self static str struct super trait true type u8 u16 u32 u64 u128 "
                "unsafe use usize where while ",
    .spans = {C_COMMENTS,
              {"#\"", "\"#", TONE_LITERAL, .crosses_lines = true},
              QUOTED("\"", .has_escapes = true, .crosses_lines = true),
              QUOTED("'", .has_escapes = true, .starts = starts_character)},
};

static const Syntax go_syntax = {
    .keywords =
        "bool break byte case chan const continue default defer else error fallthrough false "
        "float32 float64 for func go goto if import int int8 int16 int32 int64 interface map "
        "nil package range return rune select string struct switch true type uint uint8 "
        "uint16 uint32 uint64 uintptr var ",
    .spans = {C_COMMENTS, QUOTED("\"", .has_escapes = true), QUOTED("'", .has_escapes = true),
              QUOTED("`", .crosses_lines = true)},
};

static const Syntax python_syntax = {
    .keywords = "and as assert async await break class continue def del elif else except False "
                "finally for from global if import in is lambda None nonlocal not or pass raise "
                "return True try while with yield ",
    .spans = {{"#", NULL, TONE_COMMENT},
              QUOTED("\"\"\"", .has_escapes = true, .crosses_lines = true),
              QUOTED("'''", .has_escapes = true, .crosses_lines = true),
              QUOTED("\"", .has_escapes = true),
              QUOTED("'", .has_escapes = true)},
};

static const Syntax javascript_syntax = {
    .keywords = "async await break case catch class const continue default delete do else export "
                "extends false finally for function if import in instanceof let new null of return "
                "static super switch this throw true try typeof undefined var void while yield ",
    .spans = {C_COMMENTS, QUOTED("\"", .has_escapes = true), QUOTED("'", .has_escapes = true),
              QUOTED("`", .has_escapes = true, .crosses_lines = true),
              QUOTED("/", .has_escapes = true, .starts = starts_regex)},
};

/* What else a compiler names is a header, whatever its extension. NULL for no colour. */
static const Syntax *syntax_of(Text path) {
    switch (language_of_file(path)) {
    case LANGUAGE_GO: return &go_syntax;
    case LANGUAGE_RUST: return &rust_syntax;
    case LANGUAGE_PYTHON: return &python_syntax;
    case LANGUAGE_JAVASCRIPT: return &javascript_syntax;
    case LANGUAGE_FORTRAN: return NULL;
    case LANGUAGE_C: return &c_syntax;
    default: return &cxx_syntax;
    }
}

typedef struct {
    const Syntax *syntax;
    Text line;
    size_t at;
    uint8_t open; /* 1 + the span that we are in, or 0 */
    Ink *inks;    /* NULL to find only what is open at the end */
} Lexer;

static void colour_from(const Lexer *lexer, size_t start, Tone tone) {
    if (lexer->inks)
        inks_set_tone(lexer->inks, start, lexer->at, tone);
}

/* Moves past the span's end, if that is on this line. */
static bool take_close(Lexer *lexer, const Span *span) {
    while (span->close && lexer->at < lexer->line.length) {
        char next = lexer->line.data[lexer->at];
        if (next == span->close[0] && text_starts(text_from(lexer->line, lexer->at), span->close)) {
            lexer->at += strlen(span->close);
            return true;
        }
        lexer->at += next == '\\' && span->has_escapes ? 2 : 1;
    }
    lexer->at = lexer->line.length;
    return false;
}

static void finish_span(Lexer *lexer, size_t start) {
    const Span *span = &lexer->syntax->spans[lexer->open - 1];
    if (take_close(lexer, span) || !span->crosses_lines)
        lexer->open = 0;
    colour_from(lexer, start, span->tone);
}

static bool take_span(Lexer *lexer) {
    size_t start = lexer->at;
    const Span *spans = lexer->syntax->spans;
    for (uint8_t i = 0; i < SPANS_MOST && spans[i].open; i++) {
        Text after = text_from(lexer->line, start);
        if (after.data[0] != spans[i].open[0] || !text_take(&after, spans[i].open) ||
            (spans[i].starts && !spans[i].starts(text_head(lexer->line, start), after)))
            continue;
        lexer->open = i + 1;
        lexer->at = lexer->line.length - after.length;
        finish_span(lexer, start);
        return true;
    }
    return false;
}

static bool is_keyword(const Syntax *syntax, Text word) {
    for (Text rest = text_of(syntax->keywords); rest.length;)
        if (text_equal(text_take_field(&rest, " "), word))
            return true;
    return false;
}

static bool is_in_number(Text text) {
    return char_is_word(text.data[0]) || ((text.data[0] == '.' || text.data[0] == '\'') &&
                                          text.length > 1 && char_is_digit(text.data[1]));
}

static void take_word(Lexer *lexer) {
    size_t start = lexer->at;
    Text rest = text_from(lexer->line, start);
    if (char_is_digit(rest.data[0])) {
        while (lexer->at < lexer->line.length && is_in_number(text_from(lexer->line, lexer->at)))
            lexer->at++;
        colour_from(lexer, start, TONE_LITERAL);
        return;
    }
    Text word = text_take_while(&rest, char_is_word);
    lexer->at += word.length;
    if (lexer->syntax->has_directives && text_is(text_trim(text_head(lexer->line, start)), "#"))
        colour_from(lexer, 0, TONE_KEYWORD);
    else if (is_keyword(lexer->syntax, word))
        colour_from(lexer, start, TONE_KEYWORD);
}

static void colour_line(Lexer lexer) {
    if (lexer.open)
        finish_span(&lexer, 0);
    while (lexer.at < lexer.line.length) {
        char next = lexer.line.data[lexer.at];
        if (char_is_word(next))
            take_word(&lexer);
        else if (char_is_blank(next) || !take_span(&lexer))
            lexer.at++;
    }
}

/* Only where a span may open, for speed: a large file has many lines before the one in sight. */
static uint8_t open_after(Lexer lexer) {
    static const bool may_open[UINT8_MAX + 1] = {
        ['/'] = true, ['#'] = true, ['"'] = true, ['\''] = true, ['`'] = true};
    if (lexer.open)
        finish_span(&lexer, 0);
    while (lexer.at < lexer.line.length)
        if (!may_open[(uint8_t)lexer.line.data[lexer.at]] || !take_span(&lexer))
            lexer.at++;
    return lexer.open;
}

void syntax_ink(Highlighter *highlighter, const SourceFile *file, uint32_t line, Text text,
                Ink *inks) {
    const Syntax *syntax = syntax_of(text_of(file->path));
    if (!syntax || !line || line > file->line_count)
        return;
    uintptr_t address = (uintptr_t)file;
    uint32_t number = KEYSET_ADD(&highlighter->files, address);
    ARRAY_COVER(highlighter->spans, number);
    OpenSpans *open = &highlighter->spans.items[number];
    ARRAY_COVER(*open, 0);
    while (open->count < line) {
        Lexer earlier = {syntax, file->lines[open->count - 1], .open = ARRAY_LAST(*open)};
        ARRAY_PUSH(*open, open_after(earlier));
    }
    colour_line((Lexer){syntax, text, .open = open->items[line - 1], .inks = inks});
}

void highlighter_free(Highlighter *highlighter) {
    ARRAY_EACH(open, highlighter->spans)
        ARRAY_FREE(*open);
    ARRAY_FREE(highlighter->spans);
    keyset_free(&highlighter->files);
    *highlighter = (Highlighter){0};
}
