#include "pypy/analysis/jit_copies.h"

#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_operands.h"
#include "pypy/analysis/jit_walk.h"

/* Each costs a pass over the loop's traces. */
enum { COPIES_EXAMINED_MOST = 32 };

/* PyPy's trace_eagerness: so often a guard falls back to the interpreter before it gets
 * a bridge. */
enum { FAILURES_BEFORE_BRIDGE = 200 };

/* The arguments of copystrcontent. */
enum { FROM, TO, FROM_OFFSET, TO_OFFSET, LENGTH };

/* The part of a loop that repeats. */
typedef struct {
    Study *study;
    const Run *run;
    uint32_t trace;
    JitWalk start; /* on the label */
    const JitOp *first_label, *label, *jump;
    KeySet places;
} Body;

typedef enum { COPY_OTHER, COPY_GROWS, COPY_SHRINKS } CopyKind;

static CopyKind kind_of_copy(const Run *run, uint32_t trace, const JitOp *op) {
    if (!jit_op_is(run, op, "copystrcontent") && !jit_op_is(run, op, "copyunicodecontent"))
        return COPY_OTHER;
    Text length = jit_op_argument(run, op, LENGTH);
    const JitOp *made = jit_op_source(run, trace, op, jit_op_argument(run, op, TO));
    if (!made || made->kind != JIT_OP_ALLOCATION)
        return COPY_OTHER;
    if (text_equal(jit_op_argument(run, made, 0), length))
        return text_is(jit_op_argument(run, op, FROM_OFFSET), "0") ? COPY_OTHER : COPY_SHRINKS;
    const JitOp *measured = jit_op_source(run, trace, op, length);
    bool is_whole =
        (jit_op_is(run, measured, "strlen") || jit_op_is(run, measured, "unicodelen")) &&
        text_equal(jit_op_argument(run, measured, 0), jit_op_argument(run, op, FROM));
    return is_whole ? COPY_GROWS : COPY_OTHER;
}

/* Whether the next iteration has `after` where this one had `before`. */
static bool is_handed_on(const Body *body, Text before, Text after) {
    uint32_t position = jit_op_position(body->run, body->label, before);
    return position != NO_ID && text_equal(jit_op_argument(body->run, body->jump, position), after);
}

/* The object into whose field the body stores the value, or an empty text. */
static Text holder_of(const Body *body, Text value, StringId field) {
    for (const JitOp *op = body->label; op < body->jump; op++)
        if (jit_op_is(body->run, op, "setfield_gc") && op->descr == field &&
            text_equal(jit_op_argument(body->run, op, 1), value))
            return jit_op_argument(body->run, op, 0);
    return TEXT("");
}

/* Whether `after` replaces `before`: in a variable, in the object that wraps the string, or in an
 * attribute or a global that holds that object. */
static bool replaces(const Body *body, Text before, Text after) {
    enum { HOLDERS_MOST = 2 };
    for (size_t holders = 0; !is_handed_on(body, before, after); holders++) {
        const JitOp *read = jit_op_source(body->run, body->trace, body->jump, before);
        if (holders == HOLDERS_MOST || !jit_op_is(body->run, read, "getfield_gc"))
            return false;
        before = jit_op_argument(body->run, read, 0);
        after = holder_of(body, after, read->descr);
        if (text_starts(before, "ConstPtr(") && text_starts(after, "ConstPtr("))
            return true;
    }
    return true;
}

static bool is_numeric(const Run *run, const JitOp *op) {
    return jit_op_is(run, op, "float_") || jit_op_is(run, op, "int_add_ovf");
}

/* The optimizer puts off the copy until the string is needed, which can be lines later. The
 * bytecode that asked for it is the one that touches the string or its length, which a label has
 * just before it; or else the latest that can have. */
