/* Steps from a frame to its caller's, by the unwind tables that libdw reads. Where a binary has no
 * table for an address, nothing is guessed. */
#ifndef OPTSCOPE_MACHINE_UNWIND_H
#define OPTSCOPE_MACHINE_UNWIND_H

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
