/* Tarjan's algorithm, with a stack of its own, since a path can be very long. */
#include "regexps/judge/components.h"

typedef struct {
    uint32_t node, edge, lowest;
} Visit;

typedef struct {
    const Adjacency *graph;
    Components found;
    uint32_t *numbers, visited; /* each node's place in the order of visiting */
    IdArray unassigned;
    ARRAY(Visit) path;
} Search;

static void enter(Search *search, uint32_t node) {
    search->numbers[node] = search->visited++;
    ARRAY_PUSH(search->unassigned, node);
    ARRAY_PUSH(search->path,
               (Visit){node, search->graph->starts.items[node], search->numbers[node]});
}

static void leave(Search *search) {
    Visit visit = search->path.items[--search->path.count];
    if (visit.lowest < search->numbers[visit.node]) {
        ARRAY_LAST(search->path).lowest = MIN(ARRAY_LAST(search->path).lowest, visit.lowest);
        return;
    }
    while (search->found.of[visit.node] == NO_ID)
        search->found.of[search->unassigned.items[--search->unassigned.count]] =
            search->found.count;
    search->found.count++;
}

static void take_step(Search *search) {
    Visit *visit = &ARRAY_LAST(search->path);
    if (visit->edge == search->graph->starts.items[visit->node + 1]) {
        leave(search);
        return;
    }
    uint32_t target = search->graph->targets.items[visit->edge++];
    if (search->numbers[target] == NO_ID)
        enter(search, target);
    else if (search->found.of[target] == NO_ID)
        visit->lowest = MIN(visit->lowest, search->numbers[target]);
}

Components components_find(const Adjacency *graph) {
    size_t count = graph->starts.count - 1;
    Search search = {
        graph, {array_of_no_ids(count), MEMORY_NEW(bool, count)}, array_of_no_ids(count)};
    for (uint32_t node = 0; node < count; node++) {
        if (search.numbers[node] == NO_ID)
            enter(&search, node);
        while (search.path.count)
            take_step(&search);
    }
    const uint32_t *of = search.found.of;
    for (uint32_t node = 0; node < count; node++)
        for (uint32_t edge = graph->starts.items[node]; edge < graph->starts.items[node + 1];
             edge++)
            search.found.is_cycle[of[node]] |= of[graph->targets.items[edge]] == of[node];
    free(search.numbers);
    ARRAY_FREE(search.unassigned);
    ARRAY_FREE(search.path);
    return search.found;
}

void components_free(Components *components) {
    free(components->of);
    free(components->is_cycle);
}

void adjacency_free(Adjacency *graph) {
    ARRAY_FREE(graph->starts);
    ARRAY_FREE(graph->targets);
}
