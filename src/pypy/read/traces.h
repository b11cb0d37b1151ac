/* The text of jit-log-opt: optimized traces, with each bridge tied to its guard and each jump to
 * its label. A trace may lack its section markers, its header or some lines. The live values after
 * a guard are not kept.
 * Zero a TraceReader and set its sink. It adds to the run's latest JitLog. */
#ifndef OPTSCOPE_PYPY_READ_TRACES_H
#define OPTSCOPE_PYPY_READ_TRACES_H

#include "input/lines.h"
#include "pypy/read/addresses.h"
#include "pypy/read/formats.h"

typedef struct {
    uint32_t trace, op;
} GuardSite;

typedef struct {
    Sink *sink;
    bool in_section;
    bool in_trace;     /* the run's latest trace is the one being read */
    uint64_t promised; /* operations, by its header */
    uint64_t last_line;

    /* The latest guard and label at each address: freed code gives its addresses back. */
    KeySet guard_addresses, label_tokens;
    ARRAY(GuardSite) guards;
    IdArray labels;
    AddressReader addresses;

    uint32_t invalidations; /* so far, and the field of the latest */
    StringId invalidated;
} TraceReader;

/* Where a trace's header or a guard starts, or TEXT_NOT_FOUND. */
size_t pypy_traces_find_start(Text line);
/* Whether the line is one of an optimized trace or of a trace at another stage. */
bool pypy_traces_is_line(Text line);

/* Whether a line that stands in a section of another kind may be a trace's all the same, as when
 * a trace is pasted after a section that was never closed. */
bool pypy_traces_may_claim(const TraceReader *reader, Text line);
/* Returns whether the line was a trace's. */
bool pypy_traces_read_line(TraceReader *reader, const Line *line);
/* At the end of a trace's section. `warned` says that its being cut off has been reported. */
void pypy_traces_end(TraceReader *reader, bool warned);
/* Frees what it holds, and leaves it ready for another log. */
void pypy_traces_reset(TraceReader *reader);

#endif
