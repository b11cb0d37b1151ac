/* The decoder of each machine. It is given an instruction that has only its address, fills in the
 * rest, and returns its length, or 0 if the bytes are no instruction. */
#ifndef OPTSCOPE_MACHINE_DECODERS_H
#define OPTSCOPE_MACHINE_DECODERS_H

#include "machine/instructions.h"

size_t decode_x86(Text code, Instruction *instruction);

/* AArch64 computes an address in two steps. These are the upper parts that registers hold, or 0. */
typedef struct {
    uint64_t by_register[32];
} Pages;

size_t decode_aarch64(Text code, Instruction *instruction, Pages *pages);

#endif
