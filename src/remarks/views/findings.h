/* Shared by the findings on one build's remarks and on the changes between two. */
#ifndef OPTSCOPE_REMARKS_VIEWS_FINDINGS_H
#define OPTSCOPE_REMARKS_VIEWS_FINDINGS_H

#include "remarks/analysis/verdicts.h"
#include "remarks/domain.h"

/* A finding at the remark's place, which opens its source. It takes over `words`. */
Finding remark_finding(Findings *findings, Study *study, RemarkId id, Buffer *words);
/* Adds why the loop was missed to `words`, and returns what to try. */
Text remark_add_loop_reasons(Study *study, const LoopVerdict *loop, Buffer *words);
void remark_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]);

#endif
