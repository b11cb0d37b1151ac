/* Makes any bytes safe for a terminal, and measures them in its cells. Everything shown to a
 * person passes through display_take. Control characters, invalid bytes and characters that the
 * locale cannot print become escapes such as \n, \x1b and \u200b; outside a UTF-8 locale the
 * program's own drawing characters become ASCII. */
#ifndef OPTSCOPE_BASE_DISPLAY_H
#define OPTSCOPE_BASE_DISPLAY_H

#include "base/buffer.h"

/* One character as it is shown. */
typedef struct {
    char bytes[12];
    size_t length, width;
} Glyph;

typedef enum { CUT_END, CUT_START } CutSide;

/* Control characters, and those that reorder, break or hide the text around them. */
bool display_is_control(uint32_t character);

/* Takes one character from a text that is not empty. */
Glyph display_take(Text *text);

size_t display_width(Text text);
/* The width, counting no further than `most`. */
size_t display_width_up_to(Text text, size_t most);
/* The longest start of the text that fits. */
Text display_head(Text text, size_t width);

void display_add(Buffer *out, Text text);
/* Adds at most `width` cells, with an ellipsis where text is left out. Returns the cells added. */
size_t display_add_cut(Buffer *out, Text text, size_t width, CutSide side);
/* Adds a line of source with its tabs as spaces. The result is not yet safe to show. */
void display_expand_tabs(Buffer *out, Text line);

#endif
