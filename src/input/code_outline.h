/* The functions and loops of a C, C++ or Rust source, found by keywords and brackets. Comments,
 * preprocessor lines and code under `#if 0` are no part of it. Macros are not expanded. */
#ifndef OPTSCOPE_INPUT_CODE_OUTLINE_H
#define OPTSCOPE_INPUT_CODE_OUTLINE_H

#include "input/code_tokens.h"

typedef struct {
    TokenRange whole; /* from its return type or attributes */
    TokenRange parameters, body;
    Text name; /* without its scope; empty if it cannot be told */
    /* It is not static, inline, a template, a class's member or under an #if. So it is compiled
     * with its file, whether or not anything calls it. */
    bool is_always_compiled;
} CodeFunction;

typedef struct {
    TokenRange whole, body;
    uint32_t function;
    uint32_t around; /* the loop that it lies in, or NO_ID */
    bool has_inner_loop;
    bool is_macro;       /* a statement such as `FOR_EACH(x) ...`, which may or may not be a loop */
    bool is_conditional; /* an #if inside its function may leave it out */
} CodeLoop;

/* Both lists are in source order. It borrows the file. */
typedef struct CodeOutline {
    CodeTokens tokens;
    ARRAY(CodeFunction) functions;
    ARRAY(CodeLoop) loops;
} CodeOutline;

/* False for a file that is missing or of another language. Always call code_outline_free. */
bool code_outline_make(CodeOutline *outline, const SourceFile *file);
void code_outline_free(CodeOutline *outline);

/* The innermost loop, or the function, that holds the token; NO_ID if none does. */
uint32_t code_loop_at(const CodeOutline *outline, uint32_t token);
uint32_t code_function_at(const CodeOutline *outline, uint32_t token);
/* Whether the function's body has that name in it. */
bool code_function_uses(const CodeOutline *outline, const CodeFunction *function, Text name);

#endif