static JitWalk find_cause(const Body *body, JitWalk walk, const JitWalk *copy, bool grows) {
    const Run *run = body->run;
    Text string = jit_op_argument(run, copy->op, FROM);
    uint32_t position = jit_op_position(run, body->label, string);
    Text length =
        position && position != NO_ID ? jit_op_argument(run, body->label, position - 1) : string;
    JitWalk latest = *copy, earlier = *copy;
    while (jit_walk_next(&walk) && walk.op != copy->op) {
        Text opcode = jit_location_at(body->study, walk.place)->opcode;
        if (!text_is(opcode, "BINARY_OP") &&
            !(grows ? text_ends(opcode, "_ADD")
                    : text_ends(opcode, "_SUBSCR") || text_starts(opcode, "SLICE")))
            continue;
        if (walk.op->kind == JIT_OP_BYTECODE) {
            earlier = latest;
            latest = walk;
        } else if (grows && is_numeric(run, walk.op)) {
            latest = earlier;
        } else if (text_equal(run_text(run, walk.op->result), string) ||
                   jit_op_position(run, walk.op, length) != NO_ID) {
            return walk;
        }
    }
    return latest;
}

/* The log does not name variables, so an assignment that the body lacks may start a new string,
 * unless it is like += or is to a local of a function that was called. So may the string's own
 * assignment, if the trace comes to it by another way. Leaves the walk at its end. */
static bool may_start_anew(const Body *body, const JitWalk *cause, JitWalk *walk) {
    const JitPlace *places = walk->places->items;
    bool assigns = false, is_in_place = false, has_passed_cause = walk->place == cause->place;
    while (jit_walk_next(walk)) {
        Text opcode = places[walk->place].at.opcode;
        if (walk->op->kind != JIT_OP_BYTECODE)
            continue;
        has_passed_cause |= walk->place == cause->place;
        bool is_other_local = walk->depth > cause->depth && text_is(opcode, "STORE_FAST");
        bool is_own = places[walk->place].line_id == places[cause->place].line_id;
        if (text_starts(opcode, "STORE_") && !is_in_place && !is_other_local)
            assigns |=
                is_own ? !has_passed_cause : KEYSET_FIND(&body->places, walk->place) == NO_ID;
        if (!text_starts(opcode, "ROT_"))
            is_in_place = text_starts(opcode, "INPLACE_");
    }
    return assigns;
}

/* Advances the walk to a copy that adds to the end of a string, where the result is an argument of
 * the trace's jump. Returns its position there, or NO_ID if there is no more such. */
static uint32_t find_addition(const Run *run, uint32_t trace, JitWalk *walk) {
    const JitOp *jump = &walk->index->ops.items[walk->end - 1];
    for (size_t examined = 0; examined < COPIES_EXAMINED_MOST && jit_walk_next(walk);) {
        if (kind_of_copy(run, trace, walk->op) != COPY_GROWS ||
            !text_is(jit_op_argument(run, walk->op, TO_OFFSET), "0"))
            continue;
        examined++;
        const JitOp *source =
            jit_op_source(run, trace, walk->op, jit_op_argument(run, walk->op, FROM));
        if (source && !jit_op_is(run, source, "getfield_gc"))
            continue;
        Text grown = jit_op_argument(run, walk->op, TO);
        uint32_t position = jit_op_position(run, jump, grown);
        for (const JitOp *op = walk->op; position == NO_ID && op < jump; op++)
            if (jit_op_is(run, op, "setfield_gc") && text_equal(jit_op_argument(run, op, 1), grown))
                position = jit_op_position(run, jump, jit_op_argument(run, op, 0));
        if (position != NO_ID)
            return position;
    }
    return NO_ID;
}

/* Whether a bridge, too, adds to the string and hands it on. */
static bool adds_to_it(const Body *body, const JitWalk *cause, uint32_t bridge) {
    JitWalk walk = jit_walk(body->study, bridge);
    while (walk.place != cause->place)
        if (!jit_walk_next(&walk))
            return false;
    return find_addition(body->run, bridge, &walk) != NO_ID;
}

/* Every arrival at the loop counts, but for those by its own bridges that keep the string, and by
 * the interpreter before there were such bridges. */
static int64_t count_strings(const Body *body, const JitWalk *cause) {
    const JitIndex *index = run_jit(body->run);
    const JitLoops *loops = jit_loops(body->study);
    const JitTrace *trace = &index->traces.items[body->trace];
    bool is_peeled = trace->first_label != body->label->label;
    int64_t arrivals = is_peeled ? index->labels.items[trace->first_label].count : trace->count,
            kept = 0;
    for (uint32_t id = loops->next_trace[body->trace];
         id != NO_ID && index->traces.items[id].parent != NO_ID; id = loops->next_trace[id]) {
        JitWalk walk = jit_walk(body->study, id);
        bool may_be_new = may_start_anew(body, cause, &walk);
        if (!walk.op || jit_target_of(body->study, walk.op, id) != body->trace)
            continue;
        bool is_to_body = walk.op->label == body->label->label;
        if (!may_be_new || adds_to_it(body, cause, id))
            kept = jit_count_sum(kept,
                                 jit_count_sum(FAILURES_BEFORE_BRIDGE, is_to_body ? 0 : walk.runs));
        else if (is_to_body)
            arrivals = jit_count_sum(arrivals, walk.runs);
    }
    return arrivals == JIT_UNKNOWN || kept == JIT_UNKNOWN ? JIT_UNKNOWN : MAX(arrivals - kept, 1);
}

