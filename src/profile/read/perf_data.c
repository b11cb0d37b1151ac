/* The container that `perf record` writes: a header, the events, the records, and then sections of
 * which we need the build ids. Written to a pipe, it is a short header and records alone.
 * It is read once from start to end, so it may be piped or compressed. */
#include "config.h"

#include "base/number.h"
#include "profile/domain.h"
#include "profile/read/records.h"

#ifdef HAVE_ZSTD
#include <zstd.h>
#endif

/* Offsets in the header. A section is an offset and a size. */
enum {
    HEADER_SIZE = 8,
    PIPE_HEADER_END = 16,
    HEADER_EVENT_SIZE = 16,
    HEADER_EVENTS = 24,
    HEADER_DATA = 40,
    HEADER_FEATURES = 72,
    HEADER_END = 104,
    SECTION_SIZE = 16,
};

enum { FEATURE_BUILD_ID = 2, FEATURE_DIR_FORMAT = 24, FEATURE_COUNT = 256 };

/* The records that are followed by other bytes, or that hold more records. */
enum {
    RECORD_TRACING_DATA = 66,
    RECORD_AUXTRACE = 71,
    RECORD_COMPRESSED = 81,
    RECORD_COMPRESSED2 = 83,
};

enum { BLOCK_SIZE = 256 << 10, EVENTS_LIMIT_MB = 16 };

typedef struct {
    uint64_t offset, size;
} Section;

/* Bytes that were read and not yet used. */
typedef struct {
    char *block;
    size_t capacity;
    Text unread;
} Window;

typedef struct {
    Stream *stream;
    Sink *sink;
    Window stored, unpacked;
    uint64_t position; /* in the file, of the first unread byte */
    PerfRecords records;
#ifdef HAVE_ZSTD
    ZSTD_DStream *zstd;
#endif
} Reader;

/* Moves the unread bytes to the front, and returns where more can go. */
static char *make_room(Window *window, size_t wanted) {
    if (window->unread.length)
        memmove(window->block, window->unread.data, window->unread.length);
    if (window->capacity < MAX(wanted, BLOCK_SIZE)) {
        window->capacity = MAX(wanted, BLOCK_SIZE);
        window->block = memory_resize(window->block, window->capacity, 1);
    }
    window->unread.data = window->block;
    return window->block + window->unread.length;
}

/* The next bytes, which last until the next call; fewer at the end of the file. */
static Text peek(Reader *reader, size_t wanted) {
    Window *window = &reader->stored;
    for (size_t count = 1; count && window->unread.length < wanted;) {
        char *room = make_room(window, wanted);
        count = stream_read(reader->stream, room, window->capacity - window->unread.length);
        window->unread.length += count;
    }
    return text_head(window->unread, wanted);
}

/* False if the file ends first. */
static bool skip(Reader *reader, uint64_t count) {
    while (count) {
        size_t step = peek(reader, (size_t)MIN(count, BLOCK_SIZE)).length;
        if (!step)
            return false;
        reader->stored.unread = text_from(reader->stored.unread, step);
        reader->position += step;
        count -= step;
    }
    return true;
}

static bool skip_to(Reader *reader, uint64_t position) {
    return position >= reader->position && skip(reader, position - reader->position);
}

static Section section_at(Text bytes, size_t offset) {
    return (Section){perf_number(bytes, offset, 8), perf_number(bytes, offset + 8, 8)};
}

static Text section_of(Text bytes, Section section) {
    return text_head(text_from(bytes, (size_t)MIN(section.offset, bytes.length)),
                     (size_t)MIN(section.size, bytes.length));
}

static void report_cut(Reader *reader) {
    if (!stream_error(reader->stream))
        sink_give_up(reader->sink, "it is cut off after %s bytes; copy or record it again",
                     GROUPED(reader->position + reader->stored.unread.length));
    reader->sink->stopped = true;
}

static void report_damage(Reader *reader) {
    sink_give_up(reader->sink, "the record at byte %s is damaged; reading stopped",
                 GROUPED(reader->position));
}

