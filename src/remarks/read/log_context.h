/* The lines that clang prints around a remark. They are most of its log, and are passed over many
 * at a time. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_CONTEXT_H
#define OPTSCOPE_REMARKS_READ_LOG_CONTEXT_H

#include "input/lines.h"

/* "   12 | code", or the caret under it. */
bool log_is_excerpt(Text line);
bool log_is_include_trail(Text line);
/* Passes over the lines of those two kinds that come next, unless one may hide a remark. */
void log_skip_context(Lines *lines);

/* Takes the lines at the front that are like "MOV64rm: 2", and counts them. */
Text log_take_listing(Text *text, uint64_t *line_count);

#endif
