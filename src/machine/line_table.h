/* The rows of one compilation unit's DWARF line table, without those of discarded code.
 *
 * With --gc-sections a linker drops functions, but keeps their rows and moves them to address 0. A
 * long function's rows then reach into the addresses of real code. libdw sorts all rows into one
 * list, in which the two cannot be told apart, so the table is decoded here. */
#ifndef OPTSCOPE_MACHINE_LINE_TABLE_H
#define OPTSCOPE_MACHINE_LINE_TABLE_H

#include "machine/elf_file.h"

typedef struct {
    uint64_t address;
    uint32_t file; /* its number in the unit's list of files */
    uint32_t line, column;
    bool is_end; /* it only marks where the code of the row before it ends */
} LineRow;

/* In the order of their addresses. */
typedef ARRAY(LineRow) LineRows;

/* `table` is .debug_line from the unit's offset on. False, with no rows, if it is damaged. */
bool line_table_read(LineRows *rows, Text table, const AddressRanges *code);

#endif
