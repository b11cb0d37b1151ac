#include "input/lines.h"

#include "base/sixteen_bytes.h"
#include "input/pasted_spaces.h"

enum { BLOCK_SIZE = 128 * 1024, LINE_LIMIT = LINE_LIMIT_MB * 1024 * 1024, ESCAPE = 0x1b };

void lines_open(Lines *lines, Stream *stream) {
    *lines = (Lines){.decoder = decoder_open(stream), .capacity = BLOCK_SIZE};
    lines->block = memory_resize(NULL, lines->capacity, 1);
}

void lines_close(Lines *lines) {
    free(lines->block);
    buffer_free(&lines->plain);
    buffer_free(&lines->respaced);
}

static SixteenBytes odd_ones(const char *start) {
    SixteenBytes bytes = bytes_sixteen(start);
    return (bytes <= 0) | (bytes == ESCAPE);
}

/* How much of the front is ASCII without an ESC or a NUL, as most input is throughout. */
static size_t plain_length(Text text) {
    enum { STEP = sizeof(SixteenBytes), STRIDE = 8 * STEP };
    size_t at = 0;
    for (; at + STRIDE <= text.length; at += STRIDE) {
        SixteenBytes odd = {0};
#pragma GCC unroll 8
        for (size_t step = 0; step < STRIDE; step += STEP)
            odd |= odd_ones(text.data + at + step);
        if (bytes_first_set(odd) < STEP)
            break;
    }
    while (at + STEP <= text.length && bytes_first_set(odd_ones(text.data + at)) == STEP)
        at += STEP;
    while (at < text.length && (signed char)text.data[at] > 0 && text.data[at] != ESCAPE)
        at++;
    return at;
}

bool lines_are_clean(Text text) {
    Text rest = text_from(text, plain_length(text));
    return !rest.length || (!memchr(rest.data, ESCAPE, rest.length) &&
                            !memchr(rest.data, '\0', rest.length) && !pasted_spaces_are_in(rest));
}

/* Only a little at a time, as a reader may pass over the rest of the block with lines_skip. */
static void check_ahead(Lines *lines) {
    enum { CHECKED_AHEAD = 4096 };
    lines->plain_end = lines->start + plain_length(text_head(lines_ahead(lines), CHECKED_AHEAD));
}

/* Reads more behind the unfinished line, which moves to the front of the block. */
static void refill(Lines *lines) {
    if (lines->start) {
        lines->end -= lines->start;
        memmove(lines->block, lines->block + lines->start, lines->end);
        lines->start = lines->plain_end = 0;
    }
    if (lines->capacity - lines->end < DECODER_LEAST_ROOM) {
        lines->capacity = MIN(lines->capacity * 2, (size_t)LINE_LIMIT + BLOCK_SIZE);
        lines->block = memory_resize(lines->block, lines->capacity, 1);
    }
    char *fresh = lines->block + lines->end;
    size_t count = decoder_read(&lines->decoder, fresh, lines->capacity - lines->end);
    lines->at_end = count == 0;
    lines->end += count;
}

static bool is_parameter(char c) {
    return c >= 0x30 && c <= 0x3f;
}

static bool is_intermediate(char c) {
    return c >= 0x20 && c <= 0x2f;
}

/* Takes what follows an ESC: a control sequence, a title or link, or a short escape. */
static void skip_escape(Text *rest) {
    if (text_take(rest, "]")) {
        while (rest->length && rest->data[0] != '\a' && rest->data[0] != ESCAPE)
            *rest = text_from(*rest, 1);
        text_take(rest, "\a");
        return;
    }
    if (text_take(rest, "["))
        text_take_while(rest, is_parameter);
    text_take_while(rest, is_intermediate);
    *rest = text_from(*rest, 1);
}

static Text without_escapes(Buffer *plain, Text text) {
    if (!text_contains(text, "\x1b"))
        return text;
    buffer_clear(plain);
    while (text.length) {
        buffer_add(plain, text_take_field(&text, "\x1b"));
        skip_escape(&text);
    }
    return buffer_text(plain);
}

static Text with_plain_spaces(Buffer *respaced, Text text) {
    if (!pasted_spaces_are_in(text))
        return text;
    buffer_clear(respaced);
    pasted_spaces_add_plain(respaced, text);
    return buffer_text(respaced);
}

static Text past_holes(Lines *lines, Text text) {
    static const char hole[4]; /* no producer writes a NUL, but a program may end names with one */
    size_t start = text_search(text, (Text){hole, sizeof hole});
    if (start == TEXT_NOT_FOUND)
        return text;
    if (!lines->holes++)
        lines->first_hole_line = lines->count;
    Text rest = text_from(text, start);
    return text_from(text, start + text_take_while(&rest, char_is_nul).length - 1);
}

static bool is_return(char c) {
    return c == '\r';
}

bool lines_next_slowly(Lines *lines, Line *line) {
    const char *newline;
    for (size_t searched = 0;;) {
        size_t length = lines->end - lines->start;
        newline = memchr(lines->block + lines->start + searched, '\n', length - searched);
        if (newline || lines->at_end || length > LINE_LIMIT)
            break;
        searched = length;
        refill(lines);
    }
    const char *start = lines->block + lines->start;
    Text raw = {start, newline ? (size_t)(newline - start) : lines->end - lines->start};
    lines->too_long = raw.length > LINE_LIMIT;
    if (lines->too_long || (!newline && !raw.length))
        return false;
    lines->start += raw.length + (newline != NULL);
    line->ending = newline ? ENDING_LF : ENDING_NONE;
    if (text_take_end(&raw, "\r"))
        line->ending = ENDING_CRLF;
    line->number = ++lines->count;
    line->source = NULL;
    line->text = line->raw = raw;
    if (lines->plain_end < lines->start && !lines_are_clean(raw)) {
        line->text = without_escapes(&lines->plain, past_holes(lines, raw));
        line->text = with_plain_spaces(&lines->respaced, line->text);
    }
    text_take_end_while(&line->text, is_return);
    if (lines->plain_end <= lines->start)
        check_ahead(lines);
    return true;
}

bool lines_end_in_bare_returns(const Lines *lines, const Line *line) {
    return line->number == 1 && lines->start == lines->end && text_contains(line->text, "\r");
}
