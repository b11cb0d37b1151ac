/* Draws a sheet under a rule, and scrolls it. */
#ifndef OPTSCOPE_TUI_DETAIL_PANE_H
#define OPTSCOPE_TUI_DETAIL_PANE_H

#include "tui/sheet.h"

typedef struct {
    size_t scroll;
    size_t usual_lines; /* what it may take from a long list */
    size_t tallest;     /* of the sheets so far, so that what stands below holds still */
    size_t needed;      /* likewise, of their lines through the advice */
    size_t line_count;  /* as last drawn */
    Area area;
    bool is_brief;         /* it leaves out the sources, and gives way to the list */
    bool repeats_sentence; /* as in a SheetPlan */
} DetailPane;

/* The area includes the rule. Returns whether that had room for the note. */
bool detail_pane_draw(DetailPane *pane, const Sheet *sheet, bool focused, Text note, Area area);

/* A line across the pen's room, with a title that may be empty. */
void detail_pane_draw_rule(Pen line, Text title, bool focused);

#endif
