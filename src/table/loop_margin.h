/* The margin of a listing, of bytecode or of machine code: a bracket for each loop, and an arrow
 * for the jump under the cursor. Its loops are also the stops of ] and [. */
#ifndef OPTSCOPE_TABLE_LOOP_MARGIN_H
#define OPTSCOPE_TABLE_LOOP_MARGIN_H

#include "table/table.h"

enum { MARGIN_ARROW_WIDTH = 2 };

typedef struct {
    uint32_t parent; /* NO_ID for an outermost loop */
    /* Without its inner loops. The cursor starts at the hottest, and never at a negative one. */
    double heat;
    /* These are filled in. */
    Row first, last;
    uint32_t depth; /* from 1; 0 if it has no rows */
} MarginLoop;

typedef struct {
    MarginLoop *loops;
    size_t loop_count;
    const uint32_t *row_loops; /* by row: the innermost, or NO_ID */
    uint8_t *spanned;          /* by row, a bit for each lane that a bracket passes in; filled in */
} LoopMargin;

/* Sets the table's stops and the width of its margin. */
void loop_margin_lay_out(LoopMargin *margin, Table *table);
/* `target` is where the cursor's row jumps to, or NO_ROW. */
void loop_margin_add(Buffer *out, const LoopMargin *margin, const Table *table, Row row, Row cursor,
                     Row target);

#endif
