/* The bytes of one input, unpacked if they are gzip, zstd, xz or bzip2. Inputs are only ever read.
 * Call stream_open, stream_peek and stream_read, then stream_close. When stream_read returns 0,
 * stream_error tells a failure from the end. */
#ifndef OPTSCOPE_INPUT_STREAM_H
#define OPTSCOPE_INPUT_STREAM_H

#include "base/text.h"
#include "input/byte_source.h"

#include <stdatomic.h>

typedef struct Stream Stream;

/* Shared between the threads that read and the one that watches them. */
typedef struct {
    atomic_uint_least64_t bytes_read; /* as stored, before unpacking */
    atomic_bool cancelled;
} StreamWatch;

/* A part of a plain file. The whole of any input is {0, STREAM_END}. */
typedef struct {
    uint64_t start, end;
} ByteRange;

#define STREAM_END UINT64_MAX

/* The path "-" is standard input. `watch` may be NULL. */
Stream *stream_open(const char *path, ByteRange range, StreamWatch *watch, Error *error);
/* Reads bytes that the caller keeps alive. */
Stream *stream_from_memory(Text bytes);
/* Reads a part of `outer`, such as a member of an archive, and is cancelled with it. */
Stream *stream_within(const Stream *outer, ByteSource source);
void stream_close(Stream *stream);

/* The first few kilobytes, not consumed. Call it before stream_read. */
Text stream_peek(Stream *stream);
size_t stream_read(Stream *stream, char *into, size_t most);
/* For reading the rest of it through another reader. */
ByteSource stream_as_source(Stream *stream);

/* Why reading stopped early, or NULL. */
const char *stream_error(const Stream *stream);
/* For a reader with long work between reads; if so, stream_error says it too. */
bool stream_is_cancelled(Stream *stream);
bool stream_is_packed(const Stream *stream);
/* Not a pipe, and not a member of an archive. */
bool stream_is_regular_file(const Stream *stream);
/* Whether it is less than the whole input. */
bool stream_is_slice(const Stream *stream);
void stream_mark_as_slice(Stream *stream);
/* How many bytes were read, as stored. */
uint64_t stream_stored_bytes(const Stream *stream);
uint64_t stream_unpacked_bytes(const Stream *stream);

#endif
