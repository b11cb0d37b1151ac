#include "regexps/judge/ways.h"

/* The edges to one node from the node that is being built. A third would tell nothing new. */
typedef struct {
    uint32_t from_plus_one, first, second;
} Arrivals;

typedef struct {
    Ways *ways;
    Budget *budget;
    bool finds_all;
    uint32_t node;
    ARRAY(Arrivals) arrivals; /* by node */
    IdArray tried;
} Builder;

static uint32_t new_edge(Builder *builder, uint32_t target) {
    ARRAY_PUSH(builder->ways->edges.targets, target);
    ARRAY_PUSH(builder->ways->letters, (Letters){0});
    budget_spend(builder->budget, sizeof(Letters));
    return (uint32_t)builder->ways->letters.count - 1;
}

static void add_edge(Builder *builder, Sequel sequel, uint32_t state) {
    Ways *ways = builder->ways;
    uint32_t target = trail_reach(&ways->nodes, (Tuple){state, sequel.future},
                                  (Origin){builder->node, sequel.letter}, builder->budget);
    ARRAY_COVER(builder->arrivals, target);
    Arrivals *arrivals = &builder->arrivals.items[target];
    if (arrivals->from_plus_one != builder->node + 1)
        *arrivals = (Arrivals){builder->node + 1, new_edge(builder, target), NO_ID};
    uint32_t edge = arrivals->first;
    if (letters_have(&ways->letters.items[edge], sequel.letter)) {
        if (arrivals->second == NO_ID)
            arrivals->second = new_edge(builder, target);
        edge = arrivals->second;
    }
    ways->letters.items[edge] = letters_with(ways->letters.items[edge], sequel.letter);
}

static void add_edges(Builder *builder, uint32_t state, Sequel sequel) {
    const Model *model = builder->ways->model;
    builder->tried.count = 0;
    Turn turn = {model, sequel.letter, future_states(builder->ways->futures, sequel.future),
                 &builder->tried, builder->budget};
    bool may_fail = !turn_take(&turn, state), may_end = false;
    ARRAY_EACH(index, builder->tried) {
        const Choice *choice = &model->choices.items[*index];
        if (choice->kind == CHOICE_MOVE)
            add_edge(builder, sequel, choice->target);
        else
            may_end = true;
    }
    uint32_t past = model_past(model, state);
    bool searches_on = may_end && builder->finds_all;
    if (!model_is_opening(model, state)) {
        if (searches_on)
            add_edges(builder, model_opening(model, 0, past), sequel);
    } else if (searches_on || (may_fail && !model->program->flags.is_sticky)) {
        add_edge(builder, sequel,
                 model_opening(model, 0, past_after(&model->pasts, past, sequel.letter)));
    }
}

bool ways_make(Ways *ways, const Model *model, const Futures *futures, bool finds_all,
               Budget *budget) {
    *ways = (Ways){model, futures};
    Builder builder = {ways, budget, finds_all};
    for (uint32_t past = 0; past < model_start_count(model) && budget_lasts(budget); past++)
        for (uint32_t future = 0; future < futures_count(futures); future++)
            trail_reach(&ways->nodes, (Tuple){model_opening(model, 0, past), future}, NO_ORIGIN,
                        budget);
    ARRAY_PUSH(ways->edges.starts, 0);
    for (; builder.node < ways->nodes.tuples.count && budget_lasts(budget); builder.node++) {
        Tuple node = trail_at(&ways->nodes, builder.node);
        FUTURE_EACH_SEQUEL(id, futures, node.second)
        if (budget_lasts(budget))
            add_edges(&builder, node.first, futures->sequels.items[id]);
        ARRAY_PUSH(ways->edges.starts, (uint32_t)ways->letters.count);
    }
    ARRAY_FREE(builder.arrivals);
    ARRAY_FREE(builder.tried);
    if (budget_lasts(budget))
        ways->components = components_find(&ways->edges);
    return budget_lasts(budget);
}

void ways_free(Ways *ways) {
    trail_free(&ways->nodes);
    adjacency_free(&ways->edges);
    ARRAY_FREE(ways->letters);
    components_free(&ways->components);
}
