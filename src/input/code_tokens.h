/* All the code of a source file as one list of tokens, with its brackets matched. */
#ifndef OPTSCOPE_INPUT_CODE_TOKENS_H
#define OPTSCOPE_INPUT_CODE_TOKENS_H

#include "input/sources.h"
#include "input/tokens.h"

typedef enum {
    CODE_NONE, /* past the last token */
    CODE_NAME,
    CODE_CAPITALS, /* a name such as macros have */
    CODE_VALUE,    /* a number or a literal */
    CODE_OPERATOR,
    CODE_FOR,
    CODE_WHILE,
    CODE_DO,
    CODE_IF,
    CODE_ELSE,
    CODE_SWITCH,
    CODE_OPEN_ROUND,
    CODE_OPEN_SQUARE,
    CODE_OPEN_BLOCK,
    CODE_CLOSE,
    CODE_CLOSE_BLOCK,
    CODE_SEMICOLON,
    CODE_COMMA,
} CodeKind;

typedef struct {
    uint32_t hash; /* of its text */
    uint32_t line;
    uint32_t partner; /* the other bracket of a pair; otherwise the token itself */
    uint16_t column;  /* in bytes, from 1 */
    uint8_t kind;     /* a CodeKind */
    uint8_t ifs;      /* how many #if blocks it lies in */
} CodeToken;

typedef struct {
    uint32_t start, end;
} TokenRange;

typedef struct {
    CodeToken *items;
    size_t count, capacity;
    const SourceFile *file;
    const Syntax *syntax;
} CodeTokens;

/* The caller frees the result with ARRAY_FREE. */
CodeTokens code_tokens_read(const SourceFile *file, const Syntax *syntax);

/* The token that a compiler means by a place: the one that starts there, the line's first for
 * column 0, and the next one for a #pragma. NO_ID shows that this is not the source it compiled. */
uint32_t code_token_at(const CodeTokens *tokens, uint32_t line, uint32_t column);
/* The text of a name or a keyword. */
Text code_word(const CodeTokens *tokens, uint32_t token);

/* Adds the tokens, with their line breaks and one space for any blanks. Quoted literals are left
 * out, so that no word in them is taken for code. */
void code_add_text(Buffer *out, const CodeTokens *tokens, TokenRange range);

static inline CodeKind code_kind(const CodeTokens *tokens, uint32_t token) {
    return token < tokens->count ? (CodeKind)tokens->items[token].kind : CODE_NONE;
}

static inline uint32_t code_hash(Text text) {
    return (uint32_t)text_hash(text);
}

static inline bool code_is(const CodeTokens *tokens, uint32_t token, const char *text) {
    return token < tokens->count && tokens->items[token].hash == code_hash(text_of(text));
}

static inline bool code_is_name(CodeKind kind) {
    return kind == CODE_NAME || kind == CODE_CAPITALS;
}

/* Past the token, or past the closing bracket if it opens one. */
static inline uint32_t code_after(const CodeTokens *tokens, uint32_t token) {
    return (token < tokens->count ? MAX(tokens->items[token].partner, token) : token) + 1;
}

#endif
