/* What a reader is. A format is told by content alone.
 *
 * A text format sees lines. A line that no reader claims is searched with each `find_start`;
 * what stands before a start is taken for a line prefix, and dropped from then on. So a reader
 * never meets prefixes, colours or encodings, and must claim only the lines it understands.
 * A stream format recognises the first bytes of an input, and reads all of it. */
#ifndef OPTSCOPE_CORE_FORMAT_H
#define OPTSCOPE_CORE_FORMAT_H

#include "core/sink.h"
#include "input/lines.h"
#include "input/stream.h"

/* What the Inputs tab calls an archive, whose members are inputs of their own. */
#define FORMAT_OF_ARCHIVES "archive"

struct Format {
    const char *name;
    DomainId domain;
    const Producer *producer;
    Language language; /* if it is always the same; otherwise the reader sets the input's */

    /* Where in the line something of this format starts, or TEXT_NOT_FOUND. */
    size_t (*find_start)(Text line);
    /* Called at the first start in an input. The sink outlives the reader. */
    void *(*open)(Sink *sink);
    /* Returns whether it claims the line. */
    bool (*read_line)(void *reader, const Line *line);
    /* Called at the end of the input; frees the reader. */
    void (*finish)(void *reader);
    /* Optional: whether a large file can be cut between these lines and read by two threads. */
    bool (*can_cut)(Text before, Text after);

    bool (*recognise)(Text head);
    void (*read_stream)(Stream *stream, Sink *sink);
};

#endif
