/* The picture above the JIT's time: when a process traced, compiled and gave up. Two runs stand
 * above each other, on one axis if both clocks are calibrated. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_TIMELINE_H
#define OPTSCOPE_PYPY_VIEWS_JIT_TIMELINE_H

#include "base/pen.h"
#include "core/run.h"

typedef struct {
    const Run *run;
    uint32_t log; /* NO_ID if the run has none */
} TimelineSide;

/* For that many runs; 0 if this one has nothing to draw. */
size_t jit_timeline_lines(const Run *run, size_t side_count);
void jit_timeline_draw(const TimelineSide *sides, size_t count, Area area);

#endif
