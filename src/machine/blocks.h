/* The control-flow graph of one routine's machine code. */
#ifndef OPTSCOPE_MACHINE_BLOCKS_H
#define OPTSCOPE_MACHINE_BLOCKS_H

#include "machine/jump_tables.h"

/* A basic block, or a dispatch block. That has no instructions, and stands between the indirect
 * jumps that share a table and their targets. So an interpreter whose handlers each end in a
 * computed goto is one loop. */
typedef struct {
    uint32_t first, end; /* instructions */
    IdArray successors, predecessors;
} Block;

/* The routine's entry is the first. */
typedef ARRAY(Block) Blocks;

/* End with blocks_free. */
Blocks blocks_find(const Instructions *code, ProgramData data);
void blocks_free(Blocks *blocks);

#endif
