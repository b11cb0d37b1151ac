/* Removing heads and searching again would take quadratic time on a deep nest. Instead, time runs
 * the other way: instructions are added from the highest pc down, and each addition can only join
 * loops into a larger one whose head it is. The moment at which each edge comes to lie inside a
 * loop is found by bisection, in O(edges * log instructions). */
#include "regexps/analysis/loop_nest.h"

/* An edge of one variant, between positions in its code. */
typedef struct {
    uint32_t ends[2];
    uint64_t count;
} Jump;

typedef struct {
    uint32_t index, low; /* of Tarjan's search; `index` is 0 before the visit */
    uint32_t component;
    uint32_t first_out; /* a chain through `next_out` */
} Node;

/* The jumps from `start` to `end` enter a loop when one of the positions `low` to `high` is added.
 * Position -1 stands for never. */
typedef struct {
    size_t start, end;
    int64_t low, high;
} Span;

typedef struct {
    const RegexpProfile *profile;
    const VariantProfile *variant;
    ARRAY(Jump) jumps;
    uint32_t *leaders; /* union-find over positions; a loop's leader is its head */
    Loop *loops;       /* by the head's position; `instructions` is 0 where there is none */
    uint32_t *outer;   /* by position: the head of the next loop around it, or around its own */
    uint64_t *inflow;  /* by head: all transfers into the loop's instructions */
    uint64_t *inside;  /* by head: those of them that come from the loop itself */
    Node *nodes;
    uint32_t *next_out;
    IdArray path, unassigned;
    uint32_t visits;
} Nesting;

static uint32_t leader(Nesting *nesting, uint32_t position) {
    uint32_t *leaders = nesting->leaders;
    while (leaders[position] != position)
        position = leaders[position] = leaders[leaders[position]];
    return position;
}

static Node *end_node(Nesting *nesting, size_t jump, size_t end) {
    return &nesting->nodes[leader(nesting, nesting->jumps.items[jump].ends[end])];
}

static void visit(Nesting *nesting, Node *node) {
    node->index = node->low = ++nesting->visits;
    ARRAY_PUSH(nesting->path, (uint32_t)(node - nesting->nodes));
    ARRAY_PUSH(nesting->unassigned, (uint32_t)(node - nesting->nodes));
}

/* Tarjan's algorithm, with a stack of its own. */
static void find_components_from(Nesting *nesting, Node *start) {
    visit(nesting, start);
    while (nesting->path.count) {
        Node *node = &nesting->nodes[ARRAY_LAST(nesting->path)];
        if (node->first_out != NO_ID) {
            Node *next = end_node(nesting, node->first_out, 1);
            if (!next->index) {
                visit(nesting, next); /* the same jump is looked at again on the way back */
                continue;
            }
            if (!next->component)
                node->low = MIN(node->low, next->low);
            node->first_out = nesting->next_out[node->first_out];
            continue;
        }
        nesting->path.count--;
        while (node->low == node->index && !node->component)
            nesting->nodes[nesting->unassigned.items[--nesting->unassigned.count]].component =
                node->index;
    }
}

static bool exists_from(const Jump *jump, int64_t position) {
    return MIN(jump->ends[0], jump->ends[1]) >= position;
}

/* Moves to the front the jumps that lie in a loop once `position` has been added. */
static size_t split_span(Nesting *nesting, Span span, int64_t position) {
    Jump *jumps = nesting->jumps.items;
    nesting->visits = 0;
    for (size_t i = span.start; i < span.end; i++)
        *end_node(nesting, i, 0) = *end_node(nesting, i, 1) = (Node){.first_out = NO_ID};
    for (size_t i = span.start; i < span.end; i++) {
        if (exists_from(&jumps[i], position)) {
            nesting->next_out[i] = end_node(nesting, i, 0)->first_out;
            end_node(nesting, i, 0)->first_out = (uint32_t)i;
        }
    }
    for (size_t i = span.start; i < span.end; i++)
        if (!end_node(nesting, i, 0)->index)
            find_components_from(nesting, end_node(nesting, i, 0));
    size_t middle = span.start;
    for (size_t i = span.start; i < span.end; i++) {
        if (!exists_from(&jumps[i], position) ||
            end_node(nesting, i, 0)->component != end_node(nesting, i, 1)->component)
            continue;
        Jump inside = jumps[i];
        jumps[i] = jumps[middle];
        jumps[middle++] = inside;
    }
    return middle;
}

static Loop lone_instruction(const Nesting *nesting, uint32_t position) {
    InstructionId id = nesting->variant->code[position];
    uint64_t count = nesting->profile->counts[id];
    return (Loop){.head = id,
                  .last = id,
                  .hottest = id,
                  .instructions = 1,
                  .steps = count,
                  .own_steps = count};
}

static void absorb(Nesting *nesting, uint32_t head, uint32_t member) {
    const RegexpProfile *profile = nesting->profile;
    Loop *loop = &nesting->loops[head];
    bool is_loop = nesting->loops[member].instructions > 0;
    Loop part = is_loop ? nesting->loops[member] : lone_instruction(nesting, member);
    loop->instructions += part.instructions;
    loop->steps += part.steps;
    loop->own_steps += is_loop ? 0 : part.steps;
    if (profile->positions[part.last] > profile->positions[loop->last])
        loop->last = part.last;
    uint64_t heat = profile->counts[part.hottest], best = profile->counts[loop->hottest];
    if (heat > best ||
        (heat == best && profile->positions[part.hottest] < profile->positions[loop->hottest]))
        loop->hottest = part.hottest;
    nesting->inflow[head] += nesting->inflow[member];
    nesting->inside[head] += nesting->inside[member];
    nesting->leaders[member] = nesting->outer[member] = head;
}

