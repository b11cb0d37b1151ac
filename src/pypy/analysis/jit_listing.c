#include "pypy/analysis/jit_listing.h"

#include "pypy/analysis/jit_contexts.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/analysis/jit_walk.h"

/* The state of laying out one trace. The items are those that are open, or NO_ID. */
typedef struct {
    JitListing *listing;
    JitWalk walk;
    uint32_t trace, part_number;
    uint32_t parent, part, line, bytecode;
    bool in_prologue;
    PlaceId place; /* of the code that the present operation is there for */
    uint32_t depth;
} Cursor;

JitListing jit_listing_new(Study *study, JitLayout layout) {
    const JitIndex *index = run_jit(study->run);
    return (JitListing){.study = study,
                        .layout = layout,
                        .of_trace = array_of_no_ids(index->traces.count),
                        .of_label = array_of_no_ids(index->labels.count)};
}

void jit_listing_keep(JitListing *listing, Arena *arena) {
    arena_adopt(arena, listing->items.items);
    arena_adopt(arena, listing->parents.items);
    arena_adopt(arena, listing->of_trace);
    arena_adopt(arena, listing->of_label);
}

static uint32_t add_item(JitListing *listing, JitItem item, uint32_t parent) {
    ARRAY_PUSH(listing->items, item);
    if (listing->layout.as_tree)
        ARRAY_PUSH(listing->parents, parent);
    return (uint32_t)listing->items.count - 1;
}

static uint32_t add_here(Cursor *cursor, JitItemKind kind, uint32_t parent) {
    const JitWalk *walk = &cursor->walk;
    return add_item(cursor->listing,
                    (JitItem){.kind = kind,
                              .trace = cursor->trace,
                              .part = cursor->part_number,
                              .op = walk->next - 1,
                              .place = cursor->place,
                              .depth = cursor->depth,
                              .runs = walk->runs,
                              .fail_percent = JIT_UNKNOWN},
                    parent);
}

static JitItem *item_at(const Cursor *cursor, uint32_t item) {
    return &cursor->listing->items.items[item];
}

static void open_part(Cursor *cursor) {
    if (cursor->listing->layout.as_tree)
        cursor->part = add_here(cursor, ITEM_PART, cursor->parent);
    cursor->line = cursor->bytecode = NO_ID;
}

/* Without line numbers, a run of one function's bytecodes stands for a line. */
static bool is_on_open_line(const Cursor *cursor) {
    if (cursor->line == NO_ID)
        return false;
    const JitItem *line = item_at(cursor, cursor->line);
    const JitPlace *open = &cursor->walk.places->items[line->place],
                   *here = &cursor->walk.places->items[cursor->place];
    return (line->kind == ITEM_PROLOGUE) == cursor->in_prologue && line->depth == cursor->depth &&
           open->function_id == here->function_id && open->at.line == here->at.line;
}

static void open_line(Cursor *cursor) {
    if (is_on_open_line(cursor))
        return;
    cursor->line = add_here(cursor, cursor->in_prologue ? ITEM_PROLOGUE : ITEM_LINE, cursor->part);
    cursor->bytecode = NO_ID;
}

/* Returns the item under which operations go. */
static uint32_t open_bytecode(Cursor *cursor) {
    open_line(cursor);
    if (cursor->in_prologue)
        return cursor->line;
    if (cursor->bytecode == NO_ID || item_at(cursor, cursor->bytecode)->place != cursor->place)
        cursor->bytecode = add_here(cursor, ITEM_BYTECODE, cursor->line);
    return cursor->bytecode;
}

static void charge(JitItem *item, const JitOp *op, int64_t failures) {
    item->cost.operations += jit_op_is_work(op);
    item->cost.calls += op->kind == JIT_OP_CALL;
    item->cost.allocations += op->kind == JIT_OP_ALLOCATION;
    item->cost.guards += op->kind == JIT_OP_GUARD;
    double percent = jit_fail_percent(failures, item->runs);
    if (percent >= 0)
        item->fail_percent = MIN(MAX(item->fail_percent, 0) + percent, 100);
}

static Time time_here(const Cursor *cursor) {
    Study *study = cursor->listing->study;
    return run_has_jit_time(study->run) ? jit_times(study)->of_op[cursor->walk.next - 1]
                                        : (Time){0};
}

/* To the item, and to all above it. */
static void charge_time(JitListing *listing, uint32_t item, Time time) {
    for (; item != NO_ID && time.samples;
         item = listing->layout.as_tree ? listing->parents.items[item] : NO_ID)
        time_add(&listing->items.items[item].time, time);
}

static void add_operation(Cursor *cursor) {
    JitListing *listing = cursor->listing;
    const JitOp *op = cursor->walk.op;
    int64_t failures = op->kind == JIT_OP_GUARD && op->bridge != NO_ID
                           ? cursor->walk.index->traces.items[op->bridge].count
                           : JIT_UNKNOWN;
    uint32_t item =
        add_here(cursor, ITEM_OPERATION, listing->layout.as_tree ? open_bytecode(cursor) : NO_ID);
    charge(item_at(cursor, item), op, failures);
    charge_time(listing, item, time_here(cursor));
    while (listing->layout.as_tree && item != cursor->part) {
        item = listing->parents.items[item];
        charge(item_at(cursor, item), op, failures);
    }
}

/* What stands before a loop's first label only loads its state, so it is no part of its own. */
static void pass_label(Cursor *cursor) {
    if (!cursor->in_prologue) {
        cursor->part_number++;
        open_part(cursor);
    } else if (cursor->part != NO_ID) {
        item_at(cursor, cursor->part)->runs = cursor->walk.runs;
    }
    if (cursor->walk.op->label != NO_ID)
        cursor->listing->of_label[cursor->walk.op->label] = cursor->part;
}