#ifdef HAVE_ZSTD
static void add_unpacked_records(Reader *reader) {
    Text *unread = &reader->unpacked.unread;
    while (unread->length >= PERF_RECORD_HEADER && !reader->sink->stopped) {
        size_t size = perf_record_size(*unread);
        if (size < PERF_RECORD_HEADER)
            report_damage(reader);
        if (size < PERF_RECORD_HEADER || size > unread->length)
            return;
        perf_records_add(&reader->records, text_head(*unread, size));
        *unread = text_from(*unread, size);
    }
}

/* All the compressed records are one zstd stream, which is cut without regard to what it holds. */
static void unpack(Reader *reader, Text packed) {
    if (!reader->zstd)
        reader->zstd = memory_required(ZSTD_createDStream());
    Window *window = &reader->unpacked;
    ZSTD_inBuffer in = {packed.data, packed.length, 0};
    for (bool more = true; more && !reader->sink->stopped;) {
        ZSTD_outBuffer out = {.dst = make_room(window, BLOCK_SIZE)};
        out.size = window->capacity - window->unread.length;
        if (ZSTD_isError(ZSTD_decompressStream(reader->zstd, &out, &in))) {
            report_damage(reader);
            return;
        }
        window->unread.length += out.pos;
        add_unpacked_records(reader);
        more = (in.pos < in.size || out.pos == out.size) && !stream_is_cancelled(reader->stream);
    }
}
#else
static void unpack(Reader *reader, Text packed) {
    (void)packed;
    sink_refuse(reader->sink, 0,
                "it was recorded with -z, and this optscope was built without zstd");
}
#endif

/* Returns how many bytes belong to the record beyond its own size. */
static uint64_t add_record(Reader *reader, Text record) {
    Text body = text_from(record, PERF_RECORD_HEADER);
    switch (perf_record_type(record)) {
    case RECORD_TRACING_DATA: return perf_number(body, 0, 4);
    case RECORD_AUXTRACE: return perf_number(body, 0, 8);
    case RECORD_COMPRESSED: unpack(reader, body); break;
    case RECORD_COMPRESSED2:
        unpack(reader, section_of(body, (Section){8, perf_number(body, 0, 8)}));
        break;
    default: perf_records_add(&reader->records, record);
    }
    return 0;
}

/* The next record, not yet skipped. It is empty, and the cause reported, if there is none. */
static Text peek_record(Reader *reader) {
    Text header = peek(reader, PERF_RECORD_HEADER);
    size_t size = perf_record_size(header);
    if (header.length == PERF_RECORD_HEADER && size < PERF_RECORD_HEADER) {
        report_damage(reader);
        return TEXT("");
    }
    Text record = peek(reader, size);
    if (size && record.length == size)
        return record;
    report_cut(reader);
    return TEXT("");
}

/* `end` is a position, or STREAM_END. */
static void read_records(Reader *reader, uint64_t end) {
    while (reader->position < end && !reader->sink->stopped) {
        if (end == STREAM_END && !peek(reader, 1).length)
            break;
        Text record = peek_record(reader);
        if (!record.length)
            return;
        uint64_t trailing = add_record(reader, record);
        if (!skip(reader, record.length) || !skip(reader, trailing))
            report_cut(reader);
    }
    if (!reader->sink->stopped && (reader->position > end || reader->unpacked.unread.length))
        sink_give_up(reader->sink, "its last record is incomplete");
}

static void read_build_ids(Reader *reader, Section section) {
    if (!skip_to(reader, section.offset))
        report_cut(reader);
    while (reader->position - section.offset < section.size && !reader->sink->stopped) {
        Text record = peek_record(reader);
        if (record.length)
            perf_records_add_build_id(&reader->records, record);
        skip(reader, record.length);
    }
}

static bool has_feature(Text header, size_t feature) {
    return perf_number(header, HEADER_FEATURES + feature / 8, 1) >> feature % 8 & 1;
}

