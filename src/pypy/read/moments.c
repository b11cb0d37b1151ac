#include "pypy/read/moments.h"

#include "pypy/analysis/jit_phases.h"

JitActivity pypy_moments_activity(Text section, JitActivity outer) {
    switch (jit_phase_of(section)) {
    case PHASE_TRACING:
    case PHASE_OPTIMIZER:
    case PHASE_BACKEND: return ACTIVITY_COMPILING;
    case PHASE_GC: return ACTIVITY_COLLECTOR;
    case PHASE_LOGGING: return ACTIVITY_LOGGING;
    default: return outer;
    }
}

void pypy_moments_add(JitIndex *index, uint64_t tick, JitActivity activity) {
    JitLog *log = &ARRAY_LAST(index->logs);
    bool goes_on = log->moment_count && ARRAY_LAST(index->moments).activity == activity;
    /* One attempt can begin inside another. */
    if (!tick || (goes_on && activity != ACTIVITY_COMPILING))
        return;
    ARRAY_PUSH(index->moments, (JitMoment){tick, activity, NO_ID});
    log->moment_count++;
    log->has_collections |= activity == ACTIVITY_COLLECTOR;
}

void pypy_moments_name_attempt(JitIndex *index, size_t first, uint32_t attempt) {
    for (size_t i = first; attempt != NO_ID && i < index->moments.count; i++) {
        JitMoment *moment = &index->moments.items[i];
        if (moment->activity == ACTIVITY_COMPILING && moment->attempt == NO_ID)
            moment->attempt = attempt;
    }
}

static bool take_named(Text *line, const char *name, uint64_t *number) {
    return text_take(line, name) && text_take_decimal(line, number);
}

bool pypy_moments_read_mark(JitIndex *index, Text line) {
    JitLog *log = &ARRAY_LAST(index->logs);
    JitClockMark mark;
    if (!take_named(&line, "process ", &log->process) || !take_named(&line, " tick ", &mark.tick) ||
        !take_named(&line, " time ", &mark.nanoseconds))
        return false;
    if (text_take(&line, " capture "))
        text_take_hex(&line, &log->capture);
    if (!log->first_mark.tick)
        log->first_mark = mark;
    log->last_mark = mark;
    return true;
}
