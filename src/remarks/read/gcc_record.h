/* The step after parsing GCC's JSON: a record enters the index as a remark. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_RECORD_H
#define OPTSCOPE_REMARKS_READ_GCC_RECORD_H

#include "remarks/read/gcc_message.h"

/* It borrows everything. What is absent is empty. */
typedef struct {
    Text kind, pass_id, function, count_quality;
    int64_t count; /* negative if absent */
    Location location;
    GccParts message, chain;
    bool is_inside_scope;
} GccRecord;

typedef struct GccRecorder GccRecorder;

/* The sink outlives the recorder. */
GccRecorder *gcc_recorder_open(Sink *sink);
void gcc_recorder_name_pass(GccRecorder *recorder, Text id, Text name);
void gcc_recorder_add(GccRecorder *recorder, const GccRecord *record);
/* Adds the records that waited for the end of the file, and frees the recorder. */
void gcc_recorder_finish(GccRecorder *recorder);

#endif
