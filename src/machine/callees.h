/* Tells what a call or a jump leads to, and whether that returns. The code after a call of abort
 * belongs to some other part of the function, and taking it for the next step can tie two loops
 * into one. Zero a Callees and set its first three members; end with callees_free. */
#ifndef OPTSCOPE_MACHINE_CALLEES_H
#define OPTSCOPE_MACHINE_CALLEES_H

#include "base/intern.h"
#include "machine/elf_file.h"

typedef struct {
    Text name;        /* empty if it is not known */
    uint64_t address; /* of its start; 0 for a function of another binary */
    bool never_returns;
} Callee;

typedef struct {
    ElfFile *file;
    const ElfSymbols *symbols, *variables; /* in the order of their addresses */
    KeySet judged;                         /* the addresses that were called */
    ARRAY(Callee) list;                    /* by those */
} Callees;

/* A call through a variable has no known callee, since the program may change that. */
Callee callees_find(Callees *callees, const Instruction *call);
void callees_free(Callees *callees);

#endif
