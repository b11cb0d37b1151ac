/* Follows what each process has mapped, and counts samples by file and offset.
 * perf writes each CPU's records in turn, so a sample may come before the mapping that it lies in.
 * Records therefore wait in a queue, and take effect in the order of their times.
 * Zero a Timeline, add to it, and end with timeline_finish. */
#ifndef OPTSCOPE_PROFILE_READ_TIMELINE_H
#define OPTSCOPE_PROFILE_READ_TIMELINE_H

#include "core/sink.h"
#include "profile/index.h"
#include "profile/read/unsampled.h"
#include "profile/stack_log.h"

enum { TIMELINE_MAPPINGS_MOST = 10 * 1000 * 1000 };

typedef enum {
    MOMENT_SAMPLE,
    MOMENT_MAP,
    MOMENT_FORK,
    MOMENT_EXEC,
    MOMENT_RUN,
    MOMENT_STOP
} MomentKind;

typedef struct {
    uint64_t time;
    MomentKind kind;
    uint32_t process; /* for the last two kinds, the thread */
    union {
        struct {
            uint64_t address, period;
            uint32_t event;  /* its number in the recording */
            uint32_t binary; /* for one in no process's code, such as the kernel; otherwise NO_ID */
            SampleStack *stack; /* one block with its parts, or NULL */
        } sample;
        uint32_t mapping;
        uint32_t parent;
        StringId program;
    };
} Moment;

typedef struct {
    ARRAY(Moment) queue;
    uint64_t latest_time, round_time; /* the highest so far, and at the end of the last round */
    size_t queued_stack_bytes;
    Mappings mappings;
    StackLog stacks;
    ARRAY(LoggedSample) generated; /* as in a Recording */
    Unsampled unsampled;
    IdArray programs; /* the names of those that were started, in order */
    Buffer command;   /* the words that perf was given to run, if they are known */
    KeySet processes;
    IdArray newest;      /* each process's mapping, by the set's numbers */
    uint64_t added_time; /* of the moment that was added last */
    /* Build ids and the events' names come at the end of the file. Until then the binaries have no
     * ids, and an address has the number of its event in place of a quantity. */
    ProfileIndex counts;
    KeySet identified; /* paths */
    IdArray build_ids;
} Timeline;

void timeline_add(Timeline *timeline, Moment moment);
/* The mapping's `binary` and `older` are filled in here. */
void timeline_map(Timeline *timeline, Moment moment, Mapping mapping, Binary binary);
/* Copies the stack. */
void timeline_add_with_stack(Timeline *timeline, Moment sample, const SampleStack *stack);
/* For code that has no file, such as [kernel]. */
uint32_t timeline_binary_named(Timeline *timeline, Sink *sink, Text name);
/* At perf's mark that it has read every CPU's buffer once more. */
void timeline_end_round(Timeline *timeline, Sink *sink);
void timeline_identify(Timeline *timeline, StringId path, StringId build_id);
/* Keeps the queue short, and gives the input up at a limit. Call it after each record. */
void timeline_check(Timeline *timeline, Sink *sink);
/* Adds samples of the clock event for the time that the threads ran and that those lack. */
void timeline_add_unsampled(Timeline *timeline, Sink *sink, uint32_t event, bool has_stacks);
/* Adds the counts to the sink's run, and frees the timeline. `quantities` has one for each event,
 * or NO_ID to leave that event out. */
void timeline_finish(Timeline *timeline, Sink *sink, const StringId *quantities,
                     size_t event_count);

#endif
