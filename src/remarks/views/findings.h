/* Shared by the findings on one build's remarks and on the changes between two. */
#ifndef OPTSCOPE_REMARKS_VIEWS_FINDINGS_H
#define OPTSCOPE_REMARKS_VIEWS_FINDINGS_H

#include "remarks/analysis/verdicts.h"
#include "remarks/views/views.h"

/* Puts the finding at the remark's place, with a link to its source and the remark's advice. */
void finding_at_remark(Findings *findings, Finding *finding, Study *study, RemarkId id);
/* The same at another place, and without advice. */
void finding_near_remark(Findings *findings, Finding *finding, Study *study, RemarkId id,
                         Location at);
/* Puts it at the person's own place for the loop, with the loop's advice. */
void finding_at_loop(Findings *findings, Finding *finding, Study *study, const LoopVerdict *loop);

/* Values for a finding's words. One that is not known is left blank. */
Value function_value(const char *name, Study *study, RemarkId id);
Value heat_value(const Study *study, int64_t hotness);
Value loop_cause_value(Study *study, const LoopVerdict *loop);

void loop_findings_find(Findings *findings, const Scope *scope);

void remark_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]);

#endif
