#include "remarks/read/log_entries.h"

HeldLogs *held_logs_of(Run *run) {
    RemarkIndex *index = run_remarks(run);
    if (!index->held_logs) {
        HeldLogs *logs = index->held_logs = MEMORY_NEW(HeldLogs, 1);
        logs->meanings.run = run;
        logs->meanings.tails = &logs->tails;
    }
    return index->held_logs;
}

HeldLog *held_log_of(HeldLogs *logs, uint32_t input) {
    if (!logs->logs.count || ARRAY_LAST(logs->logs).input != input)
        ARRAY_PUSH(logs->logs, (HeldLog){.input = input});
    return &ARRAY_LAST(logs->logs);
}

void held_logs_merge(Run *run, const Run *more, const MergeMap *map) {
    const HeldLogs *parts = run_remarks(more)->held_logs;
    if (!parts)
        return;
    HeldLogs *logs = held_logs_of(run);
    uint32_t *tails = interner_merge(&logs->tails, &parts->tails);
    ARRAY_EACH(part, parts->logs) {
        HeldLog *log = held_log_of(logs, map->first_input + part->input);
        ARRAY_RESERVE(log->entries, log->entries.count + part->entries.count);
        ARRAY_EACH(entry, part->entries) {
            LogEntry *copy = &log->entries.items[log->entries.count++];
            *copy = (LogEntry){log_entry_is_folder(entry) ? entry->tail : tails[entry->tail],
                               entry->location};
            copy->location.file = merge_string(map, entry->location.file);
            /* Other threads are still reading now, and will be idle when the run is finished. */
            if (!log_entry_is_folder(copy))
                log_meaning(&logs->meanings, copy->tail);
        }
    }
    free(tails);
}

void held_logs_free(Run *run) {
    HeldLogs *logs = run_remarks(run)->held_logs;
    if (!logs)
        return;
    interner_free(&logs->tails);
    log_meanings_free(&logs->meanings);
    ARRAY_EACH(log, logs->logs)
        ARRAY_FREE(log->entries);
    ARRAY_FREE(logs->logs);
    free(logs);
    run_remarks(run)->held_logs = NULL;
}
