/* The rows of a trace listing that ] and [ walk. The first is where H goes. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_STOPS_H
#define OPTSCOPE_PYPY_VIEWS_JIT_STOPS_H

#include "pypy/analysis/jit_listing.h"
#include "table/table.h"

/* With samples, the lines that have time, from the hottest. Without, the busiest line of each part,
 * from the most run. The table's rows are the listing's items. */
void jit_stops_find(Table *table, const JitListing *listing);

#endif
