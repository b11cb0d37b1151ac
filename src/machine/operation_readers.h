/* Each machine's way from what Capstone decoded to an Operation. Only operations.c and the two
 * readers include this. */
#ifndef OPTSCOPE_MACHINE_OPERATION_READERS_H
#define OPTSCOPE_MACHINE_OPERATION_READERS_H

#include "machine/operations.h"

#include <capstone/capstone.h>

/* Mnemonics that are of one kind. They are separated by spaces, and may end in * for any ending. */
typedef struct {
    OperationKind kind;
    const char *mnemonics;
} KindOfMnemonics;

bool mnemonic_is_among(Text mnemonic, const char *mnemonics);
/* The first kind that has it, or OPERATION_OTHER. */
OperationKind mnemonic_kind(Text mnemonic, const KindOfMnemonics *kinds, size_t count);
/* These ignore REG_NONE. */
void operation_add_input(Operation *operation, uint8_t reg);
void operation_add_result(Operation *operation, uint8_t reg);

void operation_read_x86(csh handle, const cs_insn *decoded, Operation *operation);
void operation_read_aarch64(csh handle, const cs_insn *decoded, Operation *operation);

#endif
