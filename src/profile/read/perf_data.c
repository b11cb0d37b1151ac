/* The container that perf writes: a header, the events, the records, and then sections of which we
 * need the build ids and the events' names. Since perf 6.12, the events can also come last. Written
 * to a pipe, it is a short header and records alone.
 * It is read once from start to end, so it may be piped or compressed. */
#include "profile/read/formats.h"
#include "profile/read/thread_files.h"

#include <errno.h>
#include <stdio.h>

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

enum { FEATURE_BUILD_ID = 2, FEATURE_COMMAND = 11, FEATURE_DIR_FORMAT = 24, FEATURE_COUNT = 256 };

/* For what is held in memory: all before the samples, or between them and the events. */
enum { METADATA_LIMIT_MB = 256, METADATA_LIMIT = METADATA_LIMIT_MB << 20 };

enum { COPY_BLOCK_SIZE = 256 << 10 };

typedef struct {
    uint64_t offset, size;
} Section;

static Section section_at(Text bytes, size_t offset) {
    return (Section){number_at(bytes, offset, 8), number_at(bytes, offset + 8, 8)};
}

/* `bytes` start at that position in the file. */
static Text section_of(Text bytes, uint64_t position, Section section) {
    return text_head(text_from(bytes, (size_t)MIN(section.offset - position, bytes.length)),
                     (size_t)MIN(section.size, bytes.length));
}

static void read_build_ids(RecordStream *file, Section section) {
    while (file->position - section.offset < section.size && !file->records->sink->stopped) {
        Text record = record_stream_peek_record(file);
        if (record.length)
            perf_records_add_build_id(file->records, record);
        record_stream_skip(file, record.length);
    }
}

static void read_event_names(RecordStream *file, Section section) {
    Text bytes = record_stream_peek(file, (size_t)MIN(section.size, METADATA_LIMIT));
    perf_events_name(&file->records->events, file->records->sink, bytes);
}

/* perf's own command line: a count, and then each word after its length. What follows "--" is the
 * program's. */
static void read_command(RecordStream *file, Section section) {
    enum { BYTES_MOST = 1 << 16, LENGTH_SIZE = 4 };
    Text rest = text_head(record_stream_peek(file, (size_t)MIN(section.size, BYTES_MOST)),
                          (size_t)section.size);
    Buffer *command = &file->records->timeline.command;
    bool is_programs = false;
    for (rest = text_from(rest, LENGTH_SIZE); rest.length > LENGTH_SIZE;) {
        Text padded =
            text_head(text_from(rest, LENGTH_SIZE), (size_t)number_at(rest, 0, LENGTH_SIZE));
        Text word = text_head(padded, strnlen(padded.data, padded.length));
        if (is_programs)
            buffer_printf(command, "%.*s ", TEXT_ARGS(word));
        is_programs |= text_is(word, "--");
        rest = text_from(rest, LENGTH_SIZE + padded.length);
    }
}

static bool has_feature(Text header, size_t feature) {
    return number_at(header, HEADER_FEATURES + feature / 8, 1) >> feature % 8 & 1;
}

/* False, with the cause reported, if reading cannot go on there. */
static bool go_to(RecordStream *file, uint64_t position) {
    if (!file->records->sink->stopped && !record_stream_skip_to(file, position))
        record_stream_report_cut(file);
    return !file->records->sink->stopped;
}

static bool sections_overlap(Section a, Section b) {
    return a.offset - b.offset < b.size || b.offset - a.offset < a.size;
}

/* After the records stands a section for each feature that the header names. When perf 6.12 puts
 * the events last, it writes them over those features, so one that overlaps `events` is gone. */
static void read_features(RecordStream *file, Text header, Section events) {
    Section build_ids = {0}, command = {0}, names = {0};
    uint64_t end = 0;
    for (size_t feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!has_feature(header, feature))
            continue;
        Section section = section_at(record_stream_peek(file, SECTION_SIZE), 0);
        if (!go_to(file, file->position + SECTION_SIZE))
            return;
        if (sections_overlap(section, events))
            continue;
        if (feature == FEATURE_BUILD_ID)
            build_ids = section;
        else if (feature == FEATURE_COMMAND)
            command = section;
        else if (feature == PERF_FEATURE_EVENT_NAMES)
            names = section;
        end = MAX(end, section.offset + section.size);
    }
    if (build_ids.size && go_to(file, build_ids.offset))
        read_build_ids(file, build_ids);
    if (command.size && go_to(file, command.offset))
        read_command(file, command);
    if (names.size && go_to(file, names.offset))
        read_event_names(file, names);
    go_to(file, MAX(end, file->position));
}

/* The events and their ids lie between the file's position and `end`. It stays where it is.
 * Returns the part of the file that they take up. */
static Section read_events(RecordStream *file, Text header, uint64_t end) {
    Sink *sink = file->records->sink;
    uint64_t size = number_at(header, HEADER_EVENT_SIZE, 8);
    Section section = section_at(header, HEADER_EVENTS);
    bool lies_within = section.offset >= file->position && section.offset < end;
    if (size <= SECTION_SIZE || size > section.size || !lies_within) {
        sink_refuse(sink, 0, "its header is damaged");
        return section;
    }
    if (end - file->position > METADATA_LIMIT) {
        sink_refuse(sink, 0, "its header is damaged, or it has over %d MB besides the samples",
                    METADATA_LIMIT_MB);
        return section;
    }
    Text bytes = record_stream_peek(file, (size_t)(end - file->position));
    if (bytes.length < end - file->position)
        record_stream_report_cut(file);
    uint64_t start = section.offset;
    for (Text events = section_of(bytes, file->position, section);
         events.length >= size && !sink->stopped; events = text_from(events, (size_t)size)) {
        Section ids = section_at(events, (size_t)size - SECTION_SIZE);
        perf_events_add(&file->records->events, sink, events,
                        section_of(bytes, file->position, ids));
        if (ids.size)
            start = MIN(start, ids.offset);
    }
    return (Section){start, section.offset + section.size - start};
}

