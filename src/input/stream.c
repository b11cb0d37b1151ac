/* For F_SETPIPE_SZ, which only Linux has. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "input/stream.h"

#include "input/extract.h"
#include "input/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_SIZE = 4096, PACKED_BLOCK = 64 * 1024, PIPE_BYTES = 1 << 20, CANCEL_CHECK_MS = 30 };

struct Stream {
    ByteSource source;
    int descriptor; /* -1 unless that is the source */
    bool may_block, is_slice, has_ended;
    Text memory;
    uint64_t stored_bytes, stored_limit, unpacked_bytes;
    StreamWatch *watch;
    Error error;

    Unpacker *unpacker;
    Extractor *bzip2;
    char *packed_block;
    Text packed;

    char head[HEAD_SIZE];
    Text unread_head;
};

bool stream_is_cancelled(Stream *stream) {
    if (!stream->watch || !atomic_load(&stream->watch->cancelled))
        return false;
    error_set(&stream->error, "loading was cancelled");
    return true;
}

/* A silent pipe must not keep a cancelled load waiting. */
static bool wait_for_bytes(Stream *stream) {
    struct pollfd wanted = {.fd = stream->descriptor, .events = POLLIN};
    while (!stream_is_cancelled(stream))
        if (!stream->may_block || poll(&wanted, 1, CANCEL_CHECK_MS) > 0)
            return true;
    return false;
}

static size_t read_descriptor(void *context, char *into, size_t most, Error *error) {
    Stream *stream = context;
    while (most && wait_for_bytes(stream)) {
        ssize_t count = read(stream->descriptor, into, most);
        if (count >= 0) {
            if (stream->watch)
                atomic_fetch_add(&stream->watch->bytes_read, (uint64_t)count);
            return (size_t)count;
        }
        if (errno != EINTR && errno != EAGAIN) {
            error_from_errno(error, "cannot read it");
            break;
        }
    }
    return 0;
}

static size_t read_memory(void *context, char *into, size_t most, Error *error) {
    (void)error;
    return byte_source_copy(context, into, most);
}

static size_t read_stored(Stream *stream, char *into, size_t most) {
    most = (size_t)MIN(most, stream->stored_limit - stream->stored_bytes);
    size_t count = stream->source.read(stream->source.context, into, most, &stream->error);
    stream->stored_bytes += count;
    return count;
}

/* For libarchive: the head that told the packing, and then the rest. */
static size_t read_packed(void *context, char *into, size_t most, Error *error) {
    Stream *stream = context;
    size_t count = byte_source_copy(&stream->packed, into, most);
    if (!count && !stream_error(stream))
        count = read_stored(stream, into, most);
    if (!count)
        *error = stream->error;
    return count;
}

static size_t read_bzip2(Stream *stream, char *into, size_t most) {
    if (stream_is_cancelled(stream))
        return 0;
    size_t count = extractor_read(stream->bzip2, into, most, &stream->error);
    if (!count && !stream_error(stream))
        extractor_next(stream->bzip2, &(Entry){0}, &stream->error); /* which checks the end */
    stream->has_ended = !count;
    return count;
}

static size_t read_unpacked(Stream *stream, char *into, size_t most) {
    while (!stream_is_cancelled(stream)) {
        size_t count = unpack_some(stream->unpacker, &stream->packed, into, most, &stream->error);
        if (count || stream_error(stream))
            return count;
        if (stream->packed.length)
            continue;
        stream->packed.data = stream->packed_block;
        stream->packed.length = read_stored(stream, stream->packed_block, PACKED_BLOCK);
        if (stream->packed.length)
            continue;
        if (!stream_error(stream))
            unpack_check_end(stream->unpacker, &stream->error);
        break;
    }
    return 0;
}

static size_t read_past_head(Stream *stream, char *into, size_t most) {
    if (stream_error(stream) || stream->has_ended)
        return 0;
    size_t count;
    if (stream->bzip2)
        count = read_bzip2(stream, into, most);
    else if (stream->unpacker)
        count = read_unpacked(stream, into, most);
    else
        count = read_stored(stream, into, most);
    stream->unpacked_bytes += count;
    return count;
}

static void fill_head(Stream *stream) {
    size_t length = 0;
    for (size_t count = 1; count && length < HEAD_SIZE; length += count)
        count = read_past_head(stream, stream->head + length, HEAD_SIZE - length);
    stream->unread_head = (Text){stream->head, length};
}

