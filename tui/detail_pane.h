/* Draws what there is to say about the cursor's row: the view's own words, what the list had no
 * room for, and the source. In a comparison, what differs stands side by side. */
#ifndef OPTSCOPE_TUI_DETAIL_PANE_H
#define OPTSCOPE_TUI_DETAIL_PANE_H

#include "tui/list_pane.h"

typedef struct {
    size_t scroll;
    size_t line_count, height; /* as last drawn */
    bool focused;
} DetailPane;

/* The area includes the rule at its top. `names` are those of a comparison's sides. */
void detail_pane_draw(DetailPane *pane, const ListPane *list, Table *table, Row row,
                      const Text names[static SIDE_COUNT], Area area);

#endif
