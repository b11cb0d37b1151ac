#include "pypy/analysis/jit_chains.h"

#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_operands.h"
#include "pypy/analysis/jit_walk.h"

/* By the field from which the tested value was read. The first that fits decides, and an empty name
 * fits all. */
static const struct {
    const char *owner, *name;
    JitVariety variety;
} fields[] = {
    {"W_SRE_Pattern", "", VARIES_REGEXP},
    {"Function", "", VARIES_FUNCTION},
    {"Method", "w_function", VARIES_FUNCTION},
    {"Generator", "pycode", VARIES_GENERATOR},
    {"PyFrame", "pycode", VARIES_GENERATOR},
    {"W_TypeObject", "", VARIES_CLASS_OBJECT},
    {"", "map", VARIES_CLASS},
    {"", "w__class__", VARIES_CLASS},
    {"", "terminator", VARIES_CLASS},
    {"", "w_cls", VARIES_CLASS},
    {"PlainAttribute", "", VARIES_ATTRIBUTE},
    {"", "strategy", VARIES_STORAGE},
    {"", "dstrategy", VARIES_STORAGE},
};

static JitVariety variety_of_field(const Run *run, const JitOp *source) {
    Text owner, name;
    if (!source || !jit_op_field(run, source, &owner, &name))
        return VARIES_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (text_starts(owner, fields[i].owner) &&
            (!*fields[i].name || text_is(name, fields[i].name)))
            return fields[i].variety;
    return VARIES_UNKNOWN;
}

static JitVariety variety_of(Study *study, uint32_t bridge) {
    const Run *run = study->run;
    const JitStart *start = &jit_starts(study)[bridge];
    const JitOp *guard = &run_jit(run)->ops.items[start->op];
    Text name = run_text(run, guard->name), tested = jit_op_argument(run, guard, 0);
    if (text_is(name, "guard_true") || text_is(name, "guard_false"))
        return VARIES_BRANCH;
    if (!text_is(name, "guard_value") && !text_ends(name, "_class"))
        return VARIES_UNKNOWN;
    const JitOp *source =
        jit_op_source(run, run_jit(run)->traces.items[bridge].parent, guard, tested);
    /* An earlier guard of the chain knows where the value came from. */
    if (!source && jit_guards(study)->place_in_chain[bridge] > 1)
        return VARIES_UNKNOWN;
    JitVariety variety = variety_of_field(run, source);
    if (variety == VARIES_STORAGE)
        return variety;
    if (text_ends(name, "_class"))
        return VARIES_BUILT_IN_TYPE;
    if (variety != VARIES_UNKNOWN)
        return variety;
    if (!text_starts(tested, "p"))
        return VARIES_VALUE;
    /* A call tests a function's code, but a class itself. */
    bool is_call = text_starts(jit_location_at(study, start->place)->opcode, "CALL");
    return is_call && !jit_op_is(run, source, "call") ? VARIES_CLASS_OBJECT : VARIES_UNKNOWN;
}

/* A bridge can resume some bytecodes before its guard, and in a chain it repeats the guard. Returns
 * a walk that stands on that repeat, or else at the start. */
static JitWalk walk_from_guard(Study *study, uint32_t bridge) {
    const JitStart *start = &jit_starts(study)[bridge];
    JitWalk found = jit_walk(study, bridge);
    for (JitWalk walk = found; jit_walk_next(&walk) && walk.op->kind != JIT_OP_LABEL;) {
        if (walk.op->kind == JIT_OP_GUARD && walk.op->name == start->guard &&
            walk.place == start->place && walk.depth == start->depth)
            return walk;
    }
    return found;
}

JitSequel jit_sequel(Study *study, uint32_t bridge) {
    const JitStart *start = &jit_starts(study)[bridge];
    const JitPlaces *places = jit_places(study);
    uint32_t line = places->items[start->place].line_id;
    JitWalk walk = walk_from_guard(study, bridge);
    while (jit_walk_next(&walk)) {
        PlaceId place = walk.place;
        uint32_t called =
            walk.op->kind == JIT_OP_CALL ? jit_target_of(study, walk.op, bridge) : NO_ID;
        if (called != NO_ID)
            place = jit_starts(study)[called].place;
        if (called != NO_ID || walk.depth > start->depth)
            return (JitSequel){jit_place_or_regexp(places, place), 1, walk.runs};
        if (walk.depth < start->depth || places->items[place].line_id != line)
            break;
    }
    return (JitSequel){.place = JIT_NOWHERE};
}

static int by_runs(const void *left, const void *right) {
    const JitSequel *a = left, *b = right;
    return a->runs != b->runs ? ORDER(b->runs, a->runs) : ORDER(a->place, b->place);
}

static void add_sequel(JitChain *chain, KeySet *functions, Study *study, uint32_t bridge) {
    JitSequel sequel = jit_sequel(study, bridge);
    if (sequel.place == JIT_NOWHERE)
        return;
    uint32_t id = KEYSET_ADD(functions, jit_places(study)->items[sequel.place].function_id);
    if (id >= chain->sequels.count) {
        ARRAY_PUSH(chain->sequels, sequel);
        return;
    }
    JitSequel *known = &chain->sequels.items[id];
    known->bridges++;
    known->runs = jit_count_sum(known->runs, sequel.runs);
}

JitChain jit_chain(Study *study, uint32_t guard) {
    enum { METHODS_LEAST = 3 };
    const JitGuards *guards = jit_guards(study);
    const JitIndex *index = run_jit(study->run);
    const JitLog *log = &index->logs.items[guards->items[guard].log];
    JitChain chain = {0};
    KeySet functions = {0};
    uint32_t votes[VARIES_KINDS] = {0};
    for (uint32_t id = log->first_trace; id < log->first_trace + log->trace_count; id++) {
        if (guards->guard_of[id] != guard || index->traces.items[id].parent == NO_ID)
            continue;
        JitVariety variety = variety_of(study, id);
        if (variety != VARIES_UNKNOWN && ++votes[variety] > votes[chain.variety])
            chain.variety = variety;
        add_sequel(&chain, &functions, study, id);
    }
    keyset_free(&functions);
    if (chain.variety == VARIES_CLASS && chain.sequels.count >= METHODS_LEAST)
        chain.variety = VARIES_METHOD;
    ARRAY_SORT(chain.sequels, by_runs);
    return chain;
}
