#include "machine/hot_path.h"

#include "machine/blocks.h"

/* A few quick instructions may run in every iteration and still get no samples, so a short block is
 * taken on trust. Each further instruction, or a call, must earn this share of the heat, or the
 * block counts as a rare detour. */
enum { TRUSTED_INSTRUCTIONS = 4 };
static const double toll_share = 0.001;

typedef struct {
    uint32_t searched; /* how many of its successors */
    bool is_entered, is_left;
    bool reaches_end;
    double heat;   /* of the best path from here on */
    uint32_t next; /* on that path, or NO_ID */
} Node;

typedef struct {
    const HotRegion *region;
    Blocks blocks;
    Node *nodes;
    uint32_t head;
    double toll;
} Search;

static bool read_nothing(void *context, uint64_t address, size_t size, uint64_t *value) {
    (void)context, (void)address, (void)size;
    *value = 0;
    return false;
}

static bool is_inside(const Search *search, uint32_t id) {
    const Block *block = &search->blocks.items[id];
    return block->first == block->end || search->region->is_inside[block->first];
}

static bool ends_path(const Search *search, const Block *block) {
    if (!search->region->repeats)
        return !block->successors.count && block->first < block->end &&
               search->region->code->items[block->end - 1].flow != FLOW_STOP;
    ARRAY_EACH(next, block->successors)
        if (*next == search->head)
            return true;
    return false;
}

static double worth_of(const Search *search, const Block *block) {
    double worth = search->toll / TRUSTED_INSTRUCTIONS;
    for (uint32_t i = block->first; i < block->end; i++) {
        bool is_trusted = i - block->first < TRUSTED_INSTRUCTIONS &&
                          search->region->code->items[i].flow != FLOW_CALL;
        worth += search->region->heat[i] - (is_trusted ? 0 : search->toll);
    }
    return worth;
}

/* Its successors are finished, except those that lead back into the search. */
static void finish(Search *search, uint32_t id) {
    const Block *block = &search->blocks.items[id];
    Node *node = &search->nodes[id];
    node->reaches_end = ends_path(search, block);
    node->next = NO_ID;
    ARRAY_EACH(successor, block->successors) {
        const Node *next = &search->nodes[*successor];
        if (next->is_left && next->reaches_end && (!node->reaches_end || next->heat > node->heat))
            *node = (Node){
                .is_entered = true, .reaches_end = true, .heat = next->heat, .next = *successor};
    }
    node->heat += worth_of(search, block);
    node->is_left = true;
}

static void search_from_head(Search *search) {
    IdArray path = {0};
    ARRAY_PUSH(path, search->head);
    while (path.count) {
        const IdArray *successors = &search->blocks.items[ARRAY_LAST(path)].successors;
        Node *node = &search->nodes[ARRAY_LAST(path)];
        node->is_entered = true;
        if (node->searched == successors->count) {
            finish(search, path.items[--path.count]);
            continue;
        }
        uint32_t next = successors->items[node->searched++];
        if (!search->nodes[next].is_entered && is_inside(search, next))
            ARRAY_PUSH(path, next);
    }
    ARRAY_FREE(path);
}

static double toll_of(const HotRegion *region) {
    double heat = 0;
    for (size_t i = 0; i < region->code->count; i++)
        heat += region->heat[i];
    return toll_share * heat;
}

IdArray hot_path_find(const HotRegion *region) {
    Search search = {region, blocks_find(region->code, (ProgramData){read_nothing}),
                     .toll = toll_of(region)};
    search.nodes = MEMORY_NEW(Node, search.blocks.count);
    for (uint32_t id = 0; id < search.blocks.count; id++)
        if (region->head >= search.blocks.items[id].first &&
            region->head < search.blocks.items[id].end)
            search.head = id;
    search_from_head(&search);
    IdArray path = {0};
    for (uint32_t id = search.head; id != NO_ID && search.nodes[id].reaches_end;
         id = search.nodes[id].next)
        for (uint32_t i = search.blocks.items[id].first; i < search.blocks.items[id].end; i++)
            ARRAY_PUSH(path, i);
    free(search.nodes);
    blocks_free(&search.blocks);
    return path;
}
