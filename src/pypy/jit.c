#include "pypy/jit.h"

/* Where the merged index's own items start. */
typedef struct {
    uint32_t log, trace, op, label, attempt, moment;
} Bases;

static uint32_t moved(uint32_t id, uint32_t base) {
    return id == NO_ID ? NO_ID : id + base;
}

static JitOp merge_op(JitOp op, const Bases *bases, const MergeMap *map) {
    if (op.kind == JIT_OP_BYTECODE) {
        op.location = merge_string(map, op.location);
        return op;
    }
    op.result = merge_string(map, op.result);
    op.name = merge_string(map, op.name);
    op.arguments = merge_string(map, op.arguments);
    if (op.kind == JIT_OP_LABEL || op.kind == JIT_OP_JUMP)
        op.label = moved(op.label, bases->label);
    else if (op.kind == JIT_OP_GUARD)
        op.bridge = moved(op.bridge, bases->trace);
    else
        op.descr = merge_string(map, op.descr);
    return op;
}

static JitTrace merge_trace(JitTrace trace, const Bases *bases, const MergeMap *map) {
    trace.log += bases->log;
    trace.location = merge_string(map, trace.location);
    trace.first_op += bases->op;
    trace.first_label += bases->label;
    trace.parent = moved(trace.parent, bases->trace);
    trace.invalidated = merge_string(map, trace.invalidated);
    return trace;
}

static JitAttempt merge_attempt(JitAttempt attempt, const Bases *bases, const MergeMap *map) {
    JitAttemptKey *key = &attempt.key;
    key->log += bases->log;
    key->reason = merge_string(map, key->reason);
    key->first = merge_string(map, key->first);
    key->last = merge_string(map, key->last);
    key->field = merge_string(map, key->field);
    key->longest = merge_string(map, key->longest);
    return attempt;
}

void jit_index_merge(JitIndex *index, const JitIndex *more, const MergeMap *map) {
    const Bases bases = {(uint32_t)index->logs.count,     (uint32_t)index->traces.count,
                         (uint32_t)index->ops.count,      (uint32_t)index->labels.count,
                         (uint32_t)index->attempts.count, (uint32_t)index->moments.count};
    ARRAY_EACH(log, more->logs) {
        ARRAY_PUSH(index->logs, *log);
        ARRAY_LAST(index->logs).input += map->first_input;
        ARRAY_LAST(index->logs).first_trace += bases.trace;
        ARRAY_LAST(index->logs).first_moment += bases.moment;
    }
    ARRAY_EACH(trace, more->traces)
        ARRAY_PUSH(index->traces, merge_trace(*trace, &bases, map));
    ARRAY_EACH(op, more->ops)
        ARRAY_PUSH(index->ops, merge_op(*op, &bases, map));
    ARRAY_EACH(label, more->labels)
        ARRAY_PUSH(index->labels,
                   (JitLabel){label->token, label->trace + bases.trace, label->count});
    ARRAY_EACH(attempt, more->attempts)
        ARRAY_PUSH(index->attempts, merge_attempt(*attempt, &bases, map));
    ARRAY_EACH(moment, more->moments)
        ARRAY_PUSH(index->moments, (JitMoment){moment->tick, moment->activity,
                                               moved(moment->attempt, bases.attempt)});
    ARRAY_EACH(event, more->events) {
        ARRAY_PUSH(index->events, *event);
        ARRAY_LAST(index->events).log += bases.log;
    }
    ARRAY_EACH(section, more->sections) {
        ARRAY_PUSH(index->sections, *section);
        ARRAY_LAST(index->sections).log += bases.log;
        ARRAY_LAST(index->sections).name = merge_string(map, section->name);
    }
}

void jit_index_free(JitIndex *index) {
    ARRAY_FREE(index->logs);
    ARRAY_FREE(index->traces);
    ARRAY_FREE(index->ops);
    ARRAY_FREE(index->labels);
    ARRAY_FREE(index->attempts);
    ARRAY_FREE(index->sections);
    ARRAY_FREE(index->moments);
    ARRAY_FREE(index->events);
}
