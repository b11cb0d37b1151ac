/* RPython's graph statistics: the parts of the domain, and its slot in a run. */
#ifndef OPTSCOPE_RPYTHON_DOMAIN_H
#define OPTSCOPE_RPYTHON_DOMAIN_H

#include "core/domain.h"
#include "rpython/index.h"

extern const Domain rpython_domain;
extern const Producer rpython_producer;
extern const Format rpython_stages_format, rpython_graphs_format;
extern const View stages_view, graphs_view;
extern const FindingSource graph_findings;

static inline GraphIndex *run_graphs(const Run *run) {
    return run_index(run, &rpython_domain);
}

#endif