static void read_data(RecordStream *file, Section data) {
    if (!go_to(file, data.offset))
        return;
    if (!data.size)
        sink_warn(file->records->sink, PROBLEM_LOSS, 0,
                  "perf record was killed or is still running, so the last samples are missing");
    record_stream_add_all(file, data.size ? data.offset + data.size : STREAM_END);
}

static void refuse_for_copy(Sink *sink) {
    sink_refuse(sink, 0, "its samples come before its events, and cannot be kept in /tmp: %s",
                strerror(errno));
}

static void copy_data(RecordStream *file, uint64_t size, FILE *copy) {
    while (size && !file->records->sink->stopped) {
        Text block = record_stream_peek(file, (size_t)MIN(size, COPY_BLOCK_SIZE));
        if (!block.length)
            record_stream_report_cut(file);
        else if (fwrite(block.data, 1, block.length, copy) != block.length || fflush(copy) != 0)
            refuse_for_copy(file->records->sink);
        record_stream_skip(file, block.length);
        size -= block.length;
    }
}

static size_t read_copy(void *copy, char *into, size_t most, Error *error) {
    size_t count = fread(into, 1, most, copy);
    if (ferror(copy))
        error_from_errno(error, "cannot read its copy in /tmp");
    return count;
}

/* A sample cannot be decoded without its event, and a pipe cannot be read twice. So the records
 * wait in a temporary file. Returns what read_events does. */
static Section read_data_then_events(RecordStream *file, Text header, Section data) {
    Sink *sink = file->records->sink;
    Section events = section_at(header, HEADER_EVENTS);
    FILE *copy = tmpfile();
    if (!copy) {
        refuse_for_copy(sink);
        return events;
    }
    if (go_to(file, data.offset))
        copy_data(file, data.size, copy);
    if (!sink->stopped)
        events = read_events(file, header, events.offset + events.size);
    if (fseek(copy, 0, SEEK_SET) != 0)
        refuse_for_copy(sink);
    RecordStream again = {stream_within(file->stream, (ByteSource){read_copy, copy}), file->records,
                          .position = data.offset};
    record_stream_add_all(&again, data.offset + data.size);
    if (stream_error(again.stream) && !stream_is_cancelled(file->stream))
        sink_give_up(sink, "%s", stream_error(again.stream));
    stream_close(again.stream);
    record_stream_free(&again);
    (void)fclose(copy);
    return events;
}

static void read_file(RecordStream *file) {
    char copy[HEADER_END];
    Text header = record_stream_peek(file, HEADER_END);
    if (header.length < HEADER_END) {
        record_stream_report_cut(file);
        return;
    }
    header.data = memcpy(copy, header.data, HEADER_END);
    Section data = section_at(header, HEADER_DATA), events = section_at(header, HEADER_EVENTS);
    if (events.offset < data.offset) {
        events = read_events(file, header, data.offset);
        read_data(file, data);
    } else {
        events = read_data_then_events(file, header, data);
    }
    if (data.size && !file->records->sink->stopped)
        read_features(file, header, events);
    /* perf inject gathers the samples into one file, but leaves this mark on it. */
    if (has_feature(header, FEATURE_DIR_FORMAT) && !sink_input(file->records->sink)->records)
        thread_files_read(file);
}

/* perf keeps the recording before the last under this name, and their sum is of no use. */
static bool is_left_over(const Sink *sink) {
    Text path = run_input_path(sink->run, sink->input);
    return !sink_input(sink)->named && (text_ends(path, ".old") || text_ends(path, ".old/data"));
}

static void read_stream(Stream *stream, Sink *sink) {
    if (is_left_over(sink)) {
        sink_input(sink)->passed_over =
            sink_intern(sink, TEXT("it is the recording before the last; name it to read it"));
        return;
    }
    PerfRecords records = {.sink = sink};
    RecordStream file = {stream, &records};
    Text start = record_stream_peek(&file, PIPE_HEADER_END);
    if (!text_starts(start, "PERFILE2")) {
        sink_refuse(sink, 0, "it was recorded on a big-endian machine, which is not supported");
    } else if (number_at(start, HEADER_SIZE, 8) == PIPE_HEADER_END) {
        record_stream_skip(&file, PIPE_HEADER_END);
        record_stream_add_all(&file, STREAM_END);
    } else {
        read_file(&file);
    }
    perf_records_finish(&records);
    if (!sink->stopped && !sink_input(sink)->records && !stream_error(stream))
        sink_refuse(sink, 0,
                    "it holds no samples; let the program run longer, or where there are no "
                    "hardware counters, record with -e cpu-clock");
    record_stream_free(&file);
}

static bool recognise(Text head) {
    return text_starts(head, "PERFILE2") || text_starts(head, "2ELIFREP");
}

static const Producer perf_producer = {"perf"};

const Format perf_data_format = {
    .name = "perf-data",
    .domain = DOMAIN_PROFILE,
    .producer = &perf_producer,
    .recognise = recognise,
    .read_stream = read_stream,
};
