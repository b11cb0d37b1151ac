/* The parts of a sample that tell who called its code. */
#ifndef OPTSCOPE_PROFILE_READ_SAMPLE_STACK_H
#define OPTSCOPE_PROFILE_READ_SAMPLE_STACK_H

#include "profile/read/events.h"
#include "profile/stack_log.h"

bool event_has_stacks(const PerfEvent *event);
/* `rest` is the sample after its period. False if that is too short for what it says it holds. */
bool sample_stack_read(const PerfEvent *event, Text rest, SampleStack *stack);

#endif
