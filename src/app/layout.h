/* Chooses which of a table's columns fit a width, and how wide each is. No curses here.
 * Zero a Layout; end with layout_free. */
#ifndef OPTSCOPE_APP_LAYOUT_H
#define OPTSCOPE_APP_LAYOUT_H

#include "app/listing.h"

enum { COLUMN_GAP = 2 };

typedef struct {
    size_t natural; /* of the widest cell seen so far, so that scrolling does not make it twitch */
    size_t width;   /* 0 if it is left out */
    bool has_values;
} ColumnWidth;

typedef struct {
    ARRAY(ColumnWidth) columns;
    uint64_t generation; /* of the listing that was measured */
    size_t scrolled;     /* columns scrolled off to the left */
} Layout;

/* `top` and `height` are the visible rows that will be drawn. */
void layout_update(Layout *layout, const Listing *listing, size_t top, size_t height, size_t width);
/* Scrolls by one column; false if there is nothing more that way. */
bool layout_scroll(Layout *layout, const Table *table, bool right);
/* Before the table has been laid out, this goes by the column's rank. */
bool layout_shows(const Layout *layout, const Listing *listing, size_t column);
/* Adds the column's heading, after that of its group. */
void layout_add_title(Buffer *out, const Column *column);
/* Whether a measure that matters was left out. */
bool layout_hides_measures(const Layout *layout, const Table *table);
/* The gap after a column, which is narrower after a mere mark. */
size_t layout_gap(const Table *table, size_t column);
/* The cells that a tree's label gives to the indent and the fold mark. */
size_t layout_indent(const Table *table, Row row, size_t label_width);
void layout_free(Layout *layout);

#endif
