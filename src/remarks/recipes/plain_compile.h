/* Asking clang for its jobs takes about 40 ms, which is more than it spends on the records of most
 * C files. But nearly all commands of a build compile one source with everyday flags, and their one
 * job is known without asking. */
#ifndef OPTSCOPE_REMARKS_RECIPES_PLAIN_COMPILE_H
#define OPTSCOPE_REMARKS_RECIPES_PLAIN_COMPILE_H

#include "core/recipe.h"

/* For such a command, sets the plan's `memo` to what we need of the driver's answer to
 * -### -g -grecord-command-line. False if any word is unfamiliar. */
bool plain_compile_list_job(CapturePlan *plan);

#endif
