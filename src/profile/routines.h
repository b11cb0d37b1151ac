/* Turns the sampled addresses of one binary into routines, functions and lines. */
#ifndef OPTSCOPE_PROFILE_ROUTINES_H
#define OPTSCOPE_PROFILE_ROUTINES_H

#include "base/cancel.h"
#include "profile/index.h"

typedef struct {
    Run *run;
    uint32_t binary;
    const uint32_t *addresses; /* numbers in the index */
    size_t address_count;
    const Cancel *cancel;
} BinarySamples;

/* What kept routines_add from describing all the code. The caller frees `debug_failure`. */
typedef struct {
    Buffer debug_failure; /* why debug information could not be read, or empty */
    Time without_lines;   /* in functions that the debug information does not cover */
} RoutineGaps;

/* Adds to the run's profile. False, with nothing added, if the profile has no build id and its
 * samples do not lie on this file's instructions. */
bool routines_add(const BinarySamples *samples, const BinaryFiles *files, bool with_lines,
                  RoutineGaps *gaps);

#endif
