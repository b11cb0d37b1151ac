/* The operands of an instruction, as V8 names them. Older V8 prints bytes, which have no names. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_OPERANDS_H
#define OPTSCOPE_REGEXPS_ANALYSIS_OPERANDS_H

#include "regexps/analysis/profile.h"
#include "regexps/parts/char_set.h"

enum { LABELS_MOST = 8 };

typedef struct {
    Text name, value;
} Operand;

Text instruction_opcode(const Study *study, InstructionId id);
Text instruction_operands(const Study *study, InstructionId id);
/* False at the end, and for an operand without a name. */
bool operand_take(Text *operands, Operand *operand);
/* Its value's data is NULL if there is none of that name. */
Operand operand_named(Text operands, const char *name);

bool operand_is_label(Operand operand);
bool operand_is_character(Operand operand);
/* A number or a character's code; 0 for anything else. */
int64_t operand_number(Operand operand);
/* The characters that a table holds, or that a class such as NotWord stands for. */
CharSet operand_table(Operand operand);
/* The letter of such a class, as char_set_named takes it; 0 for one that we do not know. */
char operand_class(Operand operand);

/* The instruction that a label names; NO_ID if that neither ran nor was listed. */
InstructionId instruction_at_label(const Study *study, InstructionId from, Operand label);
/* The known instructions that its labels name; returns how many. */
size_t instruction_labels(const Study *study, InstructionId id,
                          InstructionId targets[static LABELS_MOST]);
/* Whether going from one to the other is no jump. */
bool instruction_falls_to(Study *study, InstructionId from, InstructionId to);

#endif
