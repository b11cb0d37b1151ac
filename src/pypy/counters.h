/* PyPy's JIT summaries. Each stays apart from the others: forked processes repeat their parent's
 * counts, so a sum would be wrong. */
#ifndef OPTSCOPE_PYPY_COUNTERS_H
#define OPTSCOPE_PYPY_COUNTERS_H

#include "core/merge.h"

typedef struct {
    StringId name;
    StringId label; /* as PyPy printed it */
    bool is_seconds;
    int64_t count;
    double seconds;
} Counter;

typedef struct {
    uint32_t input;
    uint32_t first, count; /* its stretch of `counters` */
} JitSummary;

typedef struct {
    ARRAY(JitSummary) summaries;
    ARRAY(Counter) counters;
} CounterIndex;

void counter_index_begin_summary(CounterIndex *index, uint32_t input);
/* Adds to the latest summary. */
void counter_index_add(CounterIndex *index, Counter counter);
/* NULL if the summary does not have it. */
const Counter *counter_index_find(const CounterIndex *index, const JitSummary *summary,
                                  StringId name);
void counter_index_merge(CounterIndex *index, const CounterIndex *more, const MergeMap *map);
void counter_index_free(CounterIndex *index);

static inline double counter_value(const Counter *counter) {
    return counter->is_seconds ? counter->seconds : (double)counter->count;
}

#endif
