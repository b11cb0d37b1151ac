/* What there is to say about the cursor's row, laid out for a width: its source, the view's own
 * words, and the cells that the list has no room for. In a comparison, what differs stands side by
 * side. End a Sheet with sheet_free. */
#ifndef OPTSCOPE_TUI_SHEET_H
#define OPTSCOPE_TUI_SHEET_H

#include "app/page.h"
#include "tui/list_pane.h"

enum { SHEET_GAP = 3 };

/* After the lines `above`, each line is either in the two halves or `below`, across the whole
 * width, and empty in the other. */
typedef struct {
    Page above, halves[2], below;
    Buffer titles[2];
    bool is_split;
    size_t lines_through_advice; /* 0 if it has none */
} Sheet;

typedef struct {
    const ListPane *list;
    Table *table;
    Row row;
    Text names[SIDE_COUNT]; /* of a comparison's sides */
    size_t width;
    size_t usual_height;    /* the source gets its share of this, however long the text is */
    size_t height;          /* and all that the text leaves of this */
    bool is_under_listings; /* two, side by side: each gets its source, whichever has the row */
    bool omits_source;      /* as another pane shows it */
    /* Also if the list shows it whole, so that a list that fills the screen still has details. */
    bool repeats_sentence;
} SheetPlan;

Sheet sheet_compose(const SheetPlan *plan);
size_t sheet_line_count(const Sheet *sheet);
void sheet_free(Sheet *sheet);

/* Adds the file and line, as a pane's title has them. */
void sheet_add_place(Buffer *title, const SourcePlace *place);

#endif
