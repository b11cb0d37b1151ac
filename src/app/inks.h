/* Points out parts of a text. Each function takes the text's inks, one for each byte. */
#ifndef OPTSCOPE_APP_INKS_H
#define OPTSCOPE_APP_INKS_H

#include "base/pen.h"
#include "base/regex.h"

void inks_set_tone(Ink *inks, size_t start, size_t end, Tone tone);
void inks_set_emphasis(Ink *inks, size_t start, size_t end, Emphasis emphasis);
/* Gives ✓, ✗ and ● their own colours, whatever that of the text is. */
void inks_tone_marks(Ink *inks, Text text);
/* `regex` may be NULL. */
void inks_mark_matches(Ink *inks, Text text, Regex *regex);

#endif
