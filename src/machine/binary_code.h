/* The functions of one binary, decoded as far as they are asked for. Call binary_code_open, add the
 * addresses that matter, describe them, and end with binary_code_close. */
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
    size_t next_symbol;
} BinaryCode;

void binary_code_open(BinaryCode *code, const BinaryFiles *files);
void binary_code_close(BinaryCode *code);

/* Returns the draft that holds the address, or NO_ID if no symbol covers it. Addresses must come in
 * rising order. */
uint32_t binary_code_add(BinaryCode *code, uint64_t address);
/* For a draft that is decoded and has its origins: sets their loops. Returns each loop's parent, as
 * flow_find_loops does. */
IdArray binary_code_find_loops(BinaryCode *code, RoutineDraft *draft);

#endif
