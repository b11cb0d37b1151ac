/* The text of a loop in C, C++ or Rust source, in which advice looks for its conditions. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_LOOP_TEXT_H
#define OPTSCOPE_REMARKS_ANALYSIS_LOOP_TEXT_H

#include "input/code_outline.h"

/* Comments and literals are left out. The texts are views of `code`, which the caller frees. */
typedef struct {
    Text above; /* some lines before the loop, where its variables may be declared */
    Text head;  /* the keyword and its parentheses */
    Text whole;
    uint32_t first_line, last_line;
    Buffer code;
} LoopText;

/* The innermost loop around that place, or for the first line of a Rust function and column 0, its
 * only loop. False if there is none nearby. */
bool loop_text_find(LoopText *text, const CodeOutline *outline, uint32_t line, uint32_t column);

/* Takes the next name or number, and what stands before it; empty at the end. */
Text code_take_word(Text *code);
/* `words` are separated by spaces. */
bool code_has_word(Text code, const char *words);

#endif
