/* The step after parsing GCC's JSON: a record enters the index as a remark. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_RECORD_H
#define OPTSCOPE_REMARKS_READ_GCC_RECORD_H

#include "remarks/read/gcc_message.h"

/* What an inlining chain adds to a remark. Records can share one. Its owner frees `arguments`. */
typedef struct {
    IdArray arguments;
    uint32_t declaration; /* the recorder's number for the outermost function, or NO_ID */
} GccChain;

/* It borrows everything. What is absent is empty. */
typedef struct {
    Text kind, pass_id, function, count_quality;
    int64_t count; /* negative if absent */
    Location location;
    GccParts message;
    const GccChain *chain; /* or NULL */
    bool is_inside_scope;
} GccRecord;

typedef struct GccRecorder GccRecorder;

/* The sink outlives the recorder. */
GccRecorder *gcc_recorder_open(Sink *sink);
void gcc_recorder_name_pass(GccRecorder *recorder, Text id, Text name);
/* The frames start with the innermost function. */
void gcc_recorder_read_chain(GccRecorder *recorder, GccParts frames, GccChain *chain);
void gcc_recorder_add(GccRecorder *recorder, const GccRecord *record);
/* Adds the records that waited for the end of the file, and frees the recorder. */
void gcc_recorder_finish(GccRecorder *recorder);

/* False if it is no number from 0 to `most`. */
bool gcc_read_number(Text text, uint64_t most, uint64_t *value);

#endif
