/* optscope in place of one compiler of a build. It runs the compiler by the recipe that --run would
 * use, and adds what that captured to the build's journal. To the build it is that compiler: the
 * streams, the files and the exit status are the compiler's, also if capturing fails. */
#ifndef OPTSCOPE_CAPTURE_BUILD_STEP_H
#define OPTSCOPE_CAPTURE_BUILD_STEP_H

#include "core/recipe.h"

/* Makes the plan's command start such steps. They write to the journal in that folder. */
bool build_step_intercept(CapturePlan *plan, const char *journal, Error *error);

/* These take the arguments of main. */
bool build_step_is_asked(int count, char **arguments);
/* Returns the exit status. */
int build_step_run(char **arguments);

#endif
