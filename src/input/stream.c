#include "input/stream.h"

#include "input/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_SIZE = 4096, PACKED_BLOCK = 64 * 1024, CANCEL_CHECK_MS = 30 };

struct Stream {
    int descriptor; /* -1 when reading `memory` */
    bool may_block, is_slice;
    Text memory;
    uint64_t stored_bytes, stored_limit;
    StreamWatch *watch;
    Error error;

    Unpacker *unpacker;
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

static size_t read_descriptor(Stream *stream, char *into, size_t most) {
    while (most && wait_for_bytes(stream)) {
        ssize_t count = read(stream->descriptor, into, most);
        if (count >= 0)
            return (size_t)count;
        if (errno != EINTR && errno != EAGAIN) {
            error_from_errno(&stream->error, "cannot read it");
            break;
        }
    }
    return 0;
}

static size_t copy_out(Text *from, char *into, size_t most) {
    size_t count = MIN(most, from->length);
    if (count)
        memcpy(into, from->data, count);
    *from = text_from(*from, count);
    return count;
}

static size_t read_stored(Stream *stream, char *into, size_t most) {
    most = (size_t)MIN(most, stream->stored_limit - stream->stored_bytes);
    size_t count = stream->descriptor < 0 ? copy_out(&stream->memory, into, most)
                                          : read_descriptor(stream, into, most);
    stream->stored_bytes += count;
    if (stream->watch)
        atomic_fetch_add(&stream->watch->bytes_read, count);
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
    if (stream_error(stream))
        return 0;
    return stream->unpacker ? read_unpacked(stream, into, most) : read_stored(stream, into, most);
}

static void fill_head(Stream *stream) {
    size_t length = 0;
    for (size_t count = 1; count && length < HEAD_SIZE; length += count)
        count = read_past_head(stream, stream->head + length, HEAD_SIZE - length);
    stream->unread_head = (Text){stream->head, length};
}

static Stream *begin(Stream *stream) {
    fill_head(stream);
    Error missing = {0};
    stream->unpacker = unpack_open(stream->unread_head, &missing);
    if (stream->unpacker) {
        stream->packed_block = memory_resize(NULL, PACKED_BLOCK, 1);
        stream->packed.data = stream->packed_block;
        stream->packed.length = copy_out(&stream->unread_head, stream->packed_block, PACKED_BLOCK);
        fill_head(stream);
    } else if (error_is_set(&missing)) {
        stream->error = missing;
        stream->unread_head.length = 0;
    }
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
    Stream *stream = MEMORY_NEW(Stream, 1);
    stream->descriptor = descriptor;
    stream->may_block = !S_ISREG(status.st_mode);
    stream->stored_limit = range.end - range.start;
    stream->is_slice = range.start || range.end != STREAM_END;
    stream->watch = watch;
    return begin(stream);
}

Stream *stream_from_memory(Text bytes) {
    Stream *stream = MEMORY_NEW(Stream, 1);
    stream->descriptor = -1;
    stream->memory = bytes;
    stream->stored_limit = STREAM_END;
    return begin(stream);
}

void stream_close(Stream *stream) {
    if (stream->descriptor >= 0)
        close(stream->descriptor);
    unpack_close(stream->unpacker);
    free(stream->packed_block);
    free(stream);
}

Text stream_peek(Stream *stream) {
    return stream->unread_head;
}

size_t stream_read(Stream *stream, char *into, size_t most) {
    if (stream->unread_head.length)
        return copy_out(&stream->unread_head, into, most);
    return read_past_head(stream, into, most);
}

const char *stream_error(const Stream *stream) {
    return error_is_set(&stream->error) ? stream->error.message : NULL;
}

bool stream_is_packed(const Stream *stream) {
    return stream->unpacker != NULL;
}

bool stream_is_slice(const Stream *stream) {
    return stream->is_slice;
}

uint64_t stream_stored_bytes(const Stream *stream) {
    return stream->stored_bytes;
}
