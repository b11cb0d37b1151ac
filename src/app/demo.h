/* Finds the bundled examples, in the build tree or where they were installed. */
#ifndef OPTSCOPE_APP_DEMO_H
#define OPTSCOPE_APP_DEMO_H

#include "app/options.h"

/* `which` is empty or "compare"; `program` is argv[0]. */
bool demo_add_paths(Options *options, const char *which, const char *program, Error *error);

#endif
