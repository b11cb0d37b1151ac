/* Finds where each instruction starts and where control goes from it. Of what else it does, only
 * the steps that compute the target of an indirect jump are decoded. This is done for all code that
 * a profile touches, so it has to be quick, and to keep in step past instructions that the
 * disassembler does not know. operations.h tells the rest, on demand. */
#ifndef OPTSCOPE_MACHINE_INSTRUCTIONS_H
#define OPTSCOPE_MACHINE_INSTRUCTIONS_H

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
    FLOW_RETURN,
    FLOW_STOP, /* a trap, or a call that is known never to return */
} Flow;

/* General registers have the machine's numbers. An indirect jump is decoded as a copy or a load
 * into REGISTER_TARGET. */
enum { REGISTER_TARGET = 32, REGISTER_NONE, REGISTER_COUNT };

typedef enum {
    EFFECT_NONE,         /* or not decoded */
    EFFECT_OVERWRITE,    /* result = something that is not followed */
    EFFECT_SET,          /* result = value */
    EFFECT_SET_PAGE,     /* the same, for the upper part of an address */
    EFFECT_ADD_CONSTANT, /* result = base + value; a copy adds 0 */
    EFFECT_ADD,          /* result = base + (index << shift) */
    EFFECT_LOAD,         /* result = the `size` bytes at base + value + (index << shift) */
    EFFECT_COMPARE,      /* base with value */
    /* Branches on an unsigned comparison, such as a switch's range check. */
    EFFECT_BRANCH_IF_ABOVE,
    EFFECT_BRANCH_UNLESS_ABOVE,
} EffectKind;

typedef struct {
    EffectKind kind;
    uint8_t result, base, index; /* registers */
    uint8_t size, shift;
    bool is_signed; /* what is loaded or added is sign-extended */
    uint64_t value;
} Effect;

typedef struct {
    uint64_t address;
    uint64_t target; /* of a branch, a jump or a direct call; otherwise 0 */
    uint64_t slot;   /* the fixed address of the pointer that it calls or jumps through, or 0 */
    uint64_t data;   /* the fixed address that it reads, writes or computes, or 0 */
    Flow flow;
    Effect effect;
} Instruction;

typedef ARRAY(Instruction) Instructions;

/* Adds the instructions of code that starts at `address`. False if it stops at something else. */
bool instructions_decode(Instructions *list, Machine machine, Text code, uint64_t address);
/* The first that starts at or after the address; the count if there is none. */
size_t instructions_from(const Instructions *list, uint64_t address);
/* The one that starts at the address, or NO_ID. */
uint32_t instructions_at(const Instructions *list, uint64_t address);
/* The one that `from` branches or jumps to; NO_ID if there is none in the list. */
uint32_t instructions_target(const Instructions *list, const Instruction *from);

/* The instruction that points the frame pointer at the routine's own frame, or NO_ID. */
uint32_t instructions_find_frame_setup(const Instructions *list, Machine machine);

/* Whether the next instruction can run after it. */
static inline bool flow_falls_through(Flow flow) {
    return flow != FLOW_JUMP && flow != FLOW_INDIRECT && flow != FLOW_RETURN && flow != FLOW_STOP;
}

#endif
