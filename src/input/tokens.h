/* Cuts source code into words, numbers, literals, comments and signs, a line at a time. It knows C,
 * C++, Rust, Go, Python and JavaScript. */
#ifndef OPTSCOPE_INPUT_TOKENS_H
#define OPTSCOPE_INPUT_TOKENS_H

#include "base/text.h"

typedef enum { TOKEN_WORD, TOKEN_NUMBER, TOKEN_LITERAL, TOKEN_COMMENT, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    Text text; /* a view of the line */
} Token;

typedef struct Syntax Syntax;

/* The comment or literal that goes on from one line to the next; 0 for none. */
typedef uint8_t OpenSpan;

/* Set the syntax, the line, and what the line before left open. */
typedef struct {
    const Syntax *syntax;
    Text line;
    OpenSpan open;
    size_t at;
} Lexer;

/* By the name's extension; NULL for Fortran. An unknown one is taken for C++. */
const Syntax *syntax_of_file(Text path);
bool syntax_is_keyword(const Syntax *syntax, Text word);
/* Whether a line that starts with # is for the preprocessor. */
bool syntax_has_directives(const Syntax *syntax);

/* False at the end of the line. */
bool lexer_next(Lexer *lexer, Token *token);
/* What the line leaves open. This is much faster than taking its tokens. */
OpenSpan lexer_skip_line(Lexer lexer);

#endif
