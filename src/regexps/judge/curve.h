/* How a matcher's steps grow with the rounds of one subject. This is measured, and is all the
 * evidence that an alarm has. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_CURVE_H
#define OPTSCOPE_REGEXPS_JUDGE_CURVE_H

#include "regexps/growth.h"
#include "regexps/judge/budget.h"
#include "regexps/judge/matcher.h"

typedef struct {
    GrowthClass class; /* GROWTH_UNKNOWN if even the shortest subject took too long */
    uint32_t power;    /* of a polynomial */
    double factor;     /* of an exponential, for each round */
    /* The longest subject that was matched to its end. */
    uint32_t rounds;
    uint64_t steps;
    double steep_steps; /* the part of those that grows fastest */
    bool was_stopped;   /* a longer one took too long */
} Curve;

typedef struct {
    uint32_t rounds;
    uint64_t steps; /* of one run */
} CurveLimits;

Curve curve_measure(Matcher *matcher, Pump pump, CurveLimits limits, Budget *budget);

static inline bool curve_is_superlinear(const Curve *curve) {
    return curve->class >= GROWTH_QUADRATIC;
}

/* A high power looks exponential on short subjects. This is for when it is known to be a power. */
Curve curve_as_polynomial(Curve curve);
/* Compares only the class, and the power of a polynomial. */
bool curve_is_steeper(const Curve *curve, const Curve *than);
/* The length at which V8 needs about a second, to two digits. The curve must be superlinear. */
uint64_t curve_second_length(const Curve *curve, Pump pump);

#endif
