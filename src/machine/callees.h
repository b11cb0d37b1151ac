/* Tells which calls never return. The code after a call of abort belongs to some other part of the
 * function, and taking it for the next step can tie two loops into one.
 * Zero a Callees and set `file` and `symbols`; end with callees_free. */
#ifndef OPTSCOPE_MACHINE_CALLEES_H
#define OPTSCOPE_MACHINE_CALLEES_H

#include "base/intern.h"
#include "machine/elf_file.h"

typedef struct {
    ElfFile *file;
    const ElfSymbols *symbols; /* in the order of their addresses */
    KeySet judged;             /* the addresses that were called */
    ARRAY(bool) never_return;  /* by those */
} Callees;

/* False if it may return, or if its callee is not known. */
bool callees_never_return(Callees *callees, const Instruction *call);
void callees_free(Callees *callees);

#endif
