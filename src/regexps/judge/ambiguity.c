#include "regexps/judge/ambiguity.h"

#include "base/sort.h"

/* More examples give a better chance that one of them shows the highest power. */
enum { DOUBLING_MOST = 12, CHAINED_MOST = 48 };

typedef struct {
    const Ways *ways;
    Budget *budget;
    Arena *arena;
} Search;

static uint32_t target_of(const Ways *ways, uint32_t edge) {
    return ways->edges.targets.items[edge];
}

static uint32_t component_of(const Ways *ways, uint32_t node) {
    return ways->components.of[node];
}

static bool stays_in_cycle(const Ways *ways, uint32_t node, uint32_t edge) {
    return component_of(ways, node) == component_of(ways, target_of(ways, edge));
}

/* The letters on which two paths can take these edges. One subject has one future at each place. */
static Letters shared_letters(const Search *search, uint32_t a, uint32_t b) {
    const Ways *ways = search->ways;
    budget_spend(search->budget, 1);
    if (ways_future(ways, target_of(ways, a)) != ways_future(ways, target_of(ways, b)))
        return (Letters){0};
    return letters_common(ways->letters.items[a], ways->letters.items[b]);
}

static Pump pump_at(const Search *search, uint32_t node, Word repeat) {
    const Ways *ways = search->ways;
    return (Pump){origins_spell(ways->origins.items, ways->origins.items[node],
                                &ways->model->alphabet, search->arena),
                  repeat,
                  future_spell(ways->futures, ways->model, ways_future(ways, node), search->arena)};
}

/* The shortest text between two nodes of one component. */
static Word spell_between(const Search *search, uint32_t from, uint32_t to) {
    const Ways *ways = search->ways;
    Trail trail = {0};
    uint32_t id = trail_reach(&trail, (Tuple){from}, NO_ORIGIN, search->budget);
    for (uint32_t node = from; node != to; node = trail_at(&trail, ++id).first)
        WAYS_EACH_EDGE(edge, ways, node)
    if (stays_in_cycle(ways, node, edge))
        trail_reach(&trail, (Tuple){target_of(ways, edge)},
                    (Origin){id, letters_first(ways->letters.items[edge])}, search->budget);
    Word word =
        trail_spell(&trail, trail.origins.items[id], &ways->model->alphabet, NULL, search->arena);
    trail_free(&trail);
    return word;
}

static void add_doubling(const Search *search, const Trail *pairs, Origin last, uint32_t meeting,
                         Pumps *found) {
    Tuple parting = {0};
    Word apart = trail_spell(pairs, last, &search->ways->model->alphabet, &parting, search->arena);
    Word back = spell_between(search, meeting, parting.first);
    pumps_add(found, pump_at(search, parting.first, word_join(apart, back, search->arena)));
}

/* Two paths go on together from a pair of nodes. If they meet again after they parted, there are
 * two ways over the same text. */
static void advance_pair(const Search *search, Trail *pairs, uint32_t id, Pumps *found) {
    const Ways *ways = search->ways;
    Tuple pair = trail_at(pairs, id);
    WAYS_EACH_EDGE(a, ways, pair.first) {
        if (!stays_in_cycle(ways, pair.first, a) || !budget_lasts(search->budget))
            continue;
        WAYS_EACH_EDGE(b, ways, pair.second) {
            uint32_t letter = letters_first(shared_letters(search, a, b));
            if (a == b || letter == NO_ID || !stays_in_cycle(ways, pair.second, b))
                continue;
            uint32_t first = target_of(ways, a), second = target_of(ways, b);
            if (first != second)
                trail_reach(pairs, (Tuple){MIN(first, second), MAX(first, second)},
                            (Origin){id, letter}, search->budget);
            else if (found->count < DOUBLING_MOST && budget_lasts(search->budget))
                add_doubling(search, pairs, (Origin){id, letter}, first, found);
        }
    }
}

void ambiguities_find_doubling(Ambiguities *found, const Ways *ways, Budget *budget, Arena *arena) {
    const Search search = {ways, budget, arena};
    Trail pairs = {0};
    for (uint32_t node = 0; node < ways->nodes.count; node++)
        if (components_in_cycle(&ways->components, node))
            trail_reach(&pairs, (Tuple){node, node}, NO_ORIGIN, budget);
    for (uint32_t id = 0;
         id < pairs.tuples.count && found->doubling.count < DOUBLING_MOST && budget_lasts(budget);
         id++)
        advance_pair(&search, &pairs, id, &found->doubling);
    trail_free(&pairs);
}

/* Pairs of nodes in different cycles, with an edge wherever both can go on over the same letter. */
typedef struct {
    Trail nodes;
    Adjacency edges;
    Components components;
} Pairs;

static void add_pairs_of_cycles(const Search *search, Trail *pairs) {
    const Ways *ways = search->ways;
    IdArray nodes = {0};
    ARRAY(uint64_t) futures = {0};
    for (uint32_t node = 0; node < ways->nodes.count; node++) {
        if (!components_in_cycle(&ways->components, node))
            continue;
        ARRAY_PUSH(nodes, node);
        ARRAY_PUSH(futures, ways_future(ways, node));
    }
    sort_by_keys(nodes.items, futures.items, nodes.count);
    for (size_t i = 0; i < nodes.count && budget_lasts(search->budget); i++) {
        for (size_t j = i + 1; j < nodes.count && futures.items[j] == futures.items[i]; j++) {
            uint32_t a = nodes.items[i], b = nodes.items[j];
            budget_spend(search->budget, 1);
            if (component_of(ways, a) > component_of(ways, b))
                trail_reach(pairs, (Tuple){a, b}, NO_ORIGIN, search->budget);
            else if (component_of(ways, a) < component_of(ways, b))
                trail_reach(pairs, (Tuple){b, a}, NO_ORIGIN, search->budget);
        }
    }
    ARRAY_FREE(nodes);
    ARRAY_FREE(futures);
}

