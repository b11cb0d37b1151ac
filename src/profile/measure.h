/* The answers to core/timing.h's questions, from the routines of a resolved profile. */
#ifndef OPTSCOPE_PROFILE_MEASURE_H
#define OPTSCOPE_PROFILE_MEASURE_H

#include "core/timing.h"

MaybeTime profile_measure(Study *study, CodeSpot spot, Extent extent);
void profile_measure_loops(Study *study, TimedLoop *loops, size_t count, uint32_t *line_loops);
uint32_t profile_find_function(Study *study, StringId symbol);

#endif
