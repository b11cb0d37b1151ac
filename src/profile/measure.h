/* The time of a function, a line, a call or a loop, as a compiler names them. No answer needs the
 * sources. */
#ifndef OPTSCOPE_PROFILE_MEASURE_H
#define OPTSCOPE_PROFILE_MEASURE_H

#include "core/study.h"
#include "profile/index.h"

/* Unknown without a profile. */
MaybeTime profile_measure(Study *study, CodeSpot spot, Extent extent);
/* Each must be another loop, with its own spot or landmarks. `line_loops` gets, for each line, the
 * innermost of these loops that has the most of its time, or NO_ID. */
void profile_measure_loops(Study *study, TimedLoop *loops, size_t count, uint32_t *line_loops);
/* The function that the symbol names or is a clone of; NO_ID if it has no samples. */
uint32_t profile_find_function(Study *study, StringId symbol);

#endif
