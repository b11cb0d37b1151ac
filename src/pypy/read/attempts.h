/* The lines of jit-tracing: a location for each bytecode, then how the attempt ended. Only the
 * first and the last location are kept. Attempts nest, since a call that the tracer does not follow
 * can itself start tracing.
 * Zero an AttemptReader and set its sink. It adds to the run's latest JitLog. */
#ifndef OPTSCOPE_PYPY_READ_ATTEMPTS_H
#define OPTSCOPE_PYPY_READ_ATTEMPTS_H

#include "input/lines.h"
#include "pypy/read/formats.h"

typedef struct {
    StringId first, field, longest;
    Buffer last;
    bool in_python;   /* so free text is taken for the program's output, and not for a location */
    uint32_t outcome; /* among the index's attempts, or NO_ID */
    bool has_compiled, has_aborted;
} OpenAttempt;

typedef struct {
    Sink *sink;
    ARRAY(OpenAttempt) open; /* those past `depth` only keep their buffers for reuse */
    size_t depth;
    KeySet keys; /* of this log's attempts */
} AttemptReader;

void pypy_attempts_open(AttemptReader *reader);
/* Returns its number in the index, or NO_ID if the log did not say how it ended. */
uint32_t pypy_attempts_close(AttemptReader *reader);
/* For the lines directly inside the section. Returns whether it understood the line. */
bool pypy_attempts_read_line(AttemptReader *reader, const Line *line);
/* For the lines of jit-abort-longest-function. */
bool pypy_attempts_read_longest(AttemptReader *reader, Text line);
/* For the lines of jit-invalidate-quasi-immutable, inside an attempt or not. Sets `field`, as in
 * "Function.defs_w", if compiled code was thrown away. */
bool pypy_attempts_read_invalidation(AttemptReader *reader, Text line, StringId *field);
/* Frees what it holds, and leaves it ready for another log. */
void pypy_attempts_reset(AttemptReader *reader);

#endif
