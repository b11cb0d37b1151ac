/* Decides which process of which recording wrote each log, and how their clocks relate. */
#ifndef OPTSCOPE_PYPY_SAMPLES_PROCESSES_H
#define OPTSCOPE_PYPY_SAMPLES_PROCESSES_H

#include "pypy/samples/samples.h"
#include "pypy/samples/stacks.h"

/* Turns perf's time into the log's ticks. */
typedef struct {
    JitClockKind kind;
    JitClockMark mark;
    double ticks_per_nanosecond;
} JitClock;

TickRange jit_clock_ticks(const JitClock *clock, uint64_t time);

typedef struct {
    uint32_t recording, id;
    const RawSamples *raw; /* of the recording */
    IdArray samples;       /* its own among those; at least one */
    uint32_t log;          /* NO_ID if none is its own */
    JitClock clock;
} SampledProcess;

typedef struct {
    KeySet keys;
    ARRAY(SampledProcess) list;
} SampledProcesses;

/* `raws` is by recording. End with sampled_processes_free. */
SampledProcesses sampled_processes_match(const Run *run, const RawSamples *raws,
                                         const CodeMap *map);
/* NULL if it has no samples. */
const SampledProcess *sampled_process_find(const SampledProcesses *processes, uint32_t recording,
                                           uint32_t id);
void sampled_processes_free(SampledProcesses *processes);

static inline const RawSample *process_sample(const SampledProcess *process, size_t number) {
    return &process->raw->list.items[process->samples.items[number]];
}

#endif
