/* How --run profiles a program. */
#ifndef OPTSCOPE_PROFILE_RECIPE_H
#define OPTSCOPE_PROFILE_RECIPE_H

#include "core/recipe.h"

extern const Recipe perf_recipe;

/* Puts perf record before the command, with more flags; their list ends with NULL. Where perf
 * cannot take samples, it returns false with the remedy, and leaves the plan as it was. */
bool perf_wrap_command(CapturePlan *plan, const char *const *flags, Error *error);

#endif
