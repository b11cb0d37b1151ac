/* The piece of a source line that a compiler means by a column, to be quoted in a finding. Each
 * result is a view of the line, and is empty if there is none. Columns count from 1; 0 is unknown.
 */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_EXPRESSION_H
#define OPTSCOPE_HOTSPOTS_CAUSES_EXPRESSION_H

#include "base/text.h"

/* `sum += a[i]` in "for (i = 0; i < n; i++) sum += a[i];", or one clause of that header. */
Text statement_at(Text line, uint32_t column);
/* An access to memory, such as `grid[b * side + a]` or `n->next`. Where it is not clear which one
 * is meant, the statement. */
Text access_at(Text line, uint32_t column);
/* The name of the function that is called there. */
Text call_at(Text line, uint32_t column);

#endif
