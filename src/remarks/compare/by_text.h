/* Pairs loops by what the person wrote, where both builds' sources are at hand. */
#ifndef OPTSCOPE_REMARKS_COMPARE_BY_TEXT_H
#define OPTSCOPE_REMARKS_COMPARE_BY_TEXT_H

#include "remarks/compare/sites.h"

/* First the loops whose text is the same, wherever they went, and then those that were edited. */
void sites_pair_by_text(Sites *sites, const Cancel *cancel);
/* After that: whether the function of this name lost one loop and gained another. */
bool sites_replace_a_loop(const Sites *sites, uint64_t function);

#endif
