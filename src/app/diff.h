/* Aligns two runs of lines, and finds the words in which two lines differ. */
#ifndef OPTSCOPE_APP_DIFF_H
#define OPTSCOPE_APP_DIFF_H

#include "base/pen.h"
#include "table/alignment.h"

typedef ARRAY(Text) Texts;

/* The caller frees the result. */
Alignment diff_align(const Texts lines[static SIDE_COUNT]);
/* Neither indentation counts, nor a line number in front. */
bool diff_lines_differ(Text a, Text b);
/* Points out the words of `text` that `other` lacks, unless the two have little in common. */
void diff_mark_words(Ink *inks, Text text, Text other);

#endif
