/* Which row of one run's machine code is which of another's: function by function, aligned by the
 * rows' shapes. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_ASSEMBLY_PAIRS_H
#define OPTSCOPE_HOTSPOTS_VIEWS_ASSEMBLY_PAIRS_H

#include "hotspots/views/assembly_rows.h"

typedef struct {
    Table *table;
    Study *study;
    const CodeRow *rows;
} CodeSide;

/* Sets the partners of A's rows, as a table's `match` does. */
void code_rows_pair(const CodeSide sides[static SIDE_COUNT], Row *partners, const Cancel *cancel);

#endif
