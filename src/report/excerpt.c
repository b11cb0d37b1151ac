#include "report/excerpt.h"

#include "base/display.h"
#include "base/utf8.h"

enum { BYTES_PER_CHARACTER_MOST = 4 };

/* Combining marks take no cells, so a width alone does not bound the bytes. */
static Text whole_characters(Text text, size_t bytes_most) {
    if (text.length <= bytes_most)
        return text;
    size_t length = 0;
    for (Text rest = text; text.length - rest.length <= bytes_most; utf8_take(&rest))
        length = text.length - rest.length;
    return text_head(text, length);
}

void excerpt_add(Buffer *out, Text text, size_t width) {
    Text head = display_head(whole_characters(text, width * BYTES_PER_CHARACTER_MOST), width);
    buffer_add(out, head);
    buffer_add_string(out, head.length < text.length ? "…" : "");
}
