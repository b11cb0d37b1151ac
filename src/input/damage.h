/* The signs, common to all formats, that text was left out or overwritten. A program's own output
 * can look the same, so a reader asks only where its record should have gone on. */
#ifndef OPTSCOPE_INPUT_DAMAGE_H
#define OPTSCOPE_INPUT_DAMAGE_H

#include "base/text.h"

/* Whether it holds a control character other than a tab. */
bool damage_is_garbled(Text text);
/* Whether the line is garbled, or is what people put for lines that they leave out: "...",
 * "[snip]", "<300 lines omitted>". */
bool damage_marks_gap(Text line);

#endif
