#include "base/chart.h"

#include <math.h>

void chart_draw_bar(Area area, Tone tone, double value, double most) {
    static const char *const blocks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    if (value <= 0 || most <= 0)
        return;
    size_t all_steps = area.height * COUNT_OF(blocks);
    size_t steps = (size_t)ceil(fmin(value / most, 1) * (double)all_steps);
    while (steps && area.height) {
        size_t own = MIN(steps, COUNT_OF(blocks));
        Pen line = pen_at(area_take_bottom(&area, 1), 0);
        pen_fill(&line, tone, blocks[own - 1]);
        steps -= own;
    }
}
