/* Splits a stream into lines, free of line endings, terminal colours and pasted spaces.
 * A run of NULs, as a crash or a second writer leaves, is a hole: its line keeps only the last NUL
 * and what follows, so that no reader takes the stump before it for a whole line.
 * A Line's text lasts until the next call. Lines borrows its stream. */
#ifndef OPTSCOPE_INPUT_LINES_H
#define OPTSCOPE_INPUT_LINES_H

#include "base/buffer.h"
#include "input/decode.h"

enum { LINE_LIMIT_MB = 64 };

typedef enum { ENDING_NONE, ENDING_LF, ENDING_CRLF } LineEnding;

typedef struct Lines Lines;

typedef struct {
    Text text;
    Text raw;        /* with those colours and spaces, for formats in which they can be data */
    uint64_t number; /* from 1 */
    LineEnding ending;
    Lines *source; /* for lines_ahead; NULL unless the line is exactly as it was stored */
} Line;

struct Lines {
    Decoder decoder;
    char *block;
    size_t capacity, start, end;
    size_t plain_end; /* from `start` up to here, the block is ASCII without ESC or NUL */
    bool at_end;
    bool too_long; /* reading stopped at a line over the limit */
    uint64_t count;
    uint64_t holes, first_hole_line;
    Buffer plain, respaced; /* for a line without its colours, and without its pasted spaces */
};

void lines_open(Lines *lines, Stream *stream);
void lines_close(Lines *lines);

/* The general case of lines_next. */
bool lines_next_slowly(Lines *lines, Line *line);

/* False at the end, or at a line that is too long. */
static inline bool lines_next(Lines *lines, Line *line) {
    const char *start = lines->block + lines->start;
    const char *newline = memchr(start, '\n', lines->plain_end - lines->start);
    if (!newline || (newline > start && newline[-1] == '\r'))
        return lines_next_slowly(lines, line);
    Text text = {start, (size_t)(newline - start)};
    lines->start += text.length + 1;
    *line = (Line){text, text, ++lines->count, ENDING_LF, lines};
    return true;
}

/* Whether the line is a whole file in which CR alone ends the lines. */
bool lines_end_in_bare_returns(const Lines *lines, const Line *line);

/* For a reader that takes many lines at once: what is in the block after a line that has a
 * `source`, and passing over whole lines of it. That text is as it was stored, so the reader may
 * take only what it knows to be clean, or has checked with lines_are_clean. */
static inline Text lines_ahead(const Lines *lines) {
    return (Text){lines->block + lines->start, lines->end - lines->start};
}

/* The part of that which needs no check. */
static inline Text lines_clean_ahead(const Lines *lines) {
    return (Text){lines->block + lines->start, lines->plain_end - lines->start};
}

static inline void lines_skip(Lines *lines, size_t length, uint64_t line_count) {
    lines->start += length;
    lines->plain_end = MAX(lines->plain_end, lines->start);
    lines->count += line_count;
}

/* Whether the text is free of colours, holes and pasted spaces. */
bool lines_are_clean(Text text);

#endif
