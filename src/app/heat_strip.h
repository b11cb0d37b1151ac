/* A strip along the edge of a long source or listing. Its height stands for all the rows: a bar
 * shows where the hot ones are, and a band which are in sight. Zero it; end with
 * heat_strip_free. */
#ifndef OPTSCOPE_APP_HEAT_STRIP_H
#define OPTSCOPE_APP_HEAT_STRIP_H

#include "app/listing.h"

typedef struct {
    ARRAY(double) heats; /* by line of the strip */
    /* The state of the listing for which those were added up. */
    uint64_t generation;
    size_t row_count;
} HeatStrip;

/* With the gap before it; 0 if the listing has no use for one. */
size_t heat_strip_width(const Listing *listing);
/* `top` is the first of the listing's visible rows that is in sight. */
void heat_strip_draw(HeatStrip *strip, const Listing *listing, size_t top, Area area);
void heat_strip_free(HeatStrip *strip);

#endif
