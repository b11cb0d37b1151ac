#include "remarks/read/link_time.h"

#include "base/path.h"

/* Clang names the linker's records app.opt.ld.yaml or app-opt.ld.yaml, and --run app.lto.opt.yaml.
 * Those of ThinLTO have a number as well, and come from the only look. */
static bool is_from_linker(const Run *run, uint32_t input) {
    Text name = path_ending(run_input_path(run, input), 1);
    return text_contains(name, ".lto.opt.") ||
           (text_contains(name, "opt.ld.") && !text_contains(name, ".thin."));
}

static bool is_reason_for(const RemarkIndex *index, RemarkRecord record, RemarkRecord verdict) {
    return (record.event == EVENT_REASON || record.event == EVENT_FINAL_REASON) &&
           record.input == verdict.input &&
           remark_at(index, record.remark)->symbol == remark_at(index, verdict.remark)->symbol;
}

/* The vectorizer may give up on an earlier loop with a final reason and no verdict. */
static bool ends_other_loop(const RemarkIndex *index, RemarkRecord record, Location loop) {
    return record.event == EVENT_FINAL_REASON &&
           !location_equal(remark_at(index, record.remark)->location, loop);
}

static void drop_misses(RemarkIndex *index, const bool *is_linker, const KeySet *judged) {
    RemarkRecord *records = index->vectorizer.items;
    size_t count = 0;
    ARRAY_EACH(record, index->vectorizer) {
        Location loop = remark_at(index, record->remark)->location;
        bool is_overruled = record->event == EVENT_MISSED && !is_linker[record->input] &&
                            KEYSET_FIND(judged, loop) != NO_ID;
        if (!is_overruled) {
            records[count++] = *record;
            continue;
        }
        while (count && is_reason_for(index, records[count - 1], *record) &&
               !ends_other_loop(index, records[count - 1], loop))
            count--;
    }
    index->vectorizer.count = count;
}

void link_time_overrule_misses(Run *run) {
    RemarkIndex *index = run_remarks(run);
    bool *is_linker = MEMORY_NEW(bool, run->inputs.count);
    for (uint32_t input = 0; input < run->inputs.count; input++)
        is_linker[input] = is_from_linker(run, input);
    KeySet judged = {0};
    ARRAY_EACH(record, index->vectorizer) {
        Location loop = remark_at(index, record->remark)->location;
        if (is_linker[record->input] && event_is_verdict(record->event) && loop.line)
            KEYSET_ADD(&judged, loop);
    }
    drop_misses(index, is_linker, &judged);
    keyset_free(&judged);
    free(is_linker);
}
