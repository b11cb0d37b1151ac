/* The views and findings of RPython's statistics. */
#ifndef OPTSCOPE_RPYTHON_VIEWS_H
#define OPTSCOPE_RPYTHON_VIEWS_H

#include "core/findings.h"
#include "rpython/index.h"

extern const View stages_view, graphs_view;
extern const FindingSource graph_findings;

#endif
