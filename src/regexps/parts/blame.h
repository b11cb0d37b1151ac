/* Which part of a pattern makes its work grow, and in what way. It is told from what the loops did
 * in the run that showed the growth. */
#ifndef OPTSCOPE_REGEXPS_PARTS_BLAME_H
#define OPTSCOPE_REGEXPS_PARTS_BLAME_H

#include "regexps/parts/pattern_map.h"
#include "regexps/parts/shape.h"

/* All is unknown for a pattern that was not superlinear. */
Blame blame_find(Study *study, const PatternProfile *pattern);

#endif
