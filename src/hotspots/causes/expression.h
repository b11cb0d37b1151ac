/* The piece of a source line that a compiler means by a column, to be quoted in a finding. Each
 * result is a view of the line, and is empty if there is none. Columns count from 1; 0 is
 * unknown. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_EXPRESSION_H
#define OPTSCOPE_HOTSPOTS_CAUSES_EXPRESSION_H

#include "base/text.h"

/* `sum += a[i]` in "for (i = 0; i < n; i++) sum += a[i];", or one clause of that header. */
Text statement_at(Text line, uint32_t column);
/* An access to memory, such as `grid[b * side + a]` or `n->next`, if it is clear which one is
 * meant. */
Text access_at(Text line, uint32_t column, bool is_store);
/* The only access of the statement in which the loop's counter picks a row, as k does in `b[k][j]`
 * and in `b[k * n + j]`. */
Text strided_access_at(Text line, uint32_t column, Text loop_line);
/* The only access of the statement that has a subscript, without those inside that. */
Text indexed_access_at(Text line, uint32_t column);
/* The innermost call around the column, with its arguments: `b(k, j)` or `image.get(x, y)`. */
Text whole_call_at(Text line, uint32_t column);
/* The name of the function that is called there. */
Text call_at(Text line, uint32_t column);

#endif
