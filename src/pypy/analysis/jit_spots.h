/* A PyPy run's time, divided into the things that the Overview can name. Every sample is in exactly
 * one spot, whichever process or repeat it is of, but for those of PyPy's start and of writing the
 * log, which no change to the program affects. The study owns the result. Ask only if the run has
 * JIT time. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_SPOTS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_SPOTS_H

#include "pypy/analysis/jit_calls.h"
#include "pypy/analysis/jit_symptoms.h"

typedef enum {
    JIT_SPOT_CODE,     /* a function's compiled code, with its small calls */
    JIT_SPOT_CALL,     /* one kind of call on a line; allocations and big integers by function */
    JIT_SPOT_SYMPTOM,  /* what a chain of bridges, aborts or recompiling cost */
    JIT_SPOT_ACTIVITY, /* what no line is known for */
} JitSpotKind;

typedef struct {
    JitCall call;
    PlaceId place;
    Time time;
} JitSpotPart;

typedef struct {
    JitSpotKind kind;
    Time time;
    Time collecting; /* of that */
    JitActivity activity;
    const Symptom *symptom;
    JitCall call;
    JitSpotPart part;          /* of code: the largest of its small calls */
    double nanoseconds_a_call; /* 0 if it is not known */
    bool is_costly;            /* so that mending it would be felt */

    /* Where most of its time is. `place` is JIT_NOWHERE for an activity. */
    uint32_t log, trace;
    PlaceId place;
    PlaceId own, entered; /* as in a JitOrigin, if `place` is in a library */
} JitSpot;

typedef struct JitSpots {
    const JitSpot *items; /* the hottest first */
    size_t count;
    Time activities[ACTIVITY_COUNT];
} JitSpots;

const JitSpots *jit_spots(Study *study);

/* Of the recordings that sampled the run's logs. */
double jit_time_percent(const Run *run, Time time);
/* Whether the samples can show what it costs, so that it is in a spot if it costs anything. */
bool jit_symptom_is_timed(const Run *run, const Symptom *symptom);

#endif
