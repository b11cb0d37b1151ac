/* The findings that come from judging a pattern, and not from its runs. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_SLOW_FINDINGS_H
#define OPTSCOPE_REGEXPS_VIEWS_SLOW_FINDINGS_H

#include "core/findings.h"
#include "regexps/analysis/profile.h"

/* For a pattern that has a slow subject. An exponential one is a problem, and any other a note. */
Finding *slow_finding_add(Findings *findings, Study *study, const PatternProfile *pattern,
                          const char *id);
/* Says how many patterns could not be judged, or else that all are linear if that is so. */
void slow_findings_add_summary(Findings *findings, Study *study);
/* For a row of two runs' patterns. Either side may be NULL. Returns whether it added a finding. */
bool slow_findings_compare(Findings *findings, const Scope scopes[static SIDE_COUNT],
                           const PatternProfile *a, const PatternProfile *b, Change change);

#endif
