/* The functions of one binary, decoded as far as they are asked for. Call binary_code_open, add the
 * addresses that matter, sort the drafts, describe them, and end with binary_code_close. */
#ifndef OPTSCOPE_MACHINE_BINARY_CODE_H
#define OPTSCOPE_MACHINE_BINARY_CODE_H

#include "machine/callees.h"
#include "machine/debug_info.h"
#include "machine/locate.h"

typedef struct {
    ElfFile *code;        /* NULL if only a debug file was found */
    ElfFile *symbol_file; /* that, or the debug file */
    ElfSymbols symbols;   /* by address */
    Callees callees;
    RoutineDrafts drafts;
    KeySet tried;         /* the symbols that addresses came after */
    ElfSymbols variables; /* by address */
} BinaryCode;

void binary_code_open(BinaryCode *code, const BinaryFiles *files);
void binary_code_close(BinaryCode *code);

/* Adds the draft of the last symbol at or before the address, unless it is there. */
void binary_code_add(BinaryCode *code, uint64_t address);
/* Puts the drafts in the order of their addresses, which the functions below need. */
void binary_code_sort(BinaryCode *code);
/* The draft that holds the address, or NO_ID. */
uint32_t binary_code_find(const BinaryCode *code, uint64_t address);

/* The rest is for a draft that is decoded. The caller frees the results. */
References binary_code_references(BinaryCode *code, const RoutineDraft *draft, Interner *strings);
/* Returns each loop's parent, as flow_find_loops does. */
IdArray binary_code_find_loops(BinaryCode *code, RoutineDraft *draft, Origin *origins);
/* Whether the instruction before the address enters the kernel. The code need have no symbol. */
bool binary_code_follows_system_call(const BinaryCode *code, uint64_t address);

#endif
