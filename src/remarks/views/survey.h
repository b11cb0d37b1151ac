/* The Overview of remarks beside a profile: the loops and functions that take the time, in order.
 * No time is in two of its findings, and all of it is in one. */
#ifndef OPTSCOPE_REMARKS_VIEWS_SURVEY_H
#define OPTSCOPE_REMARKS_VIEWS_SURVEY_H

#include "remarks/analysis/verdicts.h"

/* False if there is no profile, or if none of its time is in code that has remarks. */
bool survey_find(Findings *findings, Study *study);

#endif
