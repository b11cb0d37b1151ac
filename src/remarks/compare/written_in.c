#include "remarks/compare/written_in.h"

#include "base/sort.h"
#include "remarks/analysis/calls.h"
#include "remarks/analysis/symbols.h"

static uint64_t place_key(Location at) {
    return (uint64_t)at.file << 32 | at.line;
}

static void add_start(FunctionStarts *starts, Location at, StringId symbol) {
    if (!at.line)
        return;
    ARRAY_PUSH(starts->places, place_key(at));
    ARRAY_PUSH(starts->symbols, symbol);
}

FunctionStarts function_starts_find(Study *study) {
    FunctionStarts starts = {study};
    const RemarkIndex *index = run_remarks(study->run);
    ARRAY_EACH(record, index->sizes) {
        const Remark *remark = remark_at(index, record->remark);
        if (remark_has_function(study, record->remark))
            add_start(&starts, remark->location, remark->symbol);
    }
    StringId callee = run_find(study->run, "Callee"), caller = run_find(study->run, "Caller");
    for (uint32_t id = 0; id < index->arguments.count; id++) {
        const Argument *argument = KEYSET_AT(&index->arguments, Argument, id);
        if (argument->key == callee || argument->key == caller)
            add_start(&starts, argument->location, argument->value);
    }
    sort_by_keys(starts.symbols.items, starts.places.items, starts.places.count);
    return starts;
}

void function_starts_free(FunctionStarts *starts) {
    ARRAY_FREE(starts->places);
    ARRAY_FREE(starts->symbols);
}

/* The function that starts last above the place, or NO_ID. */
static StringId function_above(const FunctionStarts *starts, Location at) {
    size_t low = 0, high = starts->places.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (starts->places.items[middle] <= place_key(at))
            low = middle + 1;
        else
            high = middle;
    }
    while (low-- > 0 && starts->places.items[low] >> 32 == at.file)
        if (!symbols_has_lambda(starts->study, starts->symbols.items[low]))
            return starts->symbols.items[low];
    return NO_ID;
}

Text loop_written_in(const FunctionStarts *starts, const LoopVerdict *loop) {
    Study *study = starts->study;
    const Remark *remark = study_remark(study, loop->remark);
    StringId symbol = NO_ID;
    if (remark_producer(study, loop->remark) == &gcc_producer) {
        const Argument *innermost = remark_argument(study, loop->remark, "Written in");
        symbol = innermost ? innermost->value : NO_ID;
    } else {
        symbol = function_above(starts, remark->location);
    }
    return symbols_own_name(study, symbol == NO_ID ? remark->symbol : symbol);
}
