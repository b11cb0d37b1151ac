/* Steps from a frame to its caller's, by the unwind tables that libdw reads. Where a binary has no
 * table for an address, nothing is guessed. */
#ifndef OPTSCOPE_MACHINE_UNWIND_H
#define OPTSCOPE_MACHINE_UNWIND_H

#include "base/intern.h"
#include "machine/locate.h"
#include "machine/registers.h"

/* Zero it and set `files`, which it takes over. End with unwind_table_close. */
typedef struct {
    BinaryFiles files;
    struct Dwarf_CFI_s *exceptions, *debugging; /* .eh_frame and .debug_frame */
    struct Dwarf *dwarf;
    bool has_tried_exceptions, has_tried_debugging;
} UnwindTable;

/* How to get the caller's registers, at one address. */
typedef struct FrameRules FrameRules;

/* For the code at that offset in the binary; NULL if there are none. They last as long as the
 * arena. */
const FrameRules *unwind_table_find(UnwindTable *table, uint64_t offset, Arena *arena);
void unwind_table_close(UnwindTable *table);

/* The tables of several binaries, of which only so many are open at a time. Zero it, and end with
 * unwind_tables_close. */
typedef struct {
    KeySet binaries;
    ARRAY(UnwindTable) open; /* by those */
} UnwindTables;

/* The table for the caller's id of a binary, which lasts until the next call. If it is new, the
 * caller sets its `files`. */
UnwindTable *unwind_tables_get(UnwindTables *tables, uint32_t binary, bool *is_new);
void unwind_tables_close(UnwindTables *tables);

typedef struct {
    Registers registers;
    uint64_t address;     /* of the next instruction */
    uint64_t stack_start; /* the address that `stack` was copied from */
    Text stack;
} UnwindState;

typedef enum {
    UNWOUND_TO_CALLER,
    UNWOUND_TO_INTERRUPTED, /* out of a signal handler, so the address follows no call */
    UNWOUND_TO_END,         /* the thread started here */
    UNWIND_FAILED,          /* the copy of the stack is too short, or something is damaged */
} Unwound;

Unwound unwind_step(const FrameRules *rules, UnwindState *state);

#endif
