/* Text for Markdown that is shown as it stands. A backslash stops no mention, issue link or emoji
 * on a forge, and only a code span does: so every word that is not plainly a word goes into one. */
#ifndef OPTSCOPE_REPORT_MARKDOWN_TEXT_H
#define OPTSCOPE_REPORT_MARKDOWN_TEXT_H

#include "base/buffer.h"

typedef enum { MARKDOWN_IN_LINE, MARKDOWN_IN_TABLE } MarkdownContext;

/* Whether it needs no code span. */
bool markdown_is_plain(Text text);
/* Neither may start a line. */
void markdown_add_code(Buffer *out, Text text, MarkdownContext context);
void markdown_add_words(Buffer *out, Text text, MarkdownContext context);

#endif