static void close_loop(Nesting *nesting, Span span) {
    uint32_t head = (uint32_t)span.low;
    Loop *loop = &nesting->loops[head];
    *loop = lone_instruction(nesting, head);
    for (const Jump *jump = nesting->jumps.items + span.start;
         jump < nesting->jumps.items + span.end; jump++) {
        uint32_t member = leader(nesting, jump->ends[1]);
        if (member != head)
            absorb(nesting, head, member);
        nesting->inside[head] += jump->count;
        loop->iterations += jump->ends[1] == head ? jump->count : 0;
    }
    loop->entries = nesting->inflow[head] - nesting->inside[head];
}

static void find_loops(Nesting *nesting) {
    ARRAY(Span) spans = {0};
    ARRAY_PUSH(spans, (Span){0, nesting->jumps.count, -1, (int64_t)nesting->variant->length - 1});
    while (spans.count) {
        Span span = spans.items[--spans.count];
        if (span.start == span.end || span.high < 0)
            continue;
        if (span.low == span.high) {
            close_loop(nesting, span);
            continue;
        }
        int64_t position = span.low + (span.high - span.low + 1) / 2;
        size_t middle = split_span(nesting, span, position);
        ARRAY_PUSH(spans, (Span){middle, span.end, span.low, position - 1});
        ARRAY_PUSH(spans, (Span){span.start, middle, position, span.high}); /* taken first */
    }
    ARRAY_FREE(spans);
}

static void collect_jumps(Nesting *nesting) {
    const RegexpProfile *profile = nesting->profile;
    for (uint32_t position = 0; position < nesting->variant->length; position++) {
        InstructionId id = nesting->variant->code[position];
        nesting->leaders[position] = position;
        for (uint32_t i = profile->edge_starts[id]; i < profile->edge_starts[id + 1]; i++) {
            Jump jump = {{position, profile->positions[profile->edges[i].to]},
                         profile->edges[i].count};
            nesting->inflow[jump.ends[1]] += jump.count;
            ARRAY_PUSH(nesting->jumps, jump);
        }
    }
}

typedef ARRAY(Loop) Loops;

static void publish(const Nesting *nesting, Loops *loops, uint32_t *innermost) {
    const InstructionId *code = nesting->variant->code;
    for (uint32_t position = 0; position < nesting->variant->length; position++) {
        uint32_t outer = nesting->outer[position];
        uint32_t around = outer == NO_ID ? NO_ID : innermost[code[outer]];
        Loop loop = nesting->loops[position];
        innermost[code[position]] = loop.instructions ? (uint32_t)loops->count : around;
        if (!loop.instructions)
            continue;
        loop.parent = around;
        loop.depth = around < loops->count ? loops->items[around].depth + 1 : 1;
        ARRAY_PUSH(*loops, loop);
    }
}

static void nest_variant(Study *study, const VariantProfile *variant, Loops *loops,
                         uint32_t *innermost) {
    Arena arena = {0};
    Nesting nesting = {.profile = regexp_profile(study),
                       .variant = variant,
                       .leaders = ARENA_NEW(&arena, uint32_t, variant->length),
                       .loops = ARENA_NEW(&arena, Loop, variant->length),
                       .outer = arena_adopt(&arena, array_of_no_ids(variant->length)),
                       .inflow = ARENA_NEW(&arena, uint64_t, variant->length),
                       .inside = ARENA_NEW(&arena, uint64_t, variant->length),
                       .nodes = ARENA_NEW(&arena, Node, variant->length)};
    collect_jumps(&nesting);
    nesting.next_out = ARENA_NEW(&arena, uint32_t, nesting.jumps.count);
    if (nesting.jumps.count)
        find_loops(&nesting);
    publish(&nesting, loops, innermost);
    ARRAY_FREE(nesting.jumps);
    ARRAY_FREE(nesting.path);
    ARRAY_FREE(nesting.unassigned);
    arena_free(&arena);
}

const LoopNest *loop_nest_unless_cancelled(Study *study, const Cancel *cancel) {
    RegexpProfile *profile = regexp_profile(study);
    if (profile->loops)
        return profile->loops;
    const RegexpIndex *index = run_regexps(study->run);
    uint32_t *innermost = MEMORY_NEW(uint32_t, index->instructions.count);
    Loops loops = {0};
    for (size_t i = 0; i < index->variants.count; i++) {
        if (cancel_at_step(cancel, i)) {
            free(innermost);
            ARRAY_FREE(loops);
            return NULL;
        }
        nest_variant(study, &profile->variants[profile->variant_order[i]], &loops, innermost);
    }
    LoopNest *nest = ARENA_NEW(&study->arena, LoopNest, 1);
    *nest = (LoopNest){arena_adopt(&study->arena, loops.items), (uint32_t)loops.count,
                       arena_adopt(&study->arena, innermost)};
    profile->loops = nest;
    return nest;
}

const LoopNest *loop_nest(Study *study) {
    return loop_nest_unless_cancelled(study, NULL);
}
