/* Syntax colour for C, C++, Rust, Go, Python and JavaScript: comments, literals and keywords.
 * A zeroed Highlighter is ready. Free it before the source files that it has seen. */
#ifndef OPTSCOPE_APP_SYNTAX_H
#define OPTSCOPE_APP_SYNTAX_H

#include "base/pen.h"
#include "input/sources.h"
#include "input/tokens.h"

/* For each line so far, the comment or string that is still open at its start. */
typedef ARRAY(OpenSpan) OpenSpans;

typedef struct {
    KeySet files;
    ARRAY(OpenSpans) spans; /* by file */
} Highlighter;

/* `text` is that line of the file, perhaps with other white space or without its end. */
void syntax_ink(Highlighter *highlighter, const SourceFile *file, uint32_t line, Text text,
                Ink *inks);
void highlighter_free(Highlighter *highlighter);

#endif
