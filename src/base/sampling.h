/* Measures that are taken by sampling, and so vary by chance. */
#ifndef OPTSCOPE_BASE_SAMPLING_H
#define OPTSCOPE_BASE_SAMPLING_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t samples;
    double weight; /* the sum of their periods: cycles, or nanoseconds of a clock */
} Time;

static inline void time_add(Time *sum, Time more) {
    sum->samples += more.samples;
    sum->weight += more.weight;
}

/* A count of samples varies as Poisson's: by its square root. */
static inline double time_variance(Time time) {
    return time.samples ? time.weight * time.weight / (double)time.samples : 0;
}

/* Whether two times differ by more than sampling alone would make them, 997 times in 1,000. */
static inline bool time_differs(Time a, Time b) {
    enum { DEVIATIONS = 3 };
    return fabs(a.weight - b.weight) > DEVIATIONS * sqrt(time_variance(a) + time_variance(b));
}

#endif
