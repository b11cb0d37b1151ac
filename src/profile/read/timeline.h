/* Follows what each process has mapped, and counts samples by file and offset.
 * perf writes each CPU's records in turn, so a sample may come before the mapping that it lies in.
 * Records therefore wait in a queue, and take effect in the order of their times.
 * Zero a Timeline, add to it, and end with timeline_finish. */
#ifndef OPTSCOPE_PROFILE_READ_TIMELINE_H
#define OPTSCOPE_PROFILE_READ_TIMELINE_H

#include "core/sink.h"
#include "profile/index.h"

enum { TIMELINE_MAPPINGS_MOST = 10 * 1000 * 1000 };

typedef enum { MOMENT_SAMPLE, MOMENT_MAP, MOMENT_FORK, MOMENT_EXEC } MomentKind;

typedef struct {
    uint64_t time;
    MomentKind kind;
    uint32_t process;
    union {
        struct {
            uint64_t address, period;
            StringId event;
        } sample;
        uint32_t mapping;
        uint32_t parent;
    };
} Moment;

typedef struct {
    uint64_t start, length, offset;
    uint32_t binary;
    uint32_t older; /* the process's mapping before it; a child shares its parent's */
} Mapping;

typedef struct {
    ARRAY(Moment) queue;
    uint64_t latest_time, round_time; /* the highest so far, and at the end of the last round */
    ARRAY(Mapping) mappings;
    KeySet processes;
    IdArray newest; /* each process's mapping, by the set's numbers */
    KeySet pages;   /* a newest mapping and a page, which were looked up */
    IdArray page_mappings;
    ProfileIndex counts; /* its binaries get their build ids only at the end of the file */
    KeySet identified;   /* paths */
    IdArray build_ids;
} Timeline;

void timeline_add(Timeline *timeline, Moment moment);
/* The mapping's `binary` and `older` are filled in here. */
void timeline_map(Timeline *timeline, Moment moment, Mapping mapping, Binary binary);
/* For a sample that is in no process's code. */
void timeline_count_in(Timeline *timeline, Binary binary, StringId event, uint64_t period);
/* At perf's mark that it has read every CPU's buffer once more. */
void timeline_end_round(Timeline *timeline, Sink *sink);
void timeline_identify(Timeline *timeline, StringId path, StringId build_id);
/* Keeps the queue short, and gives the input up at a limit. Call it after each record. */
void timeline_check(Timeline *timeline, Sink *sink);
/* Adds the counts to the sink's run, and frees the timeline. */
void timeline_finish(Timeline *timeline, Sink *sink);

#endif
