#include "machine/blocks.h"

#include <assert.h>

typedef struct {
    const Instructions *code;
    JumpTables jumps;
    Blocks blocks;
    uint32_t basic_count; /* the dispatch blocks come after these, first one for each table */
    uint32_t *block_of;   /* by instruction */
    bool *is_target;      /* by instruction: of a branch, a jump or a table */
    bool *is_reached;     /* by block: from the entry */
} Builder;

static const Instruction *last_of(const Builder *builder, uint32_t block) {
    return &builder->code->items[builder->blocks.items[block].end - 1];
}

static void mark_targets(Builder *builder) {
    ARRAY_EACH(instruction, *builder->code) {
        uint32_t target = instructions_target(builder->code, instruction);
        if (target != NO_ID)
            builder->is_target[target] = true;
    }
    ARRAY_EACH(table, builder->jumps.tables)
        ARRAY_EACH(target, table->targets)
            builder->is_target[*target] = true;
}

static void cut_blocks(Builder *builder) {
    const Instructions *code = builder->code;
    bool is_between = true; /* padding that nothing runs into is no part of a block */
    for (uint32_t i = 0; i < code->count; i++) {
        Flow flow = code->items[i].flow;
        if (is_between && i && !builder->is_target[i] && flow == FLOW_PADDING)
            continue;
        if (is_between || builder->is_target[i] || code->items[i - 1].flow == FLOW_BRANCH)
            ARRAY_PUSH(builder->blocks, (Block){.first = i});
        ARRAY_LAST(builder->blocks).end = i + 1;
        builder->block_of[i] = (uint32_t)builder->blocks.count - 1;
        is_between = !flow_falls_through(flow);
    }
    builder->basic_count = (uint32_t)builder->blocks.count;
}

static void add_edge(Builder *builder, uint32_t from, uint32_t to) {
    ARRAY_PUSH(builder->blocks.items[from].successors, to);
    ARRAY_PUSH(builder->blocks.items[to].predecessors, from);
}

static void add_direct_edges(Builder *builder) {
    for (uint32_t id = 0; id < builder->basic_count; id++) {
        const Instruction *last = last_of(builder, id);
        if (flow_falls_through(last->flow) && id + 1 < builder->basic_count)
            add_edge(builder, id, id + 1);
        uint32_t target = instructions_target(builder->code, last);
        if (target != NO_ID)
            add_edge(builder, id, builder->block_of[target]);
    }
}

static uint32_t add_dispatch(Builder *builder) {
    ARRAY_PUSH(builder->blocks, (Block){0});
    return (uint32_t)builder->blocks.count - 1;
}

static uint32_t table_of(const Builder *builder, uint32_t block) {
    return builder->jumps.table_of[builder->blocks.items[block].end - 1];
}

static void add_table_edges(Builder *builder) {
    ARRAY_EACH(table, builder->jumps.tables) {
        uint32_t dispatch = add_dispatch(builder);
        ARRAY_EACH(target, table->targets)
            add_edge(builder, dispatch, builder->block_of[*target]);
    }
    for (uint32_t id = 0; id < builder->basic_count; id++)
        if (table_of(builder, id) != NO_ID)
            add_edge(builder, id, builder->basic_count + table_of(builder, id));
}

static void mark_reached(Builder *builder, uint32_t start) {
    IdArray pending = {0};
    ARRAY_PUSH(pending, start);
    while (pending.count) {
        uint32_t id = pending.items[--pending.count];
        if (builder->is_reached[id])
            continue;
        builder->is_reached[id] = true;
        ARRAY_EACH(next, builder->blocks.items[id].successors)
            ARRAY_PUSH(pending, *next);
    }
    ARRAY_FREE(pending);
}

/* Whether the block ends in an indirect jump that may have targets which were not found. */
static bool is_open(const Builder *builder, uint32_t block) {
    uint32_t table = table_of(builder, block);
    return last_of(builder, block)->flow == FLOW_INDIRECT &&
           (table == NO_ID || !builder->jumps.tables.items[table].is_complete);
}

