/* Reads the lines and inlined calls of some routines with libdw. Only the compilation units that
 * hold one of them are read. libdw's session layer is not used, so nothing is ever downloaded. */
#ifndef OPTSCOPE_MACHINE_DEBUG_INFO_H
#define OPTSCOPE_MACHINE_DEBUG_INFO_H

#include "base/cancel.h"
#include "machine/elf_file.h"
#include "machine/origin.h"

/* A row of the line table that a later one at the same address hides. */
typedef struct {
    CodePlace place;
    size_t instruction;
} HiddenRow;

/* A routine while it is being described. */
typedef struct {
    uint64_t start, end;
    size_t first_symbol, symbol_count;
    bool is_decoded;
    Text bytes;                /* they last as long as the file is open */
    Instructions instructions; /* if it is not decoded, one for each row of the line table */
    Origin *origins;           /* one for each instruction; NULL until its lines are found */
    uint32_t unit;             /* the number of the compilation unit that gave them */
    StringId producer;         /* its compiler, with the flags if that records them; or NO_ID */
    bool lacks_calls;          /* that unit's inlined calls could not be read */
    ARRAY(InlinedCall) calls;
    ARRAY(HiddenRow) hidden_rows;
} RoutineDraft;

/* In the order of their addresses; none overlap. */
typedef ARRAY(RoutineDraft) RoutineDrafts;

/* The first draft that ends after the address; the count if there is none. */
size_t drafts_from(const RoutineDrafts *drafts, uint64_t address);

/* If some of what the drafts need cannot be read, sets `failure` to a clause that says why and
 * what to do. */
void debug_info_describe(const ElfFile *file, RoutineDrafts *drafts, Interner *strings,
                         CodeFiles *files, const Cancel *cancel, Buffer *failure);

#endif
