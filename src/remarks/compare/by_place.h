/* Pairs loops by their function and place, where their text cannot be compared. */
#ifndef OPTSCOPE_REMARKS_COMPARE_BY_PLACE_H
#define OPTSCOPE_REMARKS_COMPARE_BY_PLACE_H

#include "remarks/compare/sites.h"

/* Two loops that fared differently stay apart if a harmless edit, such as a swap, would give the
 * same records. A's is then marked as in doubt. If cancelled, fewer pair. */
void sites_pair_by_place(Sites *sites, const Cancel *cancel);

#endif
