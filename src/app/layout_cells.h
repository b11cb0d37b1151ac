/* The first step of a layout: measuring the cells. */
#ifndef OPTSCOPE_APP_LAYOUT_CELLS_H
#define OPTSCOPE_APP_LAYOUT_CELLS_H

#include "app/layout.h"

enum { TEXT_MOST = 400 };

static inline bool can_show(const Table *table, size_t column) {
    return table->columns[column].shown != SHOWN_NOWHERE;
}

static inline bool is_side_b(const Table *table, size_t column) {
    const Column *declared = &table->columns[column];
    return declared->group && declared->name && text_ends(text_of(declared->name), "_b");
}

static inline bool is_difference(const Column *column) {
    return column->is_signed && unit_is_number(column->unit);
}

/* Updates the layout's columns, and starts them anew if the listing has another table. */
void layout_measure_cells(Layout *layout, const Listing *listing, size_t height);

#endif
