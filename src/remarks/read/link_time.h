/* With full LTO, LLVM's vectorizer looks at a loop twice: in the compiler, and again in the linker,
 * after inlining across files. What it missed the first time is then no verdict. */
#ifndef OPTSCOPE_REMARKS_READ_LINK_TIME_H
#define OPTSCOPE_REMARKS_READ_LINK_TIME_H

#include "remarks/read/formats.h"

/* Takes the compiler's misses out of the vectorizer's records, with their reasons, where the linker
 * has a verdict on the same loop. They remain as remarks. */
void link_time_overrule_misses(Run *run);

#endif
