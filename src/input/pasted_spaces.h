/* Web pages, mail and chat programs put no-break spaces, other Unicode spaces and invisible marks
 * into text that is copied from them. No compiler means those, so we read the plain text. */
#ifndef OPTSCOPE_INPUT_PASTED_SPACES_H
#define OPTSCOPE_INPUT_PASTED_SPACES_H

#include "base/buffer.h"

/* Fast enough for every block of an input. */
bool pasted_spaces_are_in(Text text);
/* Adds the text with a plain space for each such space, and without the invisible marks. */
void pasted_spaces_add_plain(Buffer *out, Text text);

#endif
