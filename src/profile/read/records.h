/* The records of a perf.data, as perf_event_open(2) and perf's own documentation lay them out.
 * Zero a PerfRecords and set its sink; add the events, then the records, and end with
 * perf_records_finish. */
#ifndef OPTSCOPE_PROFILE_READ_RECORDS_H
#define OPTSCOPE_PROFILE_READ_RECORDS_H

#include "profile/read/timeline.h"

enum { PERF_RECORD_HEADER = 8, PERF_EVENTS_MOST = 4096 };

typedef struct {
    StringId name;
    uint64_t fields; /* which of them its samples have */
    uint64_t period; /* of the samples that have none */
    bool stamps_all; /* other records end with some of those fields too */
} PerfEvent;

typedef struct {
    Sink *sink;
    ARRAY(PerfEvent) events;
    KeySet ids;
    IdArray id_events;
    Timeline timeline;
    uint64_t lost_records, lost_samples, damaged;
} PerfRecords;

/* The little-endian number of `size` bytes at `offset`; 0 if it lies past the end. */
static inline uint64_t perf_number(Text bytes, size_t offset, size_t size) {
    if (offset > bytes.length || size > bytes.length - offset)
        return 0;
    uint64_t value = 0;
    while (size--)
        value = value << 8 | (unsigned char)bytes.data[offset + size];
    return value;
}

static inline uint32_t perf_record_type(Text record) {
    return (uint32_t)perf_number(record, 0, 4);
}

/* With its header. */
static inline size_t perf_record_size(Text record) {
    return (size_t)perf_number(record, 6, 2);
}

/* From a perf_event_attr, and the array of ids by which records name it. */
void perf_records_add_event(PerfRecords *records, Text attributes, Text ids);
void perf_records_add(PerfRecords *records, Text record);
void perf_records_add_build_id(PerfRecords *records, Text record);
/* Reports what was lost, adds the samples to the run, and frees the rest. */
void perf_records_finish(PerfRecords *records);

#endif
