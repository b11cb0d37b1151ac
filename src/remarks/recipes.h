/* How --run captures compilers. */
#ifndef OPTSCOPE_REMARKS_RECIPES_H
#define OPTSCOPE_REMARKS_RECIPES_H

#include "core/recipe.h"

extern const Recipe *const remark_recipes[];

#endif
