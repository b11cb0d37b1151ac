/* The general registers of a thread, by their numbers in DWARF. */
#ifndef OPTSCOPE_MACHINE_REGISTERS_H
#define OPTSCOPE_MACHINE_REGISTERS_H

#include "machine/instructions.h"

enum {
    X86_RAX,
    X86_RDX,
    X86_RCX,
    X86_RBX,
    X86_RSI,
    X86_RDI,
    X86_RBP,
    X86_RSP,
    X86_R8,
    X86_R12 = 12,
    X86_REGISTERS = 16
};
enum { ARM_X19 = 19, ARM_FRAME = 29, ARM_LINK = 30, ARM_SP = 31 };
enum { GENERAL_REGISTERS = 32 };

typedef struct {
    uint64_t values[GENERAL_REGISTERS];
    uint32_t known; /* a bit for each */
} Registers;

static inline bool registers_get(const Registers *registers, uint64_t number, uint64_t *value) {
    if (number >= GENERAL_REGISTERS || !(registers->known >> number & 1))
        return false;
    *value = registers->values[number];
    return true;
}

static inline void registers_set(Registers *registers, unsigned number, uint64_t value) {
    registers->values[number] = value;
    registers->known |= 1U << number;
}

static inline uint8_t machine_stack_pointer(Machine machine) {
    return machine == MACHINE_AARCH64 ? ARM_SP : X86_RSP;
}

static inline uint8_t machine_frame_pointer(Machine machine) {
    return machine == MACHINE_AARCH64 ? ARM_FRAME : X86_RBP;
}

/* The register of a C function's first, second or third integer argument, counted from 0. */
static inline uint8_t machine_argument(Machine machine, uint8_t position) {
    static const uint8_t x86[] = {X86_RDI, X86_RSI, X86_RDX};
    return machine == MACHINE_AARCH64 ? position : x86[position];
}

#endif