static void connect_pairs(const Search *search, Pairs *pairs) {
    const Ways *ways = search->ways;
    ARRAY_PUSH(pairs->edges.starts, 0);
    for (uint32_t id = 0; id < pairs->nodes.tuples.count && budget_lasts(search->budget); id++) {
        Tuple pair = trail_at(&pairs->nodes, id);
        WAYS_EACH_EDGE(a, ways, pair.first) {
            if (!stays_in_cycle(ways, pair.first, a) || !budget_lasts(search->budget))
                continue;
            WAYS_EACH_EDGE(b, ways, pair.second)
            if (!letters_are_none(shared_letters(search, a, b)) &&
                stays_in_cycle(ways, pair.second, b))
                ARRAY_PUSH(pairs->edges.targets,
                           trail_reach(&pairs->nodes,
                                       (Tuple){target_of(ways, a), target_of(ways, b)}, NO_ORIGIN,
                                       search->budget));
        }
        ARRAY_PUSH(pairs->edges.starts, (uint32_t)pairs->edges.targets.count);
    }
}

/* The first and second paths of a triple go round their cycles, and the third changes over. */
static void advance_third(const Search *search, Trail *triples, uint32_t id, uint32_t a,
                          uint32_t b) {
    const Ways *ways = search->ways;
    Letters both = letters_common(ways->letters.items[a], ways->letters.items[b]);
    uint32_t third = trail_at(triples, id).third;
    WAYS_EACH_EDGE(c, ways, third) {
        uint32_t letter = letters_first(letters_common(both, shared_letters(search, a, c)));
        Tuple next = {target_of(ways, a), target_of(ways, b), target_of(ways, c)};
        if (letter != NO_ID && component_of(ways, next.third) >= component_of(ways, next.second))
            trail_reach(triples, next, (Origin){id, letter}, search->budget);
    }
}

static void advance_triple(const Search *search, const Pairs *pairs, uint32_t component,
                           Trail *triples, uint32_t id) {
    const Ways *ways = search->ways;
    Tuple triple = trail_at(triples, id);
    WAYS_EACH_EDGE(a, ways, triple.first) {
        if (!stays_in_cycle(ways, triple.first, a) || !budget_lasts(search->budget))
            continue;
        WAYS_EACH_EDGE(b, ways, triple.second) {
            if (letters_are_none(shared_letters(search, a, b)))
                continue;
            Tuple next = {target_of(ways, a), target_of(ways, b)};
            uint32_t pair = KEYSET_FIND(&pairs->nodes.tuples, next);
            if (budget_spend(search->budget, COST_OF_LOOKUP) && pair != NO_ID &&
                pairs->components.of[pair] == component)
                advance_third(search, triples, id, a, b);
        }
    }
}

static void try_changing_over(const Search *search, const Pairs *pairs, uint32_t pair,
                              Pumps *found) {
    Tuple ends = trail_at(&pairs->nodes, pair), goal = {ends.first, ends.second, ends.second};
    Trail triples = {0};
    trail_reach(&triples, (Tuple){ends.first, ends.second, ends.first}, NO_ORIGIN, search->budget);
    uint32_t reached = NO_ID;
    for (uint32_t id = 0;
         id < triples.tuples.count && reached == NO_ID && budget_lasts(search->budget); id++) {
        advance_triple(search, pairs, pairs->components.of[pair], &triples, id);
        reached = KEYSET_FIND(&triples.tuples, goal);
    }
    if (reached != NO_ID)
        pumps_add(found, pump_at(search, ends.first,
                                 trail_spell(&triples, triples.origins.items[reached],
                                             &search->ways->model->alphabet, NULL, search->arena)));
    trail_free(&triples);
}

/* If a path can change over at one pair of a component, it can at all. So one pair of each is
 * tried. */
void ambiguities_find_chained(Ambiguities *found, const Ways *ways, Budget *budget, Arena *arena) {
    const Search search = {ways, budget, arena};
    Pairs pairs = {0};
    add_pairs_of_cycles(&search, &pairs.nodes);
    connect_pairs(&search, &pairs);
    if (budget_lasts(budget))
        pairs.components = components_find(&pairs.edges);
    bool *is_tried = MEMORY_NEW(bool, pairs.components.count);
    for (uint32_t pair = 0; pair < pairs.nodes.tuples.count && budget_lasts(budget) &&
                            found->chained.count < CHAINED_MOST;
         pair++) {
        if (!components_in_cycle(&pairs.components, pair) || is_tried[pairs.components.of[pair]])
            continue;
        is_tried[pairs.components.of[pair]] = true;
        try_changing_over(&search, &pairs, pair, &found->chained);
    }
    free(is_tried);
    trail_free(&pairs.nodes);
    adjacency_free(&pairs.edges);
    components_free(&pairs.components);
}
