/* Aligns all the marks of two builds. Only marks of one shape pair, so they are divided by shape
 * into parts that fit in the CPU's cache, and two threads take half of the parts each. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_ALIGNMENT_PARTS_H
#define OPTSCOPE_REMARKS_ANALYSIS_ALIGNMENT_PARTS_H

#include "remarks/analysis/alignment.h"

/* Also learns how lines moved. If cancelled, fewer pair. */
void alignment_pair_all(MarkSet sides[static 2], LineMap *lines, const Cancel *cancel);

#endif
