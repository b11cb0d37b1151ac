/* Havlak's method: a depth-first search numbers the blocks, an edge back to a block that is being
 * searched makes that a loop's header, and the loop is what reaches the edge from under it. */
#include "profile/code/flow.h"

typedef struct {
    uint32_t first, last; /* instructions */
    IdArray successors, predecessors;
    bool is_target;         /* of a branch or a jump */
    uint32_t entered, left; /* its number in the search, and the highest under it; 0 if unreached */
    uint32_t searched;      /* how many of its successors */
    uint32_t loop;          /* the innermost */
    uint32_t merged_into;   /* the header of a loop that holds it, or itself */
} Block;

typedef struct {
    const Instructions *code;
    ARRAY(Block) blocks;
    uint32_t *block_of;       /* by instruction */
    IdArray order;            /* the blocks as the search entered them */
    IdArray parents, headers; /* by loop */
} Graph;

static bool ends_block(Flow flow) {
    return flow != FLOW_NEXT && flow != FLOW_PADDING && flow != FLOW_CALL;
}

/* The instruction that it branches or jumps to; NO_ID if there is none in this routine. */
static uint32_t target_of(const Instructions *code, const Instruction *from) {
    if (from->flow != FLOW_BRANCH && from->flow != FLOW_JUMP)
        return NO_ID;
    size_t at = instructions_from(code, from->target);
    return at < code->count && code->items[at].address == from->target ? (uint32_t)at : NO_ID;
}

static void cut_blocks(Graph *graph) {
    const Instructions *code = graph->code;
    bool *is_target = MEMORY_NEW(bool, code->count);
    ARRAY_EACH(instruction, *code) {
        uint32_t target = target_of(code, instruction);
        if (target != NO_ID)
            is_target[target] = true;
    }
    bool is_between = true; /* padding that nothing runs into is no part of a block */
    for (uint32_t i = 0; i < code->count; i++) {
        Flow flow = code->items[i].flow;
        if (is_between && i && !is_target[i] && flow == FLOW_PADDING)
            continue;
        if (is_between || is_target[i] || code->items[i - 1].flow == FLOW_BRANCH)
            ARRAY_PUSH(graph->blocks, (Block){.first = i,
                                              .is_target = is_target[i],
                                              .loop = NO_ID,
                                              .merged_into = (uint32_t)graph->blocks.count});
        ARRAY_LAST(graph->blocks).last = i;
        graph->block_of[i] = (uint32_t)graph->blocks.count - 1;
        is_between = ends_block(flow) && flow != FLOW_BRANCH;
    }
    free(is_target);
}

static void add_edge(Graph *graph, uint32_t from, uint32_t to) {
    ARRAY_PUSH(graph->blocks.items[from].successors, to);
    ARRAY_PUSH(graph->blocks.items[to].predecessors, from);
}

/* The callees after which some code follows that only their return can reach. */
static KeySet find_returning(const Graph *graph) {
    KeySet returning = {0};
    const Instruction *code = graph->code->items;
    ARRAY_EACH(block, graph->blocks)
        for (uint32_t i = block->first; i < block->last; i++)
            if (code[i].flow == FLOW_CALL && code[i + 1].flow != FLOW_PADDING)
                KEYSET_ADD(&returning, code[i].target);
    return returning;
}

/* A call of abort or the like is set aside, before a block that has nothing to do with it. */
static bool ends_in_fatal_call(const Graph *graph, const Block *block, const KeySet *returning) {
    const Instruction *last = &graph->code->items[block->last];
    while (last->flow == FLOW_PADDING && last > &graph->code->items[block->first])
        last--;
    if (last->flow != FLOW_CALL || !block->is_target || block == graph->blocks.items)
        return false;
    const Block *before = block - 1;
    uint32_t own = graph->block_of[block->first];
    bool is_run_into = before->successors.count && before->successors.items[0] == own;
    return !is_run_into && KEYSET_FIND(returning, last->target) == NO_ID;
}

static void add_direct_edges(Graph *graph) {
    KeySet returning = find_returning(graph);
    for (uint32_t id = 0; id < graph->blocks.count; id++) {
        const Block *block = &graph->blocks.items[id];
        const Instruction *last = &graph->code->items[block->last];
        bool runs_on = !ends_block(last->flow) || last->flow == FLOW_BRANCH;
        if (runs_on && id + 1 < graph->blocks.count &&
            !ends_in_fatal_call(graph, block, &returning))
            add_edge(graph, id, id + 1);
        uint32_t target = target_of(graph->code, last);
        if (target != NO_ID)
            add_edge(graph, id, graph->block_of[target]);
    }
    keyset_free(&returning);
}

static bool jumps_indirectly(const Graph *graph, uint32_t block) {
    return graph->code->items[graph->blocks.items[block].last].flow == FLOW_INDIRECT;
}

