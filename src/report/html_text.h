/* The small pieces of an HTML page. Every byte of input goes through html_add_text. */
#ifndef OPTSCOPE_REPORT_HTML_TEXT_H
#define OPTSCOPE_REPORT_HTML_TEXT_H

#include "table/detail.h"

/* Longer text ends in an ellipsis. These are for a name or a line of code, and for prose. */
enum { HTML_LINE_WIDTH = 300, HTML_PROSE_WIDTH = 1000 };

/* Safe in an element and in a quoted attribute, and in a terminal or a CI log too. */
void html_add_text(Buffer *out, Text text);
void html_add_excerpt(Buffer *out, Text text, size_t width);
/* Adds an element that holds the text, unless that is empty. `classes` may be empty. */
void html_add_element(Buffer *out, const char *tag, const char *classes, Text text);
/* Adds a note that the page does not show everything. */
void html_add_left_out(Buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* The class in data/html/page.css; empty for plain text. */
const char *html_tone_class(Tone tone);

/* A bar for 0 to 100 percent, and one from the middle for -100 to 100. */
void html_add_bar(Buffer *out, double percent, Tone tone);
void html_add_change_bar(Buffer *out, double percent, Tone tone);

#endif
