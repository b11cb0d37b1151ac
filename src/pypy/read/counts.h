/* The lines of jit-backend-counts, and their join to the traces and labels that they count.
 * Zero a CountReader and set its sink. It joins to the run's latest JitLog. */
#ifndef OPTSCOPE_PYPY_READ_COUNTS_H
#define OPTSCOPE_PYPY_READ_COUNTS_H

#include "input/lines.h"
#include "pypy/read/formats.h"

typedef enum { COUNTED_ENTRY, COUNTED_LABEL, COUNTED_BRIDGE } CountedKind;

typedef struct {
    CountedKind kind;
    uint64_t id;
    int64_t count;
} CountLine;

typedef struct {
    Sink *sink;
    ARRAY(CountLine) lines;
    uint64_t last_line;
} CountReader;

/* For the lines inside the section. Returns whether it was a count. */
bool pypy_counts_read_line(CountReader *reader, const Line *line);
/* At the end of the section: joins the lines, and frees them. */
void pypy_counts_end(CountReader *reader, bool cut_off);

#endif
