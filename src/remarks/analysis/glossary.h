/* What common remarks mean and what to try, from data/remarks.tsv, which is compiled in. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_GLOSSARY_H
#define OPTSCOPE_REMARKS_ANALYSIS_GLOSSARY_H

#include "remarks/domain.h"

typedef struct {
    const char *pass; /* "*" for any; "gcc" when `name` is how a GCC message starts */
    const char *name;
    const char *meaning;
    const char *advice; /* empty if there is nothing to do */
} GlossaryEntry;

/* NULL if the glossary does not have the remark. */
const GlossaryEntry *glossary_find(Study *study, RemarkId id);

#endif
