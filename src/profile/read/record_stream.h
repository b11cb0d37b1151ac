/* Reads one file of a recording from start to end, and cuts its data into records. Zero a
 * RecordStream and set `stream` and `records`; end with record_stream_free. A failure is reported
 * to the records' sink, which is then stopped. */
#ifndef OPTSCOPE_PROFILE_READ_RECORD_STREAM_H
#define OPTSCOPE_PROFILE_READ_RECORD_STREAM_H

#include "input/stream.h"
#include "profile/read/records.h"

/* Bytes that were read and not yet used. */
typedef struct {
    char *block;
    size_t capacity;
    Text unread;
} ByteWindow;

typedef struct {
    Stream *stream;
    PerfRecords *records;
    const char *name;  /* what messages call the file; NULL for the input itself */
    uint64_t position; /* in the file, of the first unread byte */
    ByteWindow stored, unpacked;
    struct ZSTD_DCtx_s *zstd;
} RecordStream;

/* The next bytes, which last until the next call; fewer at the end of the file. */
Text record_stream_peek(RecordStream *file, size_t wanted);
/* These two return false if the file ends first, or the position is already past. */
bool record_stream_skip(RecordStream *file, uint64_t count);
bool record_stream_skip_to(RecordStream *file, uint64_t position);
/* The next record, not yet skipped. It is empty, and the cause reported, if there is none. */
Text record_stream_peek_record(RecordStream *file);
/* Adds the next record. False if there is none before `end`, which is a position or STREAM_END. */
bool record_stream_add_next(RecordStream *file, uint64_t end);
void record_stream_add_all(RecordStream *file, uint64_t end);
void record_stream_report_cut(RecordStream *file);
void record_stream_free(RecordStream *file);

#endif
