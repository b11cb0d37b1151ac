/* Havlak's method: a depth-first search numbers the blocks, an edge back to a block that is being
 * searched makes that a loop's header, and the loop is what reaches the edge from under it. */
#include "machine/flow.h"

#include "machine/blocks.h"

/* What the search knows of a block. */
typedef struct {
    uint32_t entered, left; /* its number in the search, and the highest under it; 0 if unreached */
    uint32_t searched;      /* how many of its successors */
    uint32_t loop;          /* the innermost */
    uint32_t merged_into;   /* the header of a loop that holds it, or itself */
} Node;

typedef struct {
    const Instructions *code;
    Blocks blocks;
    Node *nodes;              /* by block */
    IdArray order;            /* the blocks as the search entered them */
    IdArray parents, headers; /* by loop */
} Graph;

/* Searches from the block, without recursion: a routine may have any number of blocks. */
static void search(Graph *graph, uint32_t start) {
    IdArray path = {0};
    ARRAY_PUSH(path, start);
    while (path.count) {
        const IdArray *successors = &graph->blocks.items[ARRAY_LAST(path)].successors;
        Node *node = &graph->nodes[ARRAY_LAST(path)];
        if (!node->entered) {
            ARRAY_PUSH(graph->order, ARRAY_LAST(path));
            node->entered = (uint32_t)graph->order.count;
        }
        if (node->searched == successors->count) {
            node->left = (uint32_t)graph->order.count;
            path.count--;
            continue;
        }
        uint32_t next = successors->items[node->searched++];
        if (!graph->nodes[next].entered)
            ARRAY_PUSH(path, next);
    }
    ARRAY_FREE(path);
}

static bool is_under(const Node *node, const Node *above) {
    return node->entered >= above->entered && node->entered <= above->left;
}

/* The header of the outermost loop found so far that holds the block, or the block itself. */
static uint32_t representative(Graph *graph, uint32_t id) {
    Node *nodes = graph->nodes;
    while (nodes[id].merged_into != id) {
        nodes[id].merged_into = nodes[nodes[id].merged_into].merged_into;
        id = nodes[id].merged_into;
    }
    return id;
}

static void push_predecessors(const Graph *graph, uint32_t block, const Node *header,
                              IdArray *pending) {
    ARRAY_EACH(from, graph->blocks.items[block].predecessors)
        if (is_under(&graph->nodes[*from], header))
            ARRAY_PUSH(*pending, *from);
}

static void find_loop_of(Graph *graph, uint32_t header_id) {
    Node *header = &graph->nodes[header_id];
    IdArray pending = {0};
    push_predecessors(graph, header_id, header, &pending);
    if (pending.count) {
        header->loop = (uint32_t)graph->parents.count;
        ARRAY_PUSH(graph->parents, NO_ID);
        ARRAY_PUSH(graph->headers, header_id);
    }
    while (pending.count) {
        uint32_t id = representative(graph, pending.items[--pending.count]);
        if (id == header_id)
            continue;
        Node *member = &graph->nodes[id];
        member->merged_into = header_id;
        if (member->loop == NO_ID)
            member->loop = header->loop;
        else
            graph->parents.items[member->loop] = header->loop;
        push_predecessors(graph, id, header, &pending);
    }
    ARRAY_FREE(pending);
}

static bool is_in_loop(const Graph *graph, uint32_t block, uint32_t loop) {
    uint32_t own = graph->nodes[block].loop;
    while (own < loop)
        own = graph->parents.items[own];
    return own == loop;
}

static void mark_block(const Graph *graph, uint32_t id, Origin *origins) {
    const Block *block = &graph->blocks.items[id];
    uint32_t loop = graph->nodes[id].loop, header = graph->headers.items[loop];
    bool repeats = false, leaves = false;
    ARRAY_EACH(next, block->successors) {
        repeats |= *next == header;
        leaves |= !is_in_loop(graph, *next, loop);
    }
    for (uint32_t i = block->first; i < block->end; i++) {
        origins[i].loop = loop;
        origins[i].part = repeats || id == header ? LOOP_PART_END_BLOCK : LOOP_PART_BODY;
    }
    origins[block->first].starts_loop = id == header;
    Flow last = graph->code->items[block->end - 1].flow;
    if ((repeats || leaves) && (last == FLOW_BRANCH || !flow_falls_through(last)))
        origins[block->end - 1].part = LOOP_PART_BRANCH;
}

IdArray flow_find_loops(const Instructions *instructions, ProgramData data, Origin *origins) {
    Graph graph = {.code = instructions, .blocks = blocks_find(instructions, data)};
    graph.nodes = MEMORY_NEW(Node, graph.blocks.count);
    for (uint32_t id = 0; id < graph.blocks.count; id++)
        graph.nodes[id] = (Node){.loop = NO_ID, .merged_into = id};
    for (uint32_t id = 0; id < graph.blocks.count; id++)
        if (!graph.nodes[id].entered)
            search(&graph, id);
    for (size_t i = graph.order.count; i-- > 0;)
        find_loop_of(&graph, graph.order.items[i]);
    for (uint32_t id = 0; id < graph.blocks.count; id++) {
        const Block *block = &graph.blocks.items[id];
        if (graph.nodes[id].loop != NO_ID && block->first < block->end)
            mark_block(&graph, id, origins);
    }
    blocks_free(&graph.blocks);
    free(graph.nodes);
    ARRAY_FREE(graph.order);
    ARRAY_FREE(graph.headers);
    return graph.parents;
}
