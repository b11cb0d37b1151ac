#include "rpython/domain.h"

#include "rpython/formats.h"
#include "rpython/views.h"

static void merge_index(Run *run, const Run *more, const MergeMap *map) {
    graph_index_merge(run_graphs(run), run_graphs(more), map);
}

static void free_index(Run *run) {
    graph_index_free(run_graphs(run));
}

static const Tab tab = {
    .name = "Graphs",
    .position = 7,
    .views = (const View *const[]){&stages_view, &graphs_view, NULL},
};

const Domain rpython_domain = {
    .id = DOMAIN_RPYTHON,
    .inputs_pair_by_order = true,
    .formats = (const Format *const[]){&rpython_stages_format, &rpython_graphs_format, NULL},
    .hints.noun = "RPython statistics",
    .index_size = sizeof(GraphIndex),
    .index_merge = merge_index,
    .index_free = free_index,
    .tabs = (const Tab *const[]){&tab, NULL},
    .findings = (const FindingSource *const[]){&graph_findings, NULL},
};
