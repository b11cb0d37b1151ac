/* Finds where a routine's indirect jumps lead, by reading the tables of its switches and computed
 * gotos. */
#ifndef OPTSCOPE_MACHINE_JUMP_TABLES_H
#define OPTSCOPE_MACHINE_JUMP_TABLES_H

#include "machine/instructions.h"

/* The program's data as it is once loaded. `read` gives a number of 1 to 8 bytes, or false. */
typedef struct {
    bool (*read)(void *context, uint64_t address, size_t size, uint64_t *value);
    void *context;
} ProgramData;

typedef struct {
    IdArray targets;  /* instructions; those in other routines are left out */
    bool is_complete; /* a range check gave its length; otherwise it may have more targets */
} JumpTable;

typedef struct {
    ARRAY(JumpTable) tables;
    uint32_t *table_of; /* by instruction: the table that it jumps through, or NO_ID */
} JumpTables;

/* End with jump_tables_free. */
JumpTables jump_tables_find(const Instructions *code, ProgramData data);
void jump_tables_free(JumpTables *found);

#endif
