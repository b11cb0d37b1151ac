/* How each compiler is asked for its records. remarks/recipes.c ties these to the
 * programs' names. */
#ifndef OPTSCOPE_REMARKS_RECIPES_RECIPES_H
#define OPTSCOPE_REMARKS_RECIPES_RECIPES_H

#include "core/recipe.h"

bool prepare_clang(CapturePlan *plan, Error *error);
bool prepare_gcc(CapturePlan *plan, Error *error);
bool prepare_rustc(CapturePlan *plan, Error *error);
bool prepare_cargo(CapturePlan *plan, Error *error);
bool prepare_go(CapturePlan *plan, Error *error);

#endif
