/* Two runs' texts side by side: row opposite row, with the same columns and on one scale. */
#ifndef OPTSCOPE_TUI_HALVES_H
#define OPTSCOPE_TUI_HALVES_H

#include "tui/list_pane.h"

typedef struct {
    ListPane *pane;
    const Listing *listing; /* has NO_ROW where only the other half has a row */
    Text title;
} Half;

void halves_draw(const Half halves[static SIDE_COUNT], bool focused, Area area);

/* The panes for the halves of a comparison. Zero it; end with split_list_free. */
typedef struct {
    ListPane panes[SIDE_COUNT];
} SplitList;

/* Draws a comparison's rows in two halves, with the looks that `whole` has been given. */
void split_list_draw(SplitList *split, const ListPane *whole, const Listing *comparison,
                     const Query *query, Area area);
void split_list_free(SplitList *split);

#endif
