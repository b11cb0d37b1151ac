/* Leads from a loop that lies in a library to the person's own code that it runs for. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_USER_PLACE_H
#define OPTSCOPE_REMARKS_ANALYSIS_USER_PLACE_H

#include "remarks/analysis/verdicts.h"

/* The loop's own place if that is the person's, or else the nearest that is: a reason, the call
 * that brought the loop in, or the function. NO_LOCATION if there is none. */
Location loop_user_place(Study *study, const LoopVerdict *loop);

#endif
