/* The flags with which the code of a remark was compiled. Records do not hold them, but a capture
 * notes them, and a profiled program's debug information may. Each result is empty if they are not
 * known, and lasts as long as the study. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_FLAGS_H
#define OPTSCOPE_REMARKS_ANALYSIS_FLAGS_H

#include "remarks/analysis/cache.h"

Text flags_of_remark(Study *study, RemarkId id);
/* From the capture alone. Functions of one symbol that were compiled differently have none. */
Text flags_of_function(Study *study, StringId symbol);

#endif
