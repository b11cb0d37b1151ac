/* How --run profiles a program. */
#ifndef OPTSCOPE_PROFILE_RECIPE_H
#define OPTSCOPE_PROFILE_RECIPE_H

#include "core/recipe.h"

extern const Recipe perf_recipe;

#endif
