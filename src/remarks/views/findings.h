/* Shared by the findings on one build's remarks and on the changes between two. */
#ifndef OPTSCOPE_REMARKS_VIEWS_FINDINGS_H
#define OPTSCOPE_REMARKS_VIEWS_FINDINGS_H

#include "remarks/analysis/verdicts.h"
#include "remarks/domain.h"

/* A finding at the remark's place, which opens its source. It takes over `words`. */
Finding remark_finding(Findings *findings, Study *study, RemarkId id, Buffer *words);
/* The same at another place, and without advice. */
Finding remark_finding_at(Findings *findings, Study *study, RemarkId id, Location at,
                          Buffer *words);
void remark_add_function(Buffer *words, Study *study, RemarkId id);
void remark_add_heat(Buffer *words, const Study *study, int64_t hotness);

/* Adds ": " and why the loop was missed, if that is known. */
void loop_add_cause(Study *study, const LoopVerdict *loop, Buffer *words);
/* A finding at the person's own place for the loop, with advice. It takes over `words`. */
Finding loop_finding(Findings *findings, Study *study, const LoopVerdict *loop, Buffer *words);
void loop_findings_find(Findings *findings, const Scope *scope);

void remark_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]);

#endif
