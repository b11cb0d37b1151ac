/* Finds where each instruction starts, and where control goes from it. That is all that loops
 * need, so nothing else is decoded. */
#ifndef OPTSCOPE_PROFILE_CODE_INSTRUCTIONS_H
#define OPTSCOPE_PROFILE_CODE_INSTRUCTIONS_H

#include "base/array.h"
#include "base/text.h"

typedef enum { MACHINE_OTHER, MACHINE_X86_64, MACHINE_AARCH64 } Machine;

typedef enum {
    FLOW_NEXT,
    FLOW_PADDING,
    FLOW_CALL,
    FLOW_BRANCH, /* to the target or to the next */
    FLOW_JUMP,
    FLOW_INDIRECT, /* a jump through a table or a pointer */
    FLOW_END,      /* a return or a trap */
} Flow;

typedef struct {
    uint64_t address;
    uint64_t target; /* of a branch, a jump or a direct call; otherwise 0 */
    Flow flow;
} Instruction;

typedef ARRAY(Instruction) Instructions;

/* Adds the instructions of code that starts at `address`. False if it holds something else. */
bool instructions_decode(Instructions *list, Machine machine, Text code, uint64_t address);
/* The first that starts at or after the address; the count if there is none. */
size_t instructions_from(const Instructions *list, uint64_t address);

#endif
