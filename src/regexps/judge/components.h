/* The strongly connected components of a graph. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_COMPONENTS_H
#define OPTSCOPE_REGEXPS_JUDGE_COMPONENTS_H

#include "base/array.h"

#include <stdbool.h>

/* The edges of node n are the targets from starts[n] up to starts[n + 1]. */
typedef struct {
    IdArray starts, targets;
} Adjacency;

/* No edge leads to a component with a higher number. */
typedef struct {
    uint32_t *of;   /* by node */
    bool *is_cycle; /* by component: it has an edge within itself */
    uint32_t count;
} Components;

Components components_find(const Adjacency *graph);
void components_free(Components *components);
void adjacency_free(Adjacency *graph);

static inline bool components_in_cycle(const Components *components, uint32_t node) {
    return components->is_cycle[components->of[node]];
}

#endif
