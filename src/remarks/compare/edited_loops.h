/* Pairs the loops whose text was edited, among those that are still single. */
#ifndef OPTSCOPE_REMARKS_COMPARE_EDITED_LOOPS_H
#define OPTSCOPE_REMARKS_COMPARE_EDITED_LOOPS_H

#include "remarks/compare/sites.h"

/* Two loops that may be one, but need not be, pair only if they fared alike. If B's fared worse,
 * A's is marked as in doubt. */
void edited_loops_pair(Sites *sites, const Cancel *cancel);

#endif
