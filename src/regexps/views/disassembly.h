/* Instructions for a person to read: signed numbers, registers as r3, characters and classes as in
 * a pattern, and addresses with 0x. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_DISASSEMBLY_H
#define OPTSCOPE_REGEXPS_VIEWS_DISASSEMBLY_H

#include "regexps/views/views.h"

void disassembly_add(Buffer *out, Study *study, InstructionId id);
/* Adds a sequence's name with arrows between its opcodes; `brief` abbreviates them. */
void disassembly_add_sequence(Buffer *out, Text name, bool brief);

#endif
