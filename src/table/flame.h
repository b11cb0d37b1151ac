/* The layout of a flame graph, for any medium. It is made from a tree whose main measure includes
 * that of a row's children. Each row is a box under its parent's, as wide as its time. In a
 * comparison that is its time in both runs together, so that code which only one has
 * still shows. */
#ifndef OPTSCOPE_TABLE_FLAME_H
#define OPTSCOPE_TABLE_FLAME_H

#include "table/outline.h"

typedef struct {
    Row row;
    uint32_t depth;    /* 0 for a root */
    double start, end; /* from 0 at the graph's left edge to 1 at its right */
} FlameBox;

typedef ARRAY(FlameBox) FlameBoxes;

/* What a box's colour says. */
typedef enum {
    FLAME_OWN,    /* the person's code */
    FLAME_HOT,    /* the same, with much time in the function itself */
    FLAME_SYSTEM, /* a library or the kernel */
    FLAME_SAME,   /* in a comparison: within sampling error */
    FLAME_FASTER,
    FLAME_MUCH_FASTER,
    FLAME_SLOWER,
    FLAME_MUCH_SLOWER,
    FLAME_SHADES,
} FlameShade;

/* The boxes level by level, each level from left to right in the outline's order. `zoom` and its
 * ancestors take the whole width; NO_ROW shows all roots. Boxes narrower than `least_width` are
 * left out. The caller frees the array. */
FlameBoxes flame_lay_out(Table *table, const Outline *outline, Row zoom, double least_width);

FlameShade flame_shade(Table *table, const Outline *outline, Row row);
/* Adds what stands after a box's name: its share of the time, or how that time changed. Adds
 * nothing for a change within sampling error. */
void flame_add_figure(Buffer *out, Table *table, Row row);
/* Adds the box's measures in words, as in "42.0% with its calls, 3.1% in itself". */
void flame_add_measures(Buffer *out, Table *table, const Outline *outline, Row row);

#endif
