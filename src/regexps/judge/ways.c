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
    /* By state and then by future: the node plus one. A search by breadth is at few states at a
     * time, so this stays in the processor's cache where a hash table does not. */
    uint32_t *reached;
} Builder;

static uint32_t new_edge(Builder *builder, uint32_t target) {
    ARRAY_PUSH(builder->ways->edges.targets, target);
    ARRAY_PUSH(builder->ways->letters, (Letters){0});
    budget_spend(builder->budget, sizeof(Letters));
    return (uint32_t)builder->ways->letters.count - 1;
}

static uint32_t reach(Builder *builder, uint32_t state, uint32_t future, Origin origin) {
    Ways *ways = builder->ways;
    uint32_t *node = &builder->reached[(size_t)state * futures_count(ways->futures) + future];
    budget_spend(builder->budget, *node ? COST_OF_LOOKUP : COST_OF_STORING);
    if (!*node) {
        ARRAY_PUSH(ways->nodes, (WayNode){state, future});
        ARRAY_PUSH(ways->origins, origin);
        *node = (uint32_t)ways->nodes.count;
    }
    return *node - 1;
}

static void add_edge(Builder *builder, Sequel sequel, uint32_t state) {
    Ways *ways = builder->ways;
    uint32_t target = reach(builder, state, sequel.future, (Origin){builder->node, sequel.letter});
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
    letters_add(&ways->letters.items[edge], sequel.letter);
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

/* Most states are inside a word, and lead nowhere on all letters but one. */
static void leave_node(Builder *builder) {
    const Model *model = builder->ways->model;
    WayNode node = builder->ways->nodes.items[builder->node];
    uint32_t state = node.state;
    Letters open =
        model_is_opening(model, state) ? model->alphabet.all : model_open_letters(model, state);
    uint64_t dead_ends = 0;
    FUTURE_EACH_SEQUEL(sequel, builder->ways->futures, node.future) {
        if (!letters_have(&open, sequel->letter))
            dead_ends++;
        else if (budget_lasts(builder->budget))
            add_edges(builder, state, *sequel);
    }
    budget_spend(builder->budget, dead_ends * turn_cost(model, state));
}

bool ways_make(Ways *ways, const Model *model, const Futures *futures, bool finds_all,
               Budget *budget) {
    *ways = (Ways){model, futures};
    Builder builder = {
        ways, budget, finds_all,
        .reached = MEMORY_NEW(uint32_t, (size_t)model->states.count * futures_count(futures))};
    for (uint32_t past = 0; past < model_start_count(model) && budget_lasts(budget); past++)
        for (uint32_t future = 0; future < futures_count(futures); future++)
            reach(&builder, model_opening(model, 0, past), future, NO_ORIGIN);
    ARRAY_PUSH(ways->edges.starts, 0);
    for (; builder.node < ways->nodes.count && budget_lasts(budget); builder.node++) {
        leave_node(&builder);
        ARRAY_PUSH(ways->edges.starts, (uint32_t)ways->letters.count);
    }
    ARRAY_FREE(builder.arrivals);
    ARRAY_FREE(builder.tried);
    free(builder.reached);
    if (budget_lasts(budget))
        ways->components = components_find(&ways->edges);
    return budget_lasts(budget);
}

void ways_free(Ways *ways) {
    ARRAY_FREE(ways->nodes);
    ARRAY_FREE(ways->origins);
    adjacency_free(&ways->edges);
    ARRAY_FREE(ways->letters);
    components_free(&ways->components);
}
