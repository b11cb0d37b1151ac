#include "profile/read/record_stream.h"

#include "base/number.h"

#include <zstd.h>

/* The records that are followed by other bytes, or that hold more records. */
enum {
    RECORD_TRACING_DATA = 66,
    RECORD_AUXTRACE = 71,
    RECORD_COMPRESSED = 81,
    RECORD_COMPRESSED2 = 83,
};

enum { BLOCK_SIZE = 256 << 10 };

/* Moves the unread bytes to the front, and returns where more can go. */
static char *make_room(ByteWindow *window, size_t wanted) {
    if (window->unread.length)
        memmove(window->block, window->unread.data, window->unread.length);
    if (window->capacity < MAX(wanted, BLOCK_SIZE)) {
        window->capacity = MAX(wanted, BLOCK_SIZE);
        window->block = memory_resize(window->block, window->capacity, 1);
    }
    window->unread.data = window->block;
    return window->block + window->unread.length;
}

Text record_stream_peek(RecordStream *file, size_t wanted) {
    ByteWindow *window = &file->stored;
    for (size_t count = 1; count && window->unread.length < wanted;) {
        char *room = make_room(window, wanted);
        count = stream_read(file->stream, room, window->capacity - window->unread.length);
        window->unread.length += count;
    }
    return text_head(window->unread, wanted);
}

bool record_stream_skip(RecordStream *file, uint64_t count) {
    while (count) {
        size_t step = record_stream_peek(file, (size_t)MIN(count, BLOCK_SIZE)).length;
        if (!step)
            return false;
        file->stored.unread = text_from(file->stored.unread, step);
        file->position += step;
        count -= step;
    }
    return true;
}

bool record_stream_skip_to(RecordStream *file, uint64_t position) {
    return position >= file->position && record_stream_skip(file, position - file->position);
}

static const char *name_of(const RecordStream *file) {
    return file->name ? file->name : "it";
}

void record_stream_report_cut(RecordStream *file) {
    if (!stream_error(file->stream))
        sink_give_up(file->records->sink, "%s is cut off after %s bytes; copy or record it again",
                     name_of(file), GROUPED(file->position + file->stored.unread.length));
    file->records->sink->stopped = true;
}

static void report_damage(RecordStream *file) {
    sink_give_up(file->records->sink, "the record at byte %s%s%s is damaged; reading stopped",
                 GROUPED(file->position), file->name ? " of " : "", file->name ? file->name : "");
}

static void add_unpacked_records(RecordStream *file) {
    Text *unread = &file->unpacked.unread;
    while (unread->length >= PERF_RECORD_HEADER && !file->records->sink->stopped) {
        size_t size = perf_record_size(*unread);
        if (size < PERF_RECORD_HEADER)
            report_damage(file);
        if (size < PERF_RECORD_HEADER || size > unread->length)
            return;
        perf_records_add(file->records, text_head(*unread, size));
        *unread = text_from(*unread, size);
    }
}

/* All the compressed records are one zstd stream, which is cut without regard to what it holds. */
static void unpack(RecordStream *file, Text packed) {
    if (!file->zstd)
        file->zstd = memory_required(ZSTD_createDStream());
    ByteWindow *window = &file->unpacked;
    ZSTD_inBuffer in = {packed.data, packed.length, 0};
    for (bool more = true; more && !file->records->sink->stopped;) {
        ZSTD_outBuffer out = {.dst = make_room(window, BLOCK_SIZE)};
        out.size = window->capacity - window->unread.length;
        if (ZSTD_isError(ZSTD_decompressStream(file->zstd, &out, &in))) {
            report_damage(file);
            return;
        }
        window->unread.length += out.pos;
        add_unpacked_records(file);
        more = (in.pos < in.size || out.pos == out.size) && !stream_is_cancelled(file->stream);
    }
}

/* Returns how many bytes belong to the record beyond its own size. */
static uint64_t add_record(RecordStream *file, Text record) {
    Text body = text_from(record, PERF_RECORD_HEADER);
    switch (perf_record_type(record)) {
    case RECORD_TRACING_DATA: return number_at(body, 0, 4);
    case RECORD_AUXTRACE: return number_at(body, 0, 8);
    case RECORD_COMPRESSED: unpack(file, body); break;
    case RECORD_COMPRESSED2:
        unpack(file, text_head(text_from(body, 8), (size_t)number_at(body, 0, 8)));
        break;
    default: perf_records_add(file->records, record);
    }
    return 0;
}

Text record_stream_peek_record(RecordStream *file) {
    Text header = record_stream_peek(file, PERF_RECORD_HEADER);
    size_t size = perf_record_size(header);
    if (header.length == PERF_RECORD_HEADER && size < PERF_RECORD_HEADER) {
        report_damage(file);
        return TEXT("");
    }
    Text record = record_stream_peek(file, size);
    if (size && record.length == size)
        return record;
    record_stream_report_cut(file);
    return TEXT("");
}

bool record_stream_add_next(RecordStream *file, uint64_t end) {
    Sink *sink = file->records->sink;
    if (sink->stopped)
        return false;
    bool is_at_end =
        end == STREAM_END ? !record_stream_peek(file, 1).length : file->position >= end;
    if (is_at_end) {
        if (file->position > end || file->unpacked.unread.length)
            sink_give_up(sink, "%s ends in an incomplete record", name_of(file));
        return false;
    }
    Text record = record_stream_peek_record(file);
    if (!record.length)
        return false;
    uint64_t trailing = add_record(file, record);
    if (!record_stream_skip(file, record.length) || !record_stream_skip(file, trailing))
        record_stream_report_cut(file);
    return true;
}

void record_stream_add_all(RecordStream *file, uint64_t end) {
    while (record_stream_add_next(file, end))
        continue;
}

void record_stream_free(RecordStream *file) {
    ZSTD_freeDStream(file->zstd);
    free(file->stored.block);
    free(file->unpacked.block);
}
