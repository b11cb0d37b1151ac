#include "hotspots/call_trees.h"

#include "hotspots/places.h"
#include "profile/chains.h"

#include <assert.h>

/* From the callees up, every chain adds entries of its own. Those with less time are not
 * followed. */
enum { FOLLOWED_ONE_IN = 2000 };

/* A tree while it is made. */
typedef struct {
    Study *study;
    const ProfileIndex *index;
    Calls calls;
    KeySet rows;                              /* a parent, and a function */
    KeySet call_keys;                         /* an entry, and a site */
    ARRAY(double) call_weights, most_weights; /* by those, and by entry */
} Tree;

static Call *entry_at(const Calls *calls, uint32_t row) {
    assert(row < calls->entries.count);
    return &calls->entries.items[row];
}

static void add_time(Call *entry, const Stack *stack) {
    if (entry->latest != stack)
        time_add(&entry->time, stack->time);
    entry->latest = stack;
}

static bool stays_in_unnamed_code(const ProfileIndex *index, const Site *call, const Site *callee) {
    return call->function == callee->function &&
           index->timing.functions.items[call->function].symbol == NO_ID;
}

Calls calls_list(Study *study) {
    const ProfileIndex *index = run_profile(study->run);
    Calls calls = {0};
    KeySet keys = {0};
    uint32_t *rows = array_of_no_ids(index->nodes.count);
    ARRAY_EACH(stack, index->stacks) {
        for (uint32_t id = stack->node; profile_node(index, id)->caller != NO_ID;
             id = profile_node(index, id)->caller) {
            uint32_t site = profile_node(index, profile_node(index, id)->caller)->site;
            const Site *call = &index->sites.items[site], *callee = profile_node_site(index, id);
            if (stays_in_unnamed_code(index, call, callee))
                continue;
            if (rows[id] == NO_ID) {
                CodePlace at = own_frame_of_site(study, call).place;
                StringId named = callee->routine == NO_ID ? site_callee(index, call) : NO_ID;
                const uint32_t key[] = {call->function, at.file, at.line, callee->function, named};
                rows[id] = KEYSET_ADD(&keys, key);
            }
            if (rows[id] == calls.entries.count)
                ARRAY_PUSH(calls.entries, (Call){site, callee->function});
            add_time(entry_at(&calls, rows[id]), stack);
            if (id == stack->node)
                time_add(&entry_at(&calls, rows[id])->own, stack->time);
        }
    }
    free(rows);
    keyset_free(&keys);
    return calls;
}

static uint32_t tree_row(Tree *tree, uint32_t parent, uint32_t function, uint32_t callee) {
    const uint32_t key[] = {parent, function};
    uint32_t row = KEYSET_ADD(&tree->rows, key);
    if (row == tree->calls.entries.count) {
        ARRAY_PUSH(tree->calls.entries, (Call){NO_ID, callee});
        ARRAY_PUSH(tree->calls.parents, parent);
        ARRAY_PUSH(tree->most_weights, -1);
    }
    return row;
}

static void tree_add_time(Tree *tree, uint32_t row, uint32_t call, Time time) {
    Call *entry = &tree->calls.entries.items[row];
    time_add(&entry->time, time);
    const uint32_t key[] = {row, call};
    uint32_t id = KEYSET_ADD(&tree->call_keys, key);
    ARRAY_COVER(tree->call_weights, id);
    tree->call_weights.items[id] += time.weight;
    if (tree->call_weights.items[id] > tree->most_weights.items[row]) {
        tree->most_weights.items[row] = tree->call_weights.items[id];
        entry->call = call;
    }
}

/* The tree starts at main, and leaves out the C library's steps to there. */
static bool starts_tree(const Tree *tree, const Site *site) {
    return chain_starts_at(
        run_text(tree->study->run, tree->index->timing.functions.items[site->function].symbol));
}

typedef struct {
    Time total;
    uint32_t row;
} NodeState;

static NodeState *measure_nodes(const Tree *tree) {
    const ProfileIndex *index = tree->index;
    NodeState *nodes = MEMORY_NEW(NodeState, index->nodes.count);
    ARRAY_EACH(stack, index->stacks)
        time_add(&nodes[stack->node].total, stack->time);
    for (uint32_t id = index->nodes.count; id-- > 0;) {
        uint32_t caller = profile_node(index, id)->caller;
        if (caller != NO_ID && !starts_tree(tree, profile_node_site(index, id)))
            time_add(&nodes[caller].total, nodes[id].total);
    }
    return nodes;
}

