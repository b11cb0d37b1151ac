/* What each column asks of a layout: how early it comes, and how wide it would be. layout.c then
 * divides the room. */
#ifndef OPTSCOPE_APP_LAYOUT_NEEDS_H
#define OPTSCOPE_APP_LAYOUT_NEEDS_H

#include "app/layout.h"

enum { BAR_LEAST = 5, BAR_MOST = 21 };

enum {
    NAME_RANK = 2,    /* columns of a higher rank come only after names are legible */
    COMFORT_RANK = 3, /* columns of a higher rank come only after the main text has room */
    SPARE_RANK = 9,   /* from this rank on, they come only after all text has room */
};

/* A layout in the making. */
typedef struct {
    const Table *table;
    ColumnWidth *columns;
    size_t sorted;
    size_t width, used;
    size_t bar_column, bar_width; /* as in the Layout */
    LayoutRoom room;
    bool is_scrolled;
    bool is_generous; /* text gets room for its few long cells too */
} Fitting;

/* 1 comes first. 0 is for a column that is left to the details, and to scrolling. */
unsigned fitting_rank(const Fitting *fitting, size_t column);
size_t fitting_full_width(const Fitting *fitting, size_t column);
size_t fitting_least_width(const Fitting *fitting, size_t column);

bool layout_is_of_main_measure(const Table *table, size_t column);
/* Whether it is a comparison's `change`, which only repeats the mark before each row. */
bool layout_is_change_in_words(const Table *table, size_t column);

#endif
