/* The remarks of build logs, held as lines until the whole run is read. What a line means depends
 * on the lines around it, which another thread may be reading, and on the run's other inputs. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_ENTRIES_H
#define OPTSCOPE_REMARKS_READ_LOG_ENTRIES_H

#include "remarks/read/formats.h"
#include "remarks/read/log_meaning.h"

/* In place of a tail. The location's file is then a folder. */
#define LOG_ENTERING (NO_ID - 1)
#define LOG_LEAVING (NO_ID - 2)

typedef struct {
    uint32_t tail; /* among the tails of the HeldLogs */
    Location location;
} LogEntry;

typedef struct {
    uint32_t input;
    ARRAY(LogEntry) entries;
} HeldLog;

/* It owns all that it holds. */
typedef struct HeldLogs {
    Interner tails;
    LogMeanings meanings; /* of those */
    ARRAY(HeldLog) logs;
} HeldLogs;

static inline bool log_entry_is_folder(const LogEntry *entry) {
    return entry->tail >= LOG_LEAVING;
}

/* The run's, made at the first call. */
HeldLogs *held_logs_of(Run *run);
/* No earlier input can be asked for again. The result moves when a later one is. */
HeldLog *held_log_of(HeldLogs *logs, uint32_t input);
void held_logs_merge(Run *run, const Run *more, const MergeMap *map);
/* Turns them into remarks, and frees them. */
void held_logs_finish(Run *run, const SourceSearch *search, const Cancel *cancel);
void held_logs_free(Run *run);

#endif
