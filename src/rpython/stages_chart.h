/* The picture above the stages: a bar chart for each size, with a bar for each stage. */
#ifndef OPTSCOPE_RPYTHON_STAGES_CHART_H
#define OPTSCOPE_RPYTHON_STAGES_CHART_H

#include "table/table.h"

enum { STAGES_CHART_LINES = 7 };

void stages_chart_draw(const PictureSide *sides, size_t count, Area area);

#endif
