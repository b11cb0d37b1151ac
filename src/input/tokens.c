#include "input/tokens.h"

#include "input/language.h"

/* A comment or a literal. */
typedef struct {
    const char *open;
    const char *close; /* NULL for the end of the line */
    TokenKind kind;
    bool has_escapes, crosses_lines;
    /* Optional: tells it from other uses of its opening character. */
    bool (*starts)(Text before, Text after);
} Span;

enum { SPANS_MOST = 7 };

struct Syntax {
    const char *keywords; /* separated by spaces */
    bool has_directives;
    Span spans[SPANS_MOST]; /* one comes before those whose opening starts its own */
};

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
    { (quote), (quote), TOKEN_LITERAL, __VA_ARGS__ }
#define C_COMMENTS                                                                                 \
    {"//", NULL, TOKEN_COMMENT}, {                                                                 \
        "/*", "*/", TOKEN_COMMENT, .crosses_lines = true                                           \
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
              {"#\"", "\"#", TOKEN_LITERAL, .crosses_lines = true},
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
    .spans = {{"#", NULL, TOKEN_COMMENT},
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

const Syntax *syntax_of_file(Text path) {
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

bool syntax_is_keyword(const Syntax *syntax, Text word) {
    return word_is_among(word, syntax->keywords);
}

bool syntax_has_directives(const Syntax *syntax) {
    return syntax->has_directives;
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

static TokenKind finish_span(Lexer *lexer) {
    const Span *span = &lexer->syntax->spans[lexer->open - 1];
    if (take_close(lexer, span) || !span->crosses_lines)
        lexer->open = 0;
    return span->kind;
}

static bool open_span(Lexer *lexer) {
    static const bool may_open[UINT8_MAX + 1] = {
        ['/'] = true, ['#'] = true, ['"'] = true, ['\''] = true, ['`'] = true};
    if (!may_open[(uint8_t)lexer->line.data[lexer->at]])
        return false;
    const Span *spans = lexer->syntax->spans;
    for (OpenSpan i = 0; i < SPANS_MOST && spans[i].open; i++) {
        Text before = text_head(lexer->line, lexer->at), after = text_from(lexer->line, lexer->at);
        if (!text_take(&after, spans[i].open) ||
            (spans[i].starts && !spans[i].starts(before, after)))
            continue;
        lexer->open = i + 1;
        lexer->at = lexer->line.length - after.length;
        return true;
    }
    return false;
}

/* Also the point of 1.5 and the apostrophe of 1'000. */
static bool is_in_number(Text text) {
    bool is_separator = text.data[0] == '.' || text.data[0] == '\'';
    return char_is_word(text.data[0]) ||
           (is_separator && text.length > 1 && char_is_digit(text.data[1]));
}

/* Two characters are one sign in +=, ++, <<, :: or -> and the like. */
static size_t sign_length(Text text) {
    if (text.length < 2)
        return 1;
    switch (text.data[0]) {
    case '-': return text.data[1] == '-' || text.data[1] == '=' || text.data[1] == '>' ? 2 : 1;
    case '+':
    case '<':
    case '>':
    case '&':
    case '|': return text.data[1] == text.data[0] || text.data[1] == '=' ? 2 : 1;
    case ':': return text.data[1] == ':' ? 2 : 1;
    case '*':
    case '/':
    case '%':
    case '^':
    case '!':
    case '=': return text.data[1] == '=' ? 2 : 1;
    default: return 1;
    }
}

static TokenKind take_token(Lexer *lexer) {
    Text rest = text_from(lexer->line, lexer->at);
    if (lexer->open || open_span(lexer))
        return finish_span(lexer);
    if (char_is_digit(rest.data[0])) {
        while (lexer->at < lexer->line.length && is_in_number(text_from(lexer->line, lexer->at)))
            lexer->at++;
        return TOKEN_NUMBER;
    }
    size_t length = text_take_while(&rest, char_is_word).length;
    lexer->at += length ? length : sign_length(rest);
    return length ? TOKEN_WORD : TOKEN_SIGN;
}

bool lexer_next(Lexer *lexer, Token *token) {
    Text line = lexer->line;
    while (!lexer->open && lexer->at < line.length && char_is_blank(line.data[lexer->at]))
        lexer->at++;
    if (lexer->at >= line.length)
        return false;
    size_t start = lexer->at;
    token->kind = take_token(lexer);
    token->text = (Text){line.data + start, lexer->at - start};
    return true;
}

OpenSpan lexer_skip_line(Lexer lexer) {
    while (lexer.at < lexer.line.length) {
        if (lexer.open || open_span(&lexer))
            finish_span(&lexer);
        else
            lexer.at++;
    }
    return lexer.open;
}
