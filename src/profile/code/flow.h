/* The loops of one routine's machine code, found from its branches. */
#ifndef OPTSCOPE_PROFILE_CODE_FLOW_H
#define OPTSCOPE_PROFILE_CODE_FLOW_H

#include "profile/code/jump_tables.h"
#include "profile/index.h"

/* Sets `loop` and `part` in the stretches, of which there is one for each instruction. Returns
 * each loop's parent, or NO_ID; an inner loop comes first. The caller frees the array. */
IdArray flow_find_loops(const Instructions *instructions, ProgramData data, Stretch *stretches);

#endif
