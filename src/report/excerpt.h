/* The start of a text that may be of any length, for a report with little room. */
#ifndef OPTSCOPE_REPORT_EXCERPT_H
#define OPTSCOPE_REPORT_EXCERPT_H

#include "base/buffer.h"

/* Adds at most `width` cells and four times as many bytes, and an ellipsis if there was more.
 * The result is not yet safe to show. */
void excerpt_add(Buffer *out, Text text, size_t width);

#endif
