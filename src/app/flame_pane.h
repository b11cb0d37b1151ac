/* Draws a listing's tree as a flame graph, and walks it. The listing's cursor is the selected box.
 * No curses here. Zero a FlamePane; end with flame_pane_free. */
#ifndef OPTSCOPE_APP_FLAME_PANE_H
#define OPTSCOPE_APP_FLAME_PANE_H

#include "app/keys.h"
#include "app/listing.h"
#include "base/pen.h"
#include "base/regex.h"
#include "table/flame.h"

typedef struct {
    IdArray zooms;       /* the rows that were zoomed into, the latest last */
    uint64_t generation; /* of the listing that those are rows of */
    FlameBoxes boxes;    /* as last fitted */
    size_t width;
    size_t top;  /* the first level in sight */
    Area levels; /* as last drawn */

    /* Set by the owner. */
    Emphasis cursor_look;
    Regex *found; /* optional: its matches are pointed out */
} FlamePane;

/* Lays the graph out, zoomed so that the cursor's box shows. Returns the lines that it needs. */
size_t flame_pane_fit(FlamePane *pane, const Listing *listing, size_t width);
/* The area must be as wide as was fitted. */
void flame_pane_draw(FlamePane *pane, const Listing *listing, Area area);

/* False if the command is no movement. */
bool flame_pane_move(FlamePane *pane, Listing *listing, Command command);
/* Gives the cursor's box the whole width. False if it has that already. */
bool flame_pane_zoom_in(FlamePane *pane, const Listing *listing);
/* Undoes the latest zoom. False if there is none. */
bool flame_pane_zoom_out(FlamePane *pane, Listing *listing);
/* The row at that place of the screen, or NO_ROW. */
Row flame_pane_row_at(const FlamePane *pane, size_t line, size_t column);
void flame_pane_free(FlamePane *pane);

#endif
