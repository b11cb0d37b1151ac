/* Reads a recording's samples, each with the places in compiled code that it was in or was called
 * from. A profile's own chains end at the first of those, since a trace has no unwind table. */
#ifndef OPTSCOPE_PYPY_SAMPLES_STACKS_H
#define OPTSCOPE_PYPY_SAMPLES_STACKS_H

#include "profile/index.h"
#include "pypy/samples/code_map.h"

typedef struct {
    uint64_t time, period;
    uint32_t process;
    uint32_t code_owner; /* the process that mapped its compiled code: itself, or an ancestor */
    bool is_in_generated_code;
    bool is_unwound; /* so if it has no frame in a trace, no trace was near */
    /* Its stretch of the addresses, from the innermost: first those in PyPy and other libraries, as
     * far as the first trace, and then those in traces. That of a call is its last byte's. */
    uint32_t first, native_count, trace_count;
} RawSample;

typedef struct {
    ARRAY(RawSample) list; /* in the order of time */
    ARRAY(uint64_t) addresses;
    uint64_t searched; /* samples whose stacks were searched, for want of PyPy's unwind tables */
} RawSamples;

/* End with raw_samples_free. */
RawSamples raw_samples_read(Run *run, Recording *recording, const CodeMap *map,
                            const SourceSearch *search, const Cancel *cancel);
void raw_samples_free(RawSamples *samples);

static inline uint64_t raw_trace_address(const RawSamples *samples, const RawSample *sample,
                                         uint32_t frame) {
    return samples->addresses.items[sample->first + sample->native_count + frame];
}

#endif
