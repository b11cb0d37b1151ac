/* Every way that the engine can try, as a graph. A node is a state with a future. The engine's work
 * on a subject is the number of paths that spell a beginning of it. With unknown futures the graph
 * has those paths and more, so it can still prove a pattern linear. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_WAYS_H
#define OPTSCOPE_REGEXPS_JUDGE_WAYS_H

#include "regexps/judge/components.h"
#include "regexps/judge/futures.h"
#include "regexps/judge/trail.h"

typedef struct {
    uint32_t state, future;
} WayNode;

/* Zero it, and end with ways_free. Two ways over one letter to one node are two edges. */
typedef struct {
    const Model *model;
    const Futures *futures;
    ARRAY(WayNode) nodes;
    ARRAY(Origin) origins; /* by node: the last step of the shortest way to it */
    Adjacency edges;
    ARRAY(Letters) letters; /* by edge */
    Components components;
} Ways;

/* With `finds_all`, the search goes on after each match. False if the budget ran out. */
bool ways_make(Ways *ways, const Model *model, const Futures *futures, bool finds_all,
               Budget *budget);
void ways_free(Ways *ways);

static inline uint32_t ways_future(const Ways *ways, uint32_t node) {
    return ways->nodes.items[node].future;
}

#define WAYS_EACH_EDGE(edge, ways, node)                                                           \
    for (uint32_t(edge) = (ways)->edges.starts.items[node];                                        \
         (edge) < (ways)->edges.starts.items[(node) + 1]; (edge)++)

#endif
