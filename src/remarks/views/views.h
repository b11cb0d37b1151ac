/* The views, findings and reports of remarks. */
#ifndef OPTSCOPE_REMARKS_VIEWS_VIEWS_H
#define OPTSCOPE_REMARKS_VIEWS_VIEWS_H

#include "core/findings.h"
#include "core/legacy_report.h"
#include "remarks/analysis/cache.h"

extern const View passes_view, names_view, functions_view, files_view, remarks_view;
extern const View vectorization_view, inlining_view, instructions_view, source_view;
extern const FindingSource remark_findings;
extern const LegacyReport opt_stats_report;

#endif
