/* How --run captures PyPy. */
#ifndef OPTSCOPE_PYPY_RECIPE_H
#define OPTSCOPE_PYPY_RECIPE_H

#include "core/recipe.h"

extern const Recipe pypy_recipe;

#endif
