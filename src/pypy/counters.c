#include "pypy/counters.h"

void counter_index_begin_summary(CounterIndex *index, uint32_t input) {
    ARRAY_PUSH(index->summaries, (JitSummary){input, (uint32_t)index->counters.count, 0});
}

void counter_index_add(CounterIndex *index, Counter counter) {
    ARRAY_PUSH(index->counters, counter);
    ARRAY_LAST(index->summaries).count++;
}

const Counter *counter_index_find(const CounterIndex *index, const JitSummary *summary,
                                  StringId name) {
    for (uint32_t i = summary->first; i < summary->first + summary->count; i++)
        if (index->counters.items[i].name == name)
            return &index->counters.items[i];
    return NULL;
}

void counter_index_merge(CounterIndex *index, const CounterIndex *more, const MergeMap *map) {
    ARRAY_EACH(summary, more->summaries) {
        counter_index_begin_summary(index, map->first_input + summary->input);
        for (uint32_t i = 0; i < summary->count; i++) {
            Counter counter = more->counters.items[summary->first + i];
            counter.name = merge_string(map, counter.name);
            counter.label = merge_string(map, counter.label);
            counter_index_add(index, counter);
        }
    }
}

void counter_index_free(CounterIndex *index) {
    ARRAY_FREE(index->summaries);
    ARRAY_FREE(index->counters);
}