static void add_copy(JitCopies *copies, const Body *body, const JitWalk *cause, JitCopy copy) {
    copy.place = cause->place;
    copy.strings = count_strings(body, cause);
    if (copy.strings != JIT_UNKNOWN)
        ARRAY_PUSH(*copies, copy);
}

static void add_from_body(JitCopies *copies, const Body *body) {
    const Run *run = body->run;
    size_t examined = 0;
    for (JitWalk walk = body->start;
         examined < COPIES_EXAMINED_MOST && jit_walk_next(&walk) && walk.runs > 0;) {
        CopyKind kind = kind_of_copy(run, body->trace, walk.op);
        examined += kind != COPY_OTHER;
        if (kind == COPY_OTHER ||
            !replaces(body, jit_op_argument(run, walk.op, FROM), jit_op_argument(run, walk.op, TO)))
            continue;
        JitWalk cause = find_cause(body, body->start, &walk, kind == COPY_GROWS);
        add_copy(copies, body, &cause, (JitCopy){.grows = kind == COPY_GROWS, .copies = walk.runs});
    }
}

/* Whether the body leaves alone the variable that a jump to the loop has at that position. */
static bool leaves_alone(const Body *body, const JitOp *jump, uint32_t position) {
    const JitOp *label = jump->label == body->label->label ? body->label : body->first_label;
    Text variable = jit_op_argument(body->run, label, position);
    return is_handed_on(body, variable, variable);
}

/* A += that only some iterations reach can be in a bridge alone. */
static void add_from_bridge(JitCopies *copies, const Body *body, uint32_t bridge) {
    JitWalk copy = jit_walk(body->study, bridge), whole = copy;
    uint32_t position = copy.runs > 0 ? find_addition(body->run, bridge, &copy) : NO_ID;
    if (position == NO_ID)
        return;
    JitWalk cause = find_cause(body, whole, &copy, true);
    if (text_is(jit_location_at(body->study, cause.place)->opcode, "INPLACE_ADD") &&
        !may_start_anew(body, &cause, &whole) &&
        jit_target_of(body->study, whole.op, bridge) == body->trace &&
        leaves_alone(body, whole.op, position))
        add_copy(copies, body, &cause, (JitCopy){.grows = true, .copies = copy.runs});
}

/* False unless the trace ends in a jump to its last label. */
static bool find_body(Body *body) {
    for (JitWalk walk = jit_walk(body->study, body->trace); jit_walk_next(&walk);
         body->jump = walk.op) {
        if (walk.op->kind != JIT_OP_LABEL)
            continue;
        body->start = walk;
        body->label = walk.op;
        if (!body->first_label)
            body->first_label = walk.op;
    }
    return body->label && body->label->label != NO_ID && body->jump->kind == JIT_OP_JUMP &&
           body->jump->label == body->label->label;
}

void jit_copies_add(JitCopies *copies, Study *study, uint32_t trace) {
    const JitTrace *traces = run_jit(study->run)->traces.items;
    const uint32_t *next = jit_loops(study)->next_trace;
    Body body = {.study = study, .run = study->run, .trace = trace};
    if (traces[trace].kind != JIT_TRACE_LOOP || !find_body(&body) ||
        !jit_places(study)->items[body.start.place].is_python)
        return;
    for (JitWalk walk = body.start; jit_walk_next(&walk);)
        KEYSET_ADD(&body.places, walk.place);
    size_t before = copies->count;
    add_from_body(copies, &body);
    for (uint32_t id = next[trace];
         id != NO_ID && traces[id].parent != NO_ID && copies->count - before < COPIES_EXAMINED_MOST;
         id = next[id])
        add_from_bridge(copies, &body, id);
    keyset_free(&body.places);
}
