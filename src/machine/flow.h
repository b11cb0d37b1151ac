/* The loops of one routine's machine code, found from its branches. */
#ifndef OPTSCOPE_MACHINE_FLOW_H
#define OPTSCOPE_MACHINE_FLOW_H

#include "machine/jump_tables.h"
#include "machine/origin.h"

/* Sets what they say of loops in the origins, of which there is one for each instruction. Returns
 * each loop's parent, or NO_ID; an inner loop comes first. The caller frees the array. */
IdArray flow_find_loops(const Instructions *instructions, ProgramData data, Origin *origins);

#endif
