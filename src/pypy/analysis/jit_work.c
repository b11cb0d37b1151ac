#include "pypy/analysis/jit_work.h"

#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_operands.h"
#include "pypy/analysis/jit_walk.h"

/* Not one that is seldom made, nor one that is as cheap as a few operations. */
static bool is_costly_call(const Run *run, const JitOp *op) {
    return op->kind == JIT_OP_CALL && !jit_op_is(run, op, "cond_call") &&
           !(jit_op_has_descr(op) && text_contains(run_text(run, op->descr), " EF=0"));
}

static double operations_of(Study *study, const JitLoop *loop) {
    double sum = 0;
    for (uint32_t id = loop->first_trace; id != NO_ID; id = jit_loops(study)->next_trace[id])
        for (JitWalk walk = jit_walk(study, id); jit_walk_next(&walk);)
            if (jit_op_is_work(walk.op) && walk.runs > 0)
                sum += (double)walk.runs;
    return sum;
}

/* The runs of each callee, and of allocations, on each line. */
typedef struct {
    Interner callees;
    KeySet keys;
    ARRAY(double) runs;
} Sites;

static void add_site(JitWork *work, Sites *sites, const Run *run, const JitWalk *walk) {
    bool is_call = walk->op->kind == JIT_OP_CALL;
    PlaceId place = walk->python.place == JIT_NOWHERE ? walk->place : walk->python.place;
    const uint32_t key[] = {walk->places->items[place].line_id,
                            is_call ? interner_add(&sites->callees, jit_op_callee(run, walk->op))
                                    : NO_ID};
    uint32_t id = KEYSET_ADD(&sites->keys, key);
    ARRAY_COVER(sites->runs, id);
    sites->runs.items[id] += (double)walk->runs;
    *(is_call ? &work->calls : &work->allocations) += (double)walk->runs;
    if (sites->runs.items[id] <= work->runs)
        return;
    work->costly = walk->op;
    work->place = place;
    work->is_in_regexp = walk->places->items[walk->place].regexp != JIT_NOWHERE;
    work->runs = sites->runs.items[id];
}

static void add_sites(JitWork *work, Study *study, JitOpKind kind) {
    const JitLoops *loops = jit_loops(study);
    Sites sites = {0};
    for (uint32_t id = loops->items[work->loop].first_trace; id != NO_ID;
         id = loops->next_trace[id])
        for (JitWalk walk = jit_walk(study, id); jit_walk_next(&walk);)
            if (walk.runs > 0 && walk.op->kind == kind &&
                (kind != JIT_OP_CALL || is_costly_call(study->run, walk.op)))
                add_site(work, &sites, study->run, &walk);
    interner_free(&sites.callees);
    keyset_free(&sites.keys);
    ARRAY_FREE(sites.runs);
}

JitWork jit_busiest_loop(Study *study, uint32_t log) {
    enum { ALLOCATIONS_TO_A_CALL = 10 };
    const JitLoops *loops = jit_loops(study);
    JitWork work = {.loop = NO_ID};
    for (uint32_t id = 0; id < loops->count; id++) {
        double operations =
            loops->items[id].log == log ? operations_of(study, &loops->items[id]) : 0;
        work.operations_of_log += operations;
        if (operations > work.operations) {
            work.operations = operations;
            work.loop = id;
        }
    }
    if (work.loop == NO_ID)
        return work;
    add_sites(&work, study, JIT_OP_ALLOCATION);
    work.runs /= ALLOCATIONS_TO_A_CALL;
    add_sites(&work, study, JIT_OP_CALL);
    return work;
}
