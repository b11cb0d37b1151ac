/* Names by which a function is known again in another build. They last as long as the study. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_SYMBOLS_H
#define OPTSCOPE_REMARKS_ANALYSIS_SYMBOLS_H

#include "remarks/analysis/cache.h"

/* The symbol without what varies from build to build, such as Rust's hashes and the numbers of
 * lambdas. */
Text symbols_stable(Study *study, StringId symbol);
/* Whether it is, or is made from, a lambda or closure, which has only a number for a name. */
bool symbols_has_lambda(Study *study, StringId symbol);
/* "scale" for `void image::scale<int>(float *)`, and for its clones. */
Text symbols_own_name(Study *study, StringId symbol);

#endif
