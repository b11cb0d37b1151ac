/* The lines that data/capture/preload.cjs writes:
 *
 *     regexp-capture: complete
 *     regexp-caller: /FLAGS LINE COLUMN FILE SOURCE
 *
 * The last two fields are percent-encoded. The first line can also say `patterns`, if their runs
 * are not known, or `untraced`, if some should have been traced and could not be. */
#ifndef OPTSCOPE_REGEXPS_READ_CALLER_TEXT_H
#define OPTSCOPE_REGEXPS_READ_CALLER_TEXT_H

#include "base/buffer.h"

#define CALLER_START "regexp-caller: /"
/* In place of CALLER_START, for a --pattern that is traced on its slow subject if at all. */
#define GIVEN_START "regexp-given: /"
#define COVERAGE_START "regexp-capture: "

/* Takes the text up to the next space, and sets `out` to what it encodes. */
void percent_take_field(Text *line, Buffer *out);
void percent_add(Buffer *out, Text text);

#endif