/* Searches from the block, without recursion: a routine may have any number of blocks. */
static void search(Graph *graph, uint32_t start) {
    IdArray path = {0};
    ARRAY_PUSH(path, start);
    while (path.count) {
        Block *block = &graph->blocks.items[ARRAY_LAST(path)];
        if (!block->entered) {
            ARRAY_PUSH(graph->order, ARRAY_LAST(path));
            block->entered = (uint32_t)graph->order.count;
        }
        if (block->searched == block->successors.count) {
            block->left = (uint32_t)graph->order.count;
            path.count--;
            continue;
        }
        uint32_t next = block->successors.items[block->searched++];
        if (!graph->blocks.items[next].entered)
            ARRAY_PUSH(path, next);
    }
    ARRAY_FREE(path);
}

static void search_all(Graph *graph) {
    graph->order.count = 0;
    ARRAY_EACH(block, graph->blocks)
        block->entered = block->left = block->searched = 0;
    for (uint32_t id = 0; id < graph->blocks.count; id++)
        if (!graph->blocks.items[id].entered)
            search(graph, id);
}

static bool is_under(const Block *block, const Block *above) {
    return block->entered >= above->entered && block->entered <= above->left;
}

/* Jump tables are not read. A block that nothing leads to is taken for a case of the last indirect
 * jump before it, among those that the routine's entry reaches directly; or else of the first. */
static void add_switch_edges(Graph *graph) {
    search_all(graph);
    const Block *blocks = graph->blocks.items;
    uint32_t count = (uint32_t)graph->blocks.count, jump = NO_ID;
    for (uint32_t id = count; id-- > 0;)
        if (jumps_indirectly(graph, id) && is_under(&blocks[id], blocks))
            jump = id;
    for (uint32_t id = 1; id < count && jump != NO_ID; id++) {
        bool is_orphan = true;
        ARRAY_EACH(from, blocks[id].predecessors)
            is_orphan &= blocks[*from].entered >= blocks[id].entered;
        if (is_orphan)
            add_edge(graph, jump, id);
        if (jumps_indirectly(graph, id) && is_under(&blocks[id], blocks))
            jump = id;
    }
}

/* The header of the outermost loop found so far that holds the block, or the block itself. */
static uint32_t representative(Graph *graph, uint32_t id) {
    Block *blocks = graph->blocks.items;
    while (blocks[id].merged_into != id) {
        blocks[id].merged_into = blocks[blocks[id].merged_into].merged_into;
        id = blocks[id].merged_into;
    }
    return id;
}

static void push_predecessors(const Graph *graph, const Block *block, const Block *header,
                              IdArray *pending) {
    ARRAY_EACH(from, block->predecessors)
        if (is_under(&graph->blocks.items[*from], header))
            ARRAY_PUSH(*pending, *from);
}

static void find_loop_of(Graph *graph, uint32_t header_id) {
    Block *header = &graph->blocks.items[header_id];
    IdArray pending = {0};
    push_predecessors(graph, header, header, &pending);
    if (pending.count) {
        header->loop = (uint32_t)graph->parents.count;
        ARRAY_PUSH(graph->parents, NO_ID);
        ARRAY_PUSH(graph->headers, header_id);
    }
    while (pending.count) {
        Block *member = &graph->blocks.items[representative(graph, pending.items[--pending.count])];
        if (member == header)
            continue;
        member->merged_into = header_id;
        if (member->loop == NO_ID)
            member->loop = header->loop;
        else
            graph->parents.items[member->loop] = header->loop;
        push_predecessors(graph, member, header, &pending);
    }
    ARRAY_FREE(pending);
}

static bool is_in_loop(const Graph *graph, uint32_t block, uint32_t loop) {
    uint32_t own = graph->blocks.items[block].loop;
    while (own < loop)
        own = graph->parents.items[own];
    return own == loop;
}

static void mark_block(const Graph *graph, uint32_t id, Stretch *stretches) {
    const Block *block = &graph->blocks.items[id];
    uint32_t header = graph->headers.items[block->loop];
    bool repeats = false, leaves = false;
    ARRAY_EACH(next, block->successors) {
        repeats |= *next == header;
        leaves |= !is_in_loop(graph, *next, block->loop);
    }
    for (uint32_t i = block->first; i <= block->last; i++) {
        stretches[i].loop = block->loop;
        stretches[i].part = repeats || id == header ? LOOP_PART_END_BLOCK : LOOP_PART_BODY;
    }
    if ((repeats || leaves) && ends_block(graph->code->items[block->last].flow))
        stretches[block->last].part = LOOP_PART_BRANCH;
}

IdArray flow_find_loops(const Instructions *instructions, Stretch *stretches) {
    Graph graph = {.code = instructions, .block_of = array_of_no_ids(instructions->count)};
    cut_blocks(&graph);
    add_direct_edges(&graph);
    add_switch_edges(&graph);
    search_all(&graph);
    for (size_t i = graph.order.count; i-- > 0;)
        find_loop_of(&graph, graph.order.items[i]);
    for (uint32_t id = 0; id < graph.blocks.count; id++)
        if (graph.blocks.items[id].loop != NO_ID)
            mark_block(&graph, id, stretches);
    ARRAY_EACH(block, graph.blocks) {
        ARRAY_FREE(block->successors);
        ARRAY_FREE(block->predecessors);
    }
    ARRAY_FREE(graph.blocks);
    free(graph.block_of);
    ARRAY_FREE(graph.order);
    ARRAY_FREE(graph.headers);
    return graph.parents;
}