/* Gives each jump without a table a dispatch block. One that the entry does not reach is taken for
 * the end of a handler in threaded code, and shares that of the last reached jump before it. */
static void add_open_dispatches(Builder *builder) {
    uint32_t latest = NO_ID;
    for (uint32_t id = 0; id < builder->basic_count; id++) {
        if (!is_open(builder, id) || !builder->is_reached[id])
            continue;
        if (table_of(builder, id) == NO_ID)
            add_edge(builder, id, add_dispatch(builder));
        if (latest == NO_ID)
            latest = builder->blocks.items[id].successors.items[0];
    }
    for (uint32_t id = 0; id < builder->basic_count && latest != NO_ID; id++) {
        if (is_open(builder, id) && builder->is_reached[id])
            latest = builder->blocks.items[id].successors.items[0];
        else if (is_open(builder, id) && table_of(builder, id) == NO_ID)
            add_edge(builder, id, latest);
    }
}

/* For each block, the dispatch block of the open jump that it gets to in the fewest steps, or
 * NO_ID. The caller frees the array. */
static uint32_t *find_nearest_dispatches(const Builder *builder) {
    const Block *blocks = builder->blocks.items;
    uint32_t *nearest = array_of_no_ids(builder->blocks.count);
    IdArray queue = {0};
    for (uint32_t id = 0; id < builder->basic_count; id++) {
        if (is_open(builder, id) && blocks[id].successors.count) {
            nearest[id] = blocks[id].successors.items[0];
            ARRAY_PUSH(queue, id);
        }
    }
    for (size_t i = 0; i < queue.count; i++) {
        ARRAY_EACH(from, blocks[queue.items[i]].predecessors) {
            if (nearest[*from] == NO_ID) {
                nearest[*from] = nearest[queue.items[i]];
                ARRAY_PUSH(queue, *from);
            }
        }
    }
    ARRAY_FREE(queue);
    return nearest;
}

/* Some targets are in no table, as when a program keeps the addresses of labels in its own data.
 * A case in a loop leads back to its jump, so a block that nothing reaches is given to the open
 * jump that it leads to first. Blocks without predecessors are the likelier targets. */
static void add_edges_to_unreached(Builder *builder) {
    /* There are fewer jumps without a table than basic blocks. */
    builder->is_reached = MEMORY_NEW(bool, builder->blocks.count + builder->basic_count);
    mark_reached(builder, 0);
    add_open_dispatches(builder);
    uint32_t *nearest = find_nearest_dispatches(builder);
    enum { WITHOUT_PREDECESSORS, ALL_OTHERS, ROUND_COUNT };
    for (unsigned round = 0; round < ROUND_COUNT; round++) {
        for (uint32_t id = 0; id < builder->basic_count; id++) {
            bool is_due = round == ALL_OTHERS || !builder->blocks.items[id].predecessors.count;
            if (is_due && !builder->is_reached[id] && nearest[id] != NO_ID) {
                add_edge(builder, nearest[id], id);
                mark_reached(builder, id);
            }
        }
    }
    free(nearest);
    free(builder->is_reached);
}

Blocks blocks_find(const Instructions *code, ProgramData data) {
    if (!code->count)
        return (Blocks){0};
    Builder builder = {.code = code,
                       .jumps = jump_tables_find(code, data),
                       .block_of = array_of_no_ids(code->count),
                       .is_target = MEMORY_NEW(bool, code->count)};
    mark_targets(&builder);
    cut_blocks(&builder);
    assert(builder.blocks.items); /* the first instruction always starts a block */
    add_direct_edges(&builder);
    add_table_edges(&builder);
    add_edges_to_unreached(&builder);
    jump_tables_free(&builder.jumps);
    free(builder.block_of);
    free(builder.is_target);
    return builder.blocks;
}

void blocks_free(Blocks *blocks) {
    ARRAY_EACH(block, *blocks) {
        ARRAY_FREE(block->successors);
        ARRAY_FREE(block->predecessors);
    }
    ARRAY_FREE(*blocks);
}
