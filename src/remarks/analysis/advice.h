/* What to try about a remark or a loop: the one remedy that the evidence points to, from
 * data/advice.tsv, which is compiled in. It names no flag that the build is known to have.
 * Each result is empty if there is none. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_ADVICE_H
#define OPTSCOPE_REMARKS_ANALYSIS_ADVICE_H

#include "remarks/analysis/verdicts.h"

Text advice_for_loop(Study *study, const LoopVerdict *loop);
Text advice_for_remark(Study *study, RemarkId id);

#endif
