/* The records of a perf.data, as perf_event_open(2) and perf's own documentation lay them out.
 * Zero a PerfRecords and set its sink; add the events, then the records, and end with
 * perf_records_finish. */
#ifndef OPTSCOPE_PROFILE_READ_RECORDS_H
#define OPTSCOPE_PROFILE_READ_RECORDS_H

#include "machine/bytes.h"
#include "profile/read/events.h"
#include "profile/read/timeline.h"

enum { PERF_RECORD_HEADER = 8 };

typedef struct {
    Sink *sink;
    PerfEvents events;
    Timeline timeline;
    uint64_t lost_records, lost_samples, damaged, damaged_stacks;
} PerfRecords;

static inline uint32_t perf_record_type(Text record) {
    return (uint32_t)number_at(record, 0, 4);
}

/* With its header. */
static inline size_t perf_record_size(Text record) {
    return (size_t)number_at(record, 6, 2);
}

void perf_records_add(PerfRecords *records, Text record);
void perf_records_add_build_id(PerfRecords *records, Text record);
/* Reports what was lost, adds the samples to the run, and frees the rest. */
void perf_records_finish(PerfRecords *records);

#endif
