/* Which row of one run's machine code is which of another's: function by function, aligned by the
 * rows' shapes. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_ASSEMBLY_PAIRS_H
#define OPTSCOPE_HOTSPOTS_VIEWS_ASSEMBLY_PAIRS_H

#include "hotspots/views/assembly_rows.h"

typedef struct {
    Table *table;
    Study *study;
    const CodeRows *code;
} CodeSide;

/* Sets the partners of A's rows, as a table's `match` does. To stand side by side, the two hottest
 * loops are set opposite each other, and so are instructions that took each other's place. */
void code_rows_pair(const CodeSide sides[static SIDE_COUNT], bool is_side_by_side, Row *partners,
                    const Cancel *cancel);

#endif
