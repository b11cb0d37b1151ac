/* Adds routines to a run's profile, and rolls their time up into functions, lines and calls. */
#ifndef OPTSCOPE_PROFILE_TOTALS_H
#define OPTSCOPE_PROFILE_TOTALS_H

#include "profile/index.h"

/* Sets the routine's `function`. */
void totals_add_routine(Run *run, uint32_t binary, Routine routine);
/* For code that has no symbols. */
void totals_add_unnamed(Run *run, uint32_t binary, Time time);

#endif