/* The head turned out to be packed, and so is the first that the unpacker reads. */
static void take_back_head(Stream *stream) {
    stream->packed_block = memory_resize(NULL, PACKED_BLOCK, 1);
    stream->packed.data = stream->packed_block;
    stream->packed.length =
        byte_source_copy(&stream->unread_head, stream->packed_block, PACKED_BLOCK);
    stream->unpacked_bytes = 0;
}

static Stream *begin(Stream *stream) {
    fill_head(stream);
    Error failure = {0};
    stream->unpacker = unpack_open(stream->unread_head);
    if (stream->unpacker) {
        take_back_head(stream);
    } else if (extract_is_bzip2(stream->unread_head)) {
        take_back_head(stream);
        stream->bzip2 = extractor_open(PACKING_BZIP2, (ByteSource){read_packed, stream}, &failure);
        stream->has_ended = !stream->bzip2 || !extractor_next(stream->bzip2, &(Entry){0}, &failure);
    }
    if (error_is_set(&failure)) {
        stream->error = failure;
        stream->unread_head.length = 0;
    } else if (stream_is_packed(stream)) {
        fill_head(stream);
    }
    return stream;
}

static Stream *stream_new(void) {
    Stream *stream = MEMORY_NEW(Stream, 1);
    stream->descriptor = -1;
    stream->stored_limit = STREAM_END;
    return stream;
}

Stream *stream_open(const char *path, ByteRange range, StreamWatch *watch, Error *error) {
    /* Opening a FIFO would otherwise wait for its writer where nothing can cancel it. */
    int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                            : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0 ||
        (range.start && lseek(descriptor, (off_t)range.start, SEEK_SET) < 0)) {
        error_from_errno(error, "cannot open it");
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
#ifdef F_SETPIPE_SZ
    /* With the usual 64 kB, the writer and we spend much of the time waking each other. */
    if (S_ISFIFO(status.st_mode))
        fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES);
#endif
    Stream *stream = stream_new();
    stream->source = (ByteSource){read_descriptor, stream};
    stream->descriptor = descriptor;
    stream->may_block = !S_ISREG(status.st_mode);
    stream->stored_limit = range.end - range.start;
    stream->is_slice = range.start || range.end != STREAM_END;
    stream->watch = watch;
    return begin(stream);
}

Stream *stream_from_memory(Text bytes) {
    Stream *stream = stream_new();
    stream->memory = bytes;
    stream->source = (ByteSource){read_memory, &stream->memory};
    return begin(stream);
}

Stream *stream_within(const Stream *outer, ByteSource source) {
    Stream *stream = stream_new();
    stream->source = source;
    stream->watch = outer->watch;
    return begin(stream);
}

void stream_close(Stream *stream) {
    if (stream->descriptor >= 0)
        close(stream->descriptor);
    unpack_close(stream->unpacker);
    extractor_close(stream->bzip2);
    free(stream->packed_block);
    free(stream);
}

Text stream_peek(Stream *stream) {
    return stream->unread_head;
}

size_t stream_read(Stream *stream, char *into, size_t most) {
    if (stream->unread_head.length)
        return byte_source_copy(&stream->unread_head, into, most);
    return read_past_head(stream, into, most);
}

static size_t read_as_source(void *context, char *into, size_t most, Error *error) {
    Stream *stream = context;
    size_t count = stream_read(stream, into, most);
    if (!count)
        *error = stream->error;
    return count;
}

ByteSource stream_as_source(Stream *stream) {
    return (ByteSource){read_as_source, stream};
}

const char *stream_error(const Stream *stream) {
    return error_is_set(&stream->error) ? stream->error.message : NULL;
}

bool stream_is_packed(const Stream *stream) {
    return stream->packed_block != NULL;
}

bool stream_is_regular_file(const Stream *stream) {
    return stream->descriptor >= 0 && !stream->may_block;
}

void stream_mark_as_slice(Stream *stream) {
    stream->is_slice = true;
}

bool stream_is_slice(const Stream *stream) {
    return stream->is_slice;
}

uint64_t stream_stored_bytes(const Stream *stream) {
    return stream->stored_bytes;
}

uint64_t stream_unpacked_bytes(const Stream *stream) {
    return stream->unpacked_bytes;
}
