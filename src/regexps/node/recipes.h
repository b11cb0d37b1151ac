/* How --run captures Node.js. */
#ifndef OPTSCOPE_REGEXPS_NODE_RECIPES_H
#define OPTSCOPE_REGEXPS_NODE_RECIPES_H

#include "core/recipe.h"

extern const Recipe node_recipe, node_runner_recipe;

#endif
