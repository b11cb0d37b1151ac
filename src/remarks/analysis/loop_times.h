/* The loops in the join of remarks with a profile: which the remarks name, and their time. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_LOOP_TIMES_H
#define OPTSCOPE_REMARKS_ANALYSIS_LOOP_TIMES_H

#include "remarks/analysis/times.h"

/* Fills in `judged`, `loop_remarks`, `spilling` and `spills`. There must be a profile. */
void loop_times_measure(Study *study, RemarkTimes *times);

#endif
