/* The Overview's rows that only a build log has: hints on what it cannot tell, and Go's remarks. */
#ifndef OPTSCOPE_REMARKS_VIEWS_LOG_FINDINGS_H
#define OPTSCOPE_REMARKS_VIEWS_LOG_FINDINGS_H

#include "core/findings.h"

void log_findings_find(Findings *findings, const Scope *scope);

#endif
