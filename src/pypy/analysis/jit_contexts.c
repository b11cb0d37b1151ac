#include "pypy/analysis/jit_contexts.h"

#include "pypy/analysis/jit_copies.h"
#include "pypy/analysis/jit_operands.h"
#include "pypy/analysis/jit_walk.h"

typedef struct {
    Study *study;
    const JitIndex *index;
    KeySet contexts;
    JitOpContext *of_op;
    uint32_t *of_trace;
} Builder;

/* The state of going through one trace. The contexts are NO_ID until there is one. */
typedef struct {
    uint32_t context;
    uint32_t object_maker, string_maker;
    uint32_t earlier_string_maker; /* in case the latest turns out to make something else */
    uint32_t allocation;           /* the operation whose object is being filled in, or NO_ID */
    JitCopies copies;              /* of the trace's loop */
} Cursor;

static JitContext context_at(const Builder *builder, uint32_t id) {
    assert(builder->contexts.keys && id < builder->contexts.count);
    return *KEYSET_AT(&builder->contexts, JitContext, id);
}

static uint32_t move_to(Builder *builder, uint32_t from, PlaceId place, uint32_t depth) {
    JitContext context = {place, depth, from};
    while (context.caller != NO_ID && context_at(builder, context.caller).depth >= depth)
        context.caller = context_at(builder, context.caller).caller;
    return KEYSET_ADD(&builder->contexts, context);
}

bool jit_op_copies_string(const Run *run, uint32_t op) {
    const JitIndex *index = run_jit(run);
    bool is_string = jit_op_is(run, &index->ops.items[op], "newstr") ||
                     jit_op_is(run, &index->ops.items[op], "newunicode");
    for (op++; is_string && op < index->ops.count && index->ops.items[op].kind == JIT_OP_OTHER;
         op++)
        if (jit_op_is(run, &index->ops.items[op], "copy"))
            return true;
    return false;
}

static bool is_whole_copy(const Cursor *cursor, PlaceId place) {
    ARRAY_EACH(copy, cursor->copies)
        if (copy->place == place)
            return true;
    return false;
}

static void pass_bytecode(Builder *builder, Cursor *cursor, const JitWalk *walk) {
    const JitLocation *at = &walk->places->items[walk->place].at;
    cursor->context = move_to(builder, cursor->context, walk->place, walk->depth);
    if (text_starts(at->opcode, "BUILD_"))
        cursor->object_maker = cursor->context;
    else if (text_is(at->function, "__init__") && walk->depth)
        cursor->object_maker = context_at(builder, cursor->context).caller;
    bool may_make_string =
        word_is_among(at->opcode, "INPLACE_ADD BINARY_ADD BINARY_SUBSCR BUILD_STRING");
    bool has_better = cursor->string_maker != NO_ID &&
                      is_whole_copy(cursor, context_at(builder, cursor->string_maker).place);
    if (is_whole_copy(cursor, walk->place) || (may_make_string && !has_better)) {
        cursor->earlier_string_maker = cursor->string_maker;
        cursor->string_maker = cursor->context;
    }
}

/* Whether the trace goes round or ends without another bytecode. */
static bool is_at_end(const JitWalk *walk) {
    for (uint32_t id = walk->next; id < walk->end; id++) {
        JitOpKind kind = walk->index->ops.items[id].kind;
        if (kind == JIT_OP_BYTECODE || kind == JIT_OP_LABEL)
            return kind == JIT_OP_LABEL;
    }
    return true;
}

static uint32_t context_of_allocation(const Builder *builder, const Cursor *cursor,
                                      const JitWalk *walk) {
    uint32_t maker = NO_ID;
    if (!jit_op_copies_string(builder->study->run, walk->next - 1))
        maker = is_at_end(walk) ? cursor->object_maker : NO_ID;
    else if (is_at_end(walk) || cursor->copies.count)
        maker = cursor->string_maker;
    return maker == NO_ID ? cursor->context : maker;
}

static bool fills_in(const Run *run, const JitOp *op) {
    return jit_op_is(run, op, "set") || jit_op_is(run, op, "copy") ||
           jit_op_is(run, op, "strsetitem") || jit_op_is(run, op, "zero_array");
}

static bool is_for_numbers_or_lists(const Run *run, const JitOp *op) {
    return jit_op_is(run, op, "int_add_ovf") || jit_op_is(run, op, "float_add") ||
           jit_op_is(run, op, "getarrayitem") || jit_op_is(run, op, "new_array");
}

static void pass_operation(Builder *builder, Cursor *cursor, const JitWalk *walk) {
    uint32_t id = walk->next - 1;
    JitOpContext *own = &builder->of_op[id];
    *own = (JitOpContext){cursor->context, id, walk->runs};
    if (walk->op->kind == JIT_OP_ALLOCATION) {
        own->context = context_of_allocation(builder, cursor, walk);
        cursor->allocation = id;
    } else if (cursor->allocation != NO_ID && fills_in(builder->study->run, walk->op)) {
        *own = builder->of_op[cursor->allocation];
    } else {
        cursor->allocation = NO_ID;
    }
    if (cursor->context == cursor->string_maker &&
        is_for_numbers_or_lists(builder->study->run, walk->op) &&
        !is_whole_copy(cursor, walk->place))
        cursor->string_maker = cursor->earlier_string_maker;
    if (walk->op->kind == JIT_OP_LABEL)
        cursor->object_maker = cursor->string_maker = NO_ID;
}

/* A bridge comes after its parent, so the context of its guard is known. */
static void add_trace(Builder *builder, uint32_t trace, Cursor *cursor) {
    const JitStart *start = &jit_starts(builder->study)[trace];
    bool has_parent = builder->index->traces.items[trace].parent != NO_ID;
    cursor->context =
        has_parent ? builder->of_op[start->op].context : move_to(builder, NO_ID, start->place, 0);
    cursor->object_maker = cursor->string_maker = cursor->allocation = NO_ID;
    builder->of_trace[trace] = cursor->context;
    if (!has_parent) {
        cursor->copies.count = 0;
        jit_copies_add(&cursor->copies, builder->study, trace);
    }
    for (JitWalk walk = jit_walk(builder->study, trace); jit_walk_next(&walk);) {
        if (walk.op->kind == JIT_OP_BYTECODE)
            pass_bytecode(builder, cursor, &walk);
        pass_operation(builder, cursor, &walk);
    }
}

const JitContexts *jit_contexts(Study *study) {
    if (jit_cache(study)->contexts)
        return jit_cache(study)->contexts;
    const JitIndex *index = run_jit(study->run);
    Builder builder = {study, index,
                       .of_op = ARENA_NEW(&study->arena, JitOpContext, index->ops.count),
                       .of_trace = ARENA_NEW(&study->arena, uint32_t, index->traces.count)};
    Cursor cursor = {0};
    for (uint32_t trace = 0; trace < index->traces.count; trace++)
        add_trace(&builder, trace, &cursor);
    ARRAY_FREE(cursor.copies);
    JitContext *items = ARENA_NEW(&study->arena, JitContext, builder.contexts.count);
    for (uint32_t id = 0; id < builder.contexts.count; id++)
        items[id] = context_at(&builder, id);
    keyset_free(&builder.contexts);
    jit_cache(study)->contexts = ARENA_NEW(&study->arena, JitContexts, 1);
    *jit_cache(study)->contexts = (JitContexts){items, builder.of_op, builder.of_trace};
    return jit_cache(study)->contexts;
}