/* After the records stands a section for each feature that the header names. */
static void read_features(Reader *reader, Text header) {
    Section build_ids = {0};
    uint64_t end = 0;
    for (size_t feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!has_feature(header, feature))
            continue;
        Section section = section_at(peek(reader, SECTION_SIZE), 0);
        if (!skip(reader, SECTION_SIZE)) {
            report_cut(reader);
            return;
        }
        if (feature == FEATURE_BUILD_ID)
            build_ids = section;
        end = MAX(end, section.offset + section.size);
    }
    if (build_ids.size)
        read_build_ids(reader, build_ids);
    if (!reader->sink->stopped && end > reader->position && !skip_to(reader, end))
        report_cut(reader);
}

/* The events and their ids stand between the header and the records. */
static void read_events(Reader *reader, Text header, uint64_t data_offset) {
    uint64_t size = perf_number(header, HEADER_EVENT_SIZE, 8);
    Section section = section_at(header, HEADER_EVENTS);
    if (data_offset > (uint64_t)EVENTS_LIMIT_MB << 20 || size <= SECTION_SIZE ||
        size > section.size || section.offset >= data_offset) {
        sink_refuse(reader->sink, 0,
                    "its header is damaged, or its events are not in its first %d MB, before the "
                    "samples",
                    EVENTS_LIMIT_MB);
        return;
    }
    Text start = peek(reader, (size_t)data_offset);
    for (Text events = section_of(start, section); events.length >= size && !reader->sink->stopped;
         events = text_from(events, (size_t)size)) {
        Section ids = section_at(events, (size_t)size - SECTION_SIZE);
        perf_records_add_event(&reader->records, events, section_of(start, ids));
    }
    if (!skip_to(reader, data_offset))
        report_cut(reader);
}

static void read_file(Reader *reader) {
    char copy[HEADER_END];
    Text header = peek(reader, HEADER_END);
    if (header.length < HEADER_END) {
        report_cut(reader);
        return;
    }
    header.data = memcpy(copy, header.data, HEADER_END);
    if (has_feature(header, FEATURE_DIR_FORMAT)) {
        sink_refuse(reader->sink, 0,
                    "it was recorded with --threads; `perf inject -i FOLDER -o FILE` makes one "
                    "file of it");
        return;
    }
    Section data = section_at(header, HEADER_DATA);
    read_events(reader, header, data.offset);
    if (!data.size && !reader->sink->stopped)
        sink_warn(reader->sink, PROBLEM_LOSS, 0,
                  "perf record was killed or is still running, so the last samples are missing");
    read_records(reader, data.size ? data.offset + data.size : STREAM_END);
    if (data.size && !reader->sink->stopped)
        read_features(reader, header);
}

/* perf keeps the recording before the last under this name, and their sum is of no use. */
static bool is_left_over(const Sink *sink) {
    return !sink_input(sink)->named && text_ends(run_input_path(sink->run, sink->input), ".old");
}

static void read_stream(Stream *stream, Sink *sink) {
    if (is_left_over(sink)) {
        sink_input(sink)->passed_over =
            sink_intern(sink, TEXT("it is the recording before the last; name it to read it"));
        return;
    }
    Reader reader = {.stream = stream, .sink = sink, .records.sink = sink};
    Text start = peek(&reader, PIPE_HEADER_END);
    if (!text_starts(start, "PERFILE2")) {
        sink_refuse(sink, 0, "it was recorded on a big-endian machine, which is not supported");
    } else if (perf_number(start, HEADER_SIZE, 8) == PIPE_HEADER_END) {
        skip(&reader, PIPE_HEADER_END);
        read_records(&reader, STREAM_END);
    } else {
        read_file(&reader);
    }
    perf_records_finish(&reader.records);
    if (!sink->stopped && !sink_input(sink)->records && !stream_error(stream))
        sink_refuse(sink, 0,
                    "it holds no samples; let the program run longer, or where there are no "
                    "hardware counters, record with -e cpu-clock");
#ifdef HAVE_ZSTD
    ZSTD_freeDStream(reader.zstd);
#endif
    free(reader.stored.block);
    free(reader.unpacked.block);
}

static bool recognise(Text head) {
    return text_starts(head, "PERFILE2") || text_starts(head, "2ELIFREP");
}

static const Producer perf_producer = {"perf"};

const Format perf_data_format = {
    .name = "perf-data",
    .domain = &profile_domain,
    .producer = &perf_producer,
    .recognise = recognise,
    .read_stream = read_stream,
};
