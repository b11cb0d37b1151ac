#include "pypy/analysis/jit_regexps.h"

#include "pypy/analysis/jit_walk.h"

typedef struct {
    Study *study;
    const JitTrace *traces;
    uint32_t *leaders; /* by trace: an earlier one of the same regexp, or itself */
    uint32_t *next;    /* by trace: the next root with the same leader, or NO_ID */
    KeySet codes;      /* of a log */
    IdArray counts;    /* by code: how many regexps have it so far */
    KeySet starts;     /* the positions at which each regexp has a trace */
} Sorter;

/* JIT_NOWHERE unless the trace starts in a regexp whose code is cut. */
static PlaceId cut_regexp_of(Study *study, uint32_t trace) {
    const JitPlace *place = &jit_places(study)->items[jit_starts(study)[trace].place];
    return text_ends(place->at.code, "...") ? place->regexp : JIT_NOWHERE;
}

static uint32_t leader_of(const Sorter *sorter, uint32_t trace) {
    while (sorter->leaders[trace] != trace)
        trace = sorter->leaders[trace] = sorter->leaders[sorter->leaders[trace]];
    return trace;
}

static void join_targets(Sorter *sorter, uint32_t trace, PlaceId regexp) {
    for (JitWalk walk = jit_walk(sorter->study, trace); jit_walk_next(&walk);) {
        uint32_t target = jit_target_of(sorter->study, walk.op, trace);
        if (target == NO_ID || cut_regexp_of(sorter->study, target) != regexp)
            continue;
        uint32_t a = leader_of(sorter, trace), b = leader_of(sorter, target);
        sorter->leaders[MAX(a, b)] = MIN(a, b);
    }
}

typedef struct {
    uint32_t code, ordinal, location, kind;
} Start;

static Start start_of(const Sorter *sorter, uint32_t code, uint32_t ordinal, uint32_t trace) {
    return (Start){code, ordinal, sorter->traces[trace].location, sorter->traces[trace].kind};
}

static bool fits(const Sorter *sorter, uint32_t code, uint32_t ordinal, uint32_t first) {
    for (uint32_t trace = first; trace != NO_ID; trace = sorter->next[trace]) {
        Start start = start_of(sorter, code, ordinal, trace);
        if (KEYSET_FIND(&sorter->starts, start) != NO_ID)
            return false;
    }
    return true;
}

static void assign(Sorter *sorter, uint32_t first, uint32_t *ordinals) {
    const uint32_t key[] = {sorter->traces[first].log, cut_regexp_of(sorter->study, first)};
    uint32_t code = KEYSET_ADD(&sorter->codes, key);
    ARRAY_COVER(sorter->counts, code);
    uint32_t later = sorter->counts.items[code];
    while (later && !fits(sorter, code, later - 1, first))
        later--;
    uint32_t ordinal = later ? later - 1 : sorter->counts.items[code]++;
    for (uint32_t trace = first; trace != NO_ID; trace = sorter->next[trace]) {
        Start start = start_of(sorter, code, ordinal, trace);
        KEYSET_ADD(&sorter->starts, start);
        ordinals[trace] = ordinal;
    }
}

uint32_t *jit_regexps_tell_apart(Study *study) {
    uint32_t count = (uint32_t)run_jit(study->run)->traces.count;
    Sorter sorter = {.study = study,
                     .traces = run_jit(study->run)->traces.items,
                     .leaders = MEMORY_NEW(uint32_t, count),
                     .next = array_of_no_ids(count)};
    for (uint32_t trace = 0; trace < count; trace++)
        sorter.leaders[trace] = trace;
    for (uint32_t trace = 0; trace < count; trace++)
        if (cut_regexp_of(study, trace) != JIT_NOWHERE)
            join_targets(&sorter, trace, cut_regexp_of(study, trace));
    uint32_t *firsts = array_of_no_ids(count), *ordinals = MEMORY_NEW(uint32_t, count);
    for (uint32_t trace = count; trace-- > 0;) {
        if (!jit_trace_is_root(sorter.traces[trace].kind) ||
            cut_regexp_of(study, trace) == JIT_NOWHERE)
            continue;
        sorter.next[trace] = firsts[leader_of(&sorter, trace)];
        firsts[leader_of(&sorter, trace)] = trace;
    }
    for (uint32_t leader = 0; leader < count; leader++)
        if (firsts[leader] != NO_ID)
            assign(&sorter, firsts[leader], ordinals);
    free(firsts);
    free(sorter.leaders);
    free(sorter.next);
    keyset_free(&sorter.codes);
    keyset_free(&sorter.starts);
    ARRAY_FREE(sorter.counts);
    return ordinals;
}
