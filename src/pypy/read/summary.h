/* The lines of a jit-summary, read by label so that every PyPy version works. The summary may
 * lack its section markers. Zero a SummaryReader and set its sink; it owns nothing. */
#ifndef OPTSCOPE_PYPY_READ_SUMMARY_H
#define OPTSCOPE_PYPY_READ_SUMMARY_H

#include "input/lines.h"
#include "pypy/read/formats.h"

typedef struct {
    Sink *sink;
    bool in_section;
    bool has_counters; /* the run's latest summary is the one being read */
    bool has_gap;
    uint64_t first_line, last_line;
    StringId parent; /* what an indented label belongs to */
} SummaryReader;

/* Where a line that can only be part of a summary starts, or TEXT_NOT_FOUND. */
size_t pypy_summary_find_start(Text line);

void pypy_summary_open_section(SummaryReader *reader, uint64_t line);
/* For any line that no other section holds. Returns whether it was a summary's. */
bool pypy_summary_read_line(SummaryReader *reader, const Line *line);
/* At any section marker, and at the end of the input. */
void pypy_summary_end(SummaryReader *reader);

#endif
