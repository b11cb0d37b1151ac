/* Upright bars, for charts. They need only Unicode's blocks, and become ASCII like all text. */
#ifndef OPTSCOPE_BASE_CHART_H
#define OPTSCOPE_BASE_CHART_H

#include "base/pen.h"

/* Fills the area from its bottom, to the top for `most`. Anything above zero shows. */
void chart_draw_bar(Area area, Tone tone, double value, double most);

#endif
