/* How the work of a regexp grows with its subject, told from one run.
 *
 * A pass is a stretch of the subject that the engine moved forwards over without going back, step
 * by step or in one fused scan. Where the work is linear, each character lies in a few passes.
 * Otherwise that number rises along some stretch, and the shape of the rise gives the class. */
#ifndef OPTSCOPE_REGEXPS_GROWTH_H
#define OPTSCOPE_REGEXPS_GROWTH_H

#include "base/intern.h"

/* From the mildest to the worst. */
typedef enum {
    GROWTH_UNKNOWN,
    GROWTH_LINEAR,
    GROWTH_UNSURE, /* it rises, but over too few characters to tell */
    GROWTH_QUADRATIC,
    GROWTH_CUBIC, /* or a higher power */
    GROWTH_EXPONENTIAL,
} GrowthClass;

enum {
    GROWTH_PASSES_LEAST = 32, /* fewer passes over one stretch are no evidence of a square */
    /* A cost that returns in this many places belongs to a word or a line, not to the subject... */
    GROWTH_ROUTINE_PLACES = 4,
    GROWTH_ROUTINE_PASSES = 256, /* ...unless it is this high */
};

typedef struct {
    GrowthClass class;
    uint32_t power;     /* of the length, for a polynomial */
    double factor;      /* for each further character, if exponential */
    int32_t first, end; /* the stretch that was read again and again; if linear, all */
    uint64_t reads;     /* of its characters, in all */
    bool is_steep;      /* the passes double again and again */
} Growth;

typedef struct {
    int32_t first, end;
} Pass;

static inline int64_t pass_length(Pass pass) {
    return (int64_t)pass.end - pass.first;
}

/* The passes of one run, in bounded memory. Zeroed, it is empty; passes_free releases it. */
typedef struct {
    ARRAY(Pass) recent;
    KeySet positions;
    ARRAY(int64_t) changes; /* by position: the passes that begin there, less those that end */
    uint64_t reads;
    uint64_t limits_reached; /* times that a counted repetition stopped at its maximum */
    Growth earlier;          /* the worst among passes that are no longer held */
} Passes;

void passes_add(Passes *passes, Pass pass);
/* Judges the run, which visited `visited`, and empties the passes for the next. */
Growth passes_judge(Passes *passes, Pass visited, bool finished);
void passes_free(Passes *passes);

static inline bool growth_is_superlinear(const Growth *growth) {
    return growth->class >= GROWTH_QUADRATIC;
}

bool growth_is_worse(const Growth *growth, const Growth *than);
/* The class of a power of 2 or more. */
GrowthClass growth_class_of(uint32_t power);
/* NULL if it is not known. */
const char *growth_name(GrowthClass class);

#endif
