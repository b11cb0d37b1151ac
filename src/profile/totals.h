/* Adds routines to a run's profile, and rolls their time up into functions, lines and calls. */
#ifndef OPTSCOPE_PROFILE_TOTALS_H
#define OPTSCOPE_PROFILE_TOTALS_H

#include "profile/index.h"

/* Sets the routine's `function`, and returns the routine's number. */
uint32_t totals_add_routine(Run *run, uint32_t binary, Routine routine);
/* For code that has no symbols. Returns its function. */
uint32_t totals_add_unnamed(Run *run, uint32_t binary, Time time);
/* Fills in its stretch and its lines, which are added to the timing, and returns its number. */
uint32_t totals_add_site(Run *run, Site site);
/* Returns the site that stands where a chain breaks off. */
uint32_t totals_add_unknown_caller(Run *run);

#endif
