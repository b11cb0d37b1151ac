/* perf's samples of the processes that wrote a run's JIT logs, each with what its process was
 * doing.
 *
 * The stack shows whether a trace was running or had made a call, and which operation that was. The
 * log's sections show when the collector and the JIT were at work. What is left is the
 * interpreter. */
#ifndef OPTSCOPE_PYPY_SAMPLES_SAMPLES_H
#define OPTSCOPE_PYPY_SAMPLES_SAMPLES_H

#include "base/sampling.h"
#include "core/run.h"
#include "pypy/jit.h"

/* How well the log's ticks can be told from perf's time. */
typedef enum {
    JIT_CLOCK_NONE,
    JIT_CLOCK_ESTIMATED, /* to some milliseconds: enough for compiling, but not for collections */
    JIT_CLOCK_EXACT,
} JitClockKind;

/* An operation for a call from after a trace's last one. Some allocation or conditional call made
 * it, but the log does not say where the slow path of each lies. */
#define JIT_SLOW_PATH (NO_ID - 1)

typedef struct {
    uint32_t trace;
    uint32_t op; /* among the index's; or NO_ID or JIT_SLOW_PATH */
} JitFrame;

typedef struct {
    uint32_t log;
    JitActivity activity;
    /* While compiling. For the interpreter, an attempt that was made from one place both before and
     * after it, so that this place's loop was running. Otherwise NO_ID. */
    uint32_t attempt;
    /* The interpreter made a call that compiled code went on to make, and so the sample has that
     * code's frame. */
    bool is_warm_up;
    bool is_inherited; /* a forked process ran its parent's trace, whose counts lack those runs */
    uint32_t first_frame, frame_count; /* from the innermost */
    Time time;
} JitSample;

/* Of one log. */
typedef struct {
    bool is_sampled;
    bool has_stacks;
    bool was_searched; /* PyPy's unwind tables were missing, so the callers are a guess */
    JitClockKind clock;
    Time whole; /* of its recording */
} JitSampling;

typedef struct {
    ARRAY(JitSample) list;
    ARRAY(JitFrame) frames;
    ARRAY(JitSampling) logs; /* none if no log is sampled */
    KeySet doubted;          /* traces that may have had samples which could be another's as well */
    Time whole;              /* of the recordings that have those logs' samples */
} JitSamples;

/* Call it once the run's profile is resolved. It warns if there are logs and samples that do not
 * fit. */
void jit_samples_join(Run *run, const SourceSearch *search, const Cancel *cancel);
void jit_samples_free(JitSamples *samples);

#endif
