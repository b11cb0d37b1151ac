/* Names by which a function is known again in another build. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_SYMBOLS_H
#define OPTSCOPE_REMARKS_ANALYSIS_SYMBOLS_H

#include "remarks/domain.h"

/* The symbol without what varies from build to build, such as Rust's hashes. */
Text symbols_stable(Study *study, StringId symbol);

#endif