static void pass_bytecode(Cursor *cursor) {
    const JitWalk *walk = &cursor->walk;
    JitListing *listing = cursor->listing;
    cursor->in_prologue = false;
    if (!listing->layout.as_tree)
        return;
    bool is_empty =
        walk->next == walk->end || walk->index->ops.items[walk->next].kind == JIT_OP_BYTECODE;
    open_line(cursor);
    if (is_empty && listing->layout.hide_noise)
        listing->noise_hidden++;
    else
        open_bytecode(cursor);
}

/* That of the code before its first operation and after its last. */
static Time time_outside_operations(Study *study, uint32_t id) {
    const JitTrace *trace = &run_jit(study->run)->traces.items[id];
    Time time = jit_times(study)->of_trace[id];
    for (uint32_t op = trace->first_op; op < trace->first_op + trace->op_count; op++) {
        time.samples -= jit_times(study)->of_op[op].samples;
        time.weight -= jit_times(study)->of_op[op].weight;
    }
    return time;
}

/* PyPy puts off an allocation, often to the loop's end. Its time counts for the line that made the
 * object, so where there is time, it is listed under that line. */
static void follow_walk(Cursor *cursor) {
    Study *study = cursor->listing->study;
    const JitWalk *walk = &cursor->walk;
    cursor->place = walk->place;
    cursor->depth = walk->depth;
    if (!run_has_jit_time(study->run) || !walk->op)
        return;
    const JitContexts *contexts = jit_contexts(study);
    JitOpContext own = contexts->of_op[walk->next - 1];
    if (walk->index->ops.items[own.subject].kind == JIT_OP_ALLOCATION) {
        cursor->place = contexts->items[own.context].place;
        cursor->depth = contexts->items[own.context].depth;
    }
}

static void add_trace(JitListing *listing, uint32_t trace, uint32_t parent) {
    Cursor cursor = {.listing = listing,
                     .walk = jit_walk(listing->study, trace),
                     .trace = trace,
                     .parent = parent,
                     .part = NO_ID,
                     .in_prologue =
                         jit_trace_is_root(run_jit(listing->study->run)->traces.items[trace].kind)};
    follow_walk(&cursor);
    open_part(&cursor);
    listing->of_trace[trace] = cursor.part;
    if (run_has_jit_time(listing->study->run))
        charge_time(listing, cursor.part, time_outside_operations(listing->study, trace));
    while (jit_walk_next(&cursor.walk)) {
        JitOpKind kind = cursor.walk.op->kind;
        follow_walk(&cursor);
        if (kind == JIT_OP_LABEL)
            pass_label(&cursor);
        if (kind == JIT_OP_BYTECODE)
            pass_bytecode(&cursor);
        else if (kind == JIT_OP_BOOKKEEPING && listing->layout.hide_noise &&
                 !time_here(&cursor).samples)
            listing->noise_hidden++;
        else
            add_operation(&cursor);
    }
}

/* The bridges of one loop that leave from one guard. */
typedef struct {
    JitBridgeTally tally;
    uint32_t item; /* 0 until it has one; the loop's own trace comes first */
} Bundle;

typedef struct {
    KeySet guards;
    ARRAY(Bundle) list;
} Bundles;

static Bundle *bundle_of(Bundles *bundles, Study *study, uint32_t bridge) {
    uint32_t id = KEYSET_ADD(&bundles->guards, jit_guards(study)->guard_of[bridge]);
    ARRAY_COVER(bundles->list, id);
    return &bundles->list.items[id];
}

static uint32_t parent_of_bridge(JitListing *listing, Bundle *bundle, uint32_t bridge,
                                 uint32_t root) {
    const JitBridgeTally *tally = &bundle->tally;
    if (tally->bridges < 2 || !listing->layout.as_tree)
        return root;
    if (!bundle->item)
        bundle->item =
            add_item(listing,
                     (JitItem){.kind = ITEM_BRIDGES,
                               .trace = bridge,
                               .bridges = tally->bridges,
                               .place = jit_starts(listing->study)[bridge].place,
                               .runs = tally->runs,
                               .fail_percent = jit_fail_percent(tally->failures, tally->passes)},
                     root);
    return bundle->item;
}

void jit_listing_add_loop(JitListing *listing, uint32_t loop_id) {
    Study *study = listing->study;
    const JitTrace *traces = run_jit(study->run)->traces.items;
    const JitLoops *loops = jit_loops(study);
    const JitLoop *loop = &loops->items[loop_id];
    uint32_t root = NO_ID;
    if (listing->layout.as_tree && listing->layout.with_loops && loop->first_trace != NO_ID)
        root = add_item(listing,
                        (JitItem){.kind = ITEM_LOOP,
                                  .trace = loop->first_trace,
                                  .place = loop->place,
                                  .runs = MAX(loop->iterations, loop->entries),
                                  .fail_percent = JIT_UNKNOWN},
                        NO_ID);
    Bundles bundles = {0};
    for (uint32_t id = loop->first_trace; id != NO_ID; id = loops->next_trace[id])
        if (traces[id].parent != NO_ID)
            jit_tally_add(&bundle_of(&bundles, study, id)->tally, study, id);
    for (uint32_t id = loop->first_trace; id != NO_ID; id = loops->next_trace[id])
        add_trace(listing, id,
                  traces[id].parent == NO_ID
                      ? root
                      : parent_of_bridge(listing, bundle_of(&bundles, study, id), id, root));
    keyset_free(&bundles.guards);
    ARRAY_FREE(bundles.list);
}
