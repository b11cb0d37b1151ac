/* What common remarks mean, from data/remarks.tsv, which is compiled in. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_GLOSSARY_H
#define OPTSCOPE_REMARKS_ANALYSIS_GLOSSARY_H

#include "remarks/analysis/cache.h"

/* Empty if the glossary does not have the remark. */
Text glossary_meaning(Study *study, RemarkId id);

#endif