static void grow_from_callers(Tree *tree) {
    const ProfileIndex *index = tree->index;
    NodeState *nodes = measure_nodes(tree);
    for (uint32_t id = 0; id < index->nodes.count; id++) {
        const Site *site = profile_node_site(index, id);
        uint32_t caller = starts_tree(tree, site) ? NO_ID : profile_node(index, id)->caller;
        if (!nodes[id].total.samples)
            continue;
        if (caller != NO_ID && profile_node_site(index, caller)->function == site->function) {
            nodes[id].row = nodes[caller].row;
            continue;
        }
        nodes[id].row = tree_row(tree, caller == NO_ID ? NO_ID : nodes[caller].row, site->function,
                                 site->function);
        tree_add_time(tree, nodes[id].row,
                      caller == NO_ID ? NO_ID : profile_node(index, caller)->site, nodes[id].total);
    }
    ARRAY_EACH(stack, index->stacks)
        time_add(&entry_at(&tree->calls, nodes[stack->node].row)->own, stack->time);
    free(nodes);
}

/* A stack on its way up the tree. */
typedef struct {
    uint32_t node;
    uint32_t row;
    Time time;
} Climber;

typedef ARRAY(Climber) Climbers;

/* With a focus, the root is that function, wherever in a chain it stands. */
static Climbers start_from_callees(Tree *tree, Text focus) {
    const ProfileIndex *index = tree->index;
    Climbers climbers = {0};
    ARRAY_EACH(stack, index->stacks) {
        uint32_t node = stack->node;
        while (
            focus.length && node != NO_ID &&
            !function_has_focus(tree->study->run, profile_node_site(index, node)->function, focus))
            node = profile_node(index, node)->caller;
        if (node == NO_ID)
            continue;
        uint32_t function = profile_node_site(index, node)->function;
        ARRAY_PUSH(climbers,
                   (Climber){node, tree_row(tree, NO_ID, function, function), stack->time});
        tree_add_time(tree, ARRAY_LAST(climbers).row, NO_ID, stack->time);
    }
    return climbers;
}

/* False at the top of its chain. */
static bool climb(Tree *tree, Climber *climber) {
    const ProfileIndex *index = tree->index;
    const Site *callee = profile_node_site(index, climber->node);
    if (starts_tree(tree, callee))
        return false;
    while (climber->node != NO_ID &&
           profile_node_site(index, climber->node)->function == callee->function)
        climber->node = profile_node(index, climber->node)->caller;
    if (climber->node == NO_ID)
        return false;
    climber->row = tree_row(tree, climber->row, profile_node_site(index, climber->node)->function,
                            callee->function);
    tree_add_time(tree, climber->row, profile_node(index, climber->node)->site, climber->time);
    return true;
}

static void grow_from_callees(Tree *tree, Text focus) {
    Climbers climbers = start_from_callees(tree, focus);
    double least = 0;
    ARRAY_EACH(climber, climbers)
        least += climber->time.weight / FOLLOWED_ONE_IN;
    for (bool is_root = true; climbers.count; is_root = false) {
        size_t count = 0;
        ARRAY_EACH(climber, climbers)
            if ((is_root || tree->calls.entries.items[climber->row].time.weight >= least) &&
                climb(tree, climber))
                climbers.items[count++] = *climber;
        climbers.count = count;
    }
    ARRAY_FREE(climbers);
}

static Calls finish(Tree *tree) {
    keyset_free(&tree->rows);
    keyset_free(&tree->call_keys);
    ARRAY_FREE(tree->call_weights);
    ARRAY_FREE(tree->most_weights);
    return tree->calls;
}

Calls calls_from_callers(Study *study) {
    Tree tree = {study, run_profile(study->run)};
    grow_from_callers(&tree);
    return finish(&tree);
}

Calls calls_from_callees(Study *study, Text focus) {
    Tree tree = {study, run_profile(study->run)};
    grow_from_callees(&tree, focus);
    return finish(&tree);
}
