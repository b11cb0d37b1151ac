/* Writes a perf recording record by record, for what real ones show only by chance. There is one
 * recording at a time: start it, add to it, and take it. */
#ifndef OPTSCOPE_TESTS_RECORDING_H
#define OPTSCOPE_TESTS_RECORDING_H

#include "tests/support/support.h"

typedef enum {
    PERF_MMAP = 1,
    PERF_LOST = 2,
    PERF_COMM = 3,
    PERF_FORK = 7,
    PERF_SAMPLE = 9,
    PERF_ATTR = 64,
    PERF_FINISHED_ROUND = 68,
    PERF_EVENT_UPDATE = 78,
    PERF_FEATURE = 80,
} PerfRecordType;

enum { PERF_IN_KERNEL = 1, PERF_IN_USER = 2, PERF_EXEC = 1 << 13 };

/* The types of events, and their configs. */
enum { PERF_HARDWARE, PERF_SOFTWARE, PERF_RAW = 4 };
enum { PERF_CYCLES = 0, PERF_CPU_CLOCK = 0, PERF_TASK_CLOCK = 1, PERF_PAGE_FAULTS = 2 };

enum { PERF_ATTRIBUTES_SIZE = 64 };

typedef struct {
    uint64_t time;
    uint32_t process;
    uint64_t address;
    uint64_t period, event; /* 0 stands for 1 */
    unsigned mode;          /* 0 stands for PERF_IN_USER */
} RecordedSample;

typedef struct {
    uint64_t time;
    uint32_t process;
    uint64_t start, length, offset;
} RecordedMapping;

/* As perf writes to a pipe, without any event. */
void recording_start_pipe(void);
/* The same, with cpu-clock as event 1. */
void recording_start_clock(void);
/* What was written since the last call, in the test's arena. */
Text recording_take(void);

/* A little-endian number, padded with zeros to any size. */
void recording_put(uint64_t value, size_t size);
void recording_put_text(Text bytes);
/* Ends it with NULs, up to a multiple of 8 bytes. */
void recording_put_name(const char *name);
/* An event's records carry its id, an address, a process, a time and a period. */
void recording_put_attributes(unsigned type, uint64_t config);

void recording_begin(PerfRecordType type, unsigned misc);
void recording_end(void);
/* For a record of the kernel's that is no sample. */
void recording_end_at(uint32_t process, uint64_t time);

void recording_add_event(unsigned type, uint64_t config, uint64_t id);
void recording_add_mapping(RecordedMapping mapping, const char *path);
void recording_add_sample(RecordedSample sample);

#endif
