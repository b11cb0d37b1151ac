/* Where an instruction comes from: its line, its inlined call and its loop. Strings are
 * the run's. */
#ifndef OPTSCOPE_MACHINE_ORIGIN_H
#define OPTSCOPE_MACHINE_ORIGIN_H

#include "base/intern.h"
#include "machine/instructions.h"

typedef struct {
    StringId file; /* NO_ID if there is none */
    uint32_t line, column;
} CodePlace;

#define NO_CODE_PLACE ((CodePlace){NO_ID, 0, 0})

/* One inlined copy of a function. */
typedef struct {
    uint32_t caller; /* another inlined call, or NO_ID for the routine itself */
    StringId callee; /* mangled, if the debug information has that form */
    CodePlace place; /* of the call */
} InlinedCall;

/* What an instruction does for its innermost loop, from least to most telling. */
typedef enum {
    LOOP_PART_BODY,
    LOOP_PART_END_BLOCK, /* lies in the block that starts an iteration, or in one that ends it */
    LOOP_PART_BRANCH,    /* leaves the loop or repeats it */
} LoopPart;

typedef struct {
    CodePlace place;
    uint32_t call; /* the innermost inlined call, or NO_ID */
    uint32_t loop; /* the innermost loop of the machine code, or NO_ID */
    LoopPart part;
    bool starts_loop; /* each iteration starts here */
} Origin;

/* What an instruction calls, jumps to outside its routine, or uses as a variable. */
typedef struct {
    uint32_t instruction;
    Flow flow;
    StringId name;
    uint64_t address; /* where that starts; 0 if it is in another binary */
    bool is_code, never_returns;
} Reference;

typedef ARRAY(Reference) References;

/* The source files that debug information names. */
typedef struct {
    KeySet paths;
    IdArray names; /* by those: from the folder in which it was compiled, if it lies there */
} CodeFiles;

#endif
