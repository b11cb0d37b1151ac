#include "report/html_text.h"

#include "base/display.h"
#include "report/excerpt.h"

#include <math.h>

/* CI runners obey lines that hold "##[" or the like. They also obey "::" at the start of a line,
 * but each line of a page starts with a tag. */
static const char *entity_of(char c) {
    switch (c) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '#': return "&num;";
    default: return NULL;
    }
}

void html_add_text(Buffer *out, Text text) {
    Buffer shown = {0};
    display_add(&shown, text);
    for (size_t i = 0; i < shown.length; i++) {
        const char *entity = entity_of(shown.data[i]);
        if (entity)
            buffer_add_string(out, entity);
        else
            buffer_add_char(out, shown.data[i]);
    }
    buffer_free(&shown);
}

void html_add_excerpt(Buffer *out, Text text, size_t width) {
    Buffer excerpt = {0};
    excerpt_add(&excerpt, text, width);
    html_add_text(out, buffer_text(&excerpt));
    buffer_free(&excerpt);
}

void html_add_element(Buffer *out, const char *tag, const char *classes, Text text) {
    if (!text.length)
        return;
    if (*classes)
        buffer_printf(out, "<%s class=\"%s\">", tag, classes);
    else
        buffer_printf(out, "<%s>", tag);
    html_add_excerpt(out, text, HTML_PROSE_WIDTH);
    buffer_printf(out, "</%s>", tag);
}

void html_add_left_out(Buffer *out, const char *format, ...) {
    Buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    html_add_element(out, "p", "left-out", buffer_text(&words));
    buffer_add_char(out, '\n');
    buffer_free(&words);
}

const char *html_tone_class(Tone tone) {
    static const char *const classes[TONE_COUNT] = {
        [TONE_PLAIN] = "",          [TONE_DIM] = "dim",        [TONE_STRONG] = "strong",
        [TONE_GOOD] = "good",       [TONE_BAD] = "bad",        [TONE_WARM] = "warm",
        [TONE_HOT] = "hot",         [TONE_ACCENT] = "accent",  [TONE_KEYWORD] = "keyword",
        [TONE_LITERAL] = "literal", [TONE_COMMENT] = "comment"};
    return classes[tone];
}

/* A number always stands beside a bar, so screen readers can skip the bar. */
static void add_rectangle(Buffer *out, double start, double width, Tone tone) {
    bool is_plain = tone == TONE_PLAIN || tone == TONE_STRONG;
    buffer_printf(out,
                  "<svg class=\"bar %s\" aria-hidden=\"true\">"
                  "<rect x=\"%.3g%%\" width=\"%.3g%%\" height=\"100%%\"/></svg>",
                  html_tone_class(is_plain ? TONE_ACCENT : tone), start, width);
}

void html_add_bar(Buffer *out, double percent, Tone tone) {
    if (percent > 0)
        add_rectangle(out, 0, fmin(fmax(percent, 1), 100), tone);
}

void html_add_change_bar(Buffer *out, double percent, Tone tone) {
    double width = fmin(fmax(fabs(percent) / 2, 1), 50);
    if (percent != 0)
        add_rectangle(out, percent < 0 ? 50 - width : 50, width, tone);
}
