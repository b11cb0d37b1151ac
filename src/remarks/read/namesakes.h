/* Records name a file as the compiler was given it, so a/util.c and b/util.c may both be "util.c",
 * and every Rust crate has a "src/lib.rs". Once all is read, such files get names of their own. */
#ifndef OPTSCOPE_REMARKS_READ_NAMESAKES_H
#define OPTSCOPE_REMARKS_READ_NAMESAKES_H

#include "remarks/read/formats.h"

void namesakes_separate(Run *run, const SourceSearch *search);

#endif
