/* Chooses which of a table's columns fit a width, and how wide each is. No curses here.
 * Zero a Layout; end with layout_free. */
#ifndef OPTSCOPE_APP_LAYOUT_H
#define OPTSCOPE_APP_LAYOUT_H

#include "app/listing.h"

enum { COLUMN_GAP = 2, GAUGE_WIDTH = 4 };

/* Two runs side by side show counts and not shares, since their totals differ. */
typedef enum { ROOM_WHOLE, ROOM_HALF, ROOM_NARROW_HALF } LayoutRoom;

typedef struct {
    size_t natural;  /* of the widest cell seen so far, so that scrolling does not make it twitch */
    size_t common;   /* enough for nine in ten of the cells that were first sampled */
    size_t width;    /* 0 if it is left out */
    bool has_values; /* other than a measure's zeros */
    uint64_t first_text; /* a hash of the first cell seen */
    bool varies;         /* some cell seen so far has another text */
    bool has_changes;    /* of a comparison's columns: the sides differ in some row */
    double largest;      /* of a bar's cells, or of the main measure's */
} ColumnWidth;

typedef struct {
    ARRAY(ColumnWidth) columns;
    uint64_t generation; /* of the listing that was measured */
    size_t wanted_width; /* what the columns that matter would take, as first measured */
    /* A bar after the sorted measure, where the view declares none for that. */
    size_t bar_column, bar_width;
    LayoutRoom room; /* set by the owner */
    size_t scrolled; /* columns scrolled off to the left */
} Layout;

/* Takes in the rows that may come into sight, on a screen of that height. */
void layout_measure(Layout *layout, const Listing *listing, size_t height);
/* Makes two measured layouts of one view alike, so that they get the same columns and scale. */
void layout_share(Layout *a, Layout *b);
/* The first column that counts what a row did, or NO_COLUMN. */
size_t layout_count_column(const Table *table);
void layout_fit(Layout *layout, const Listing *listing, size_t width);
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
