#include "profile/read/records.h"

#include "base/number.h"
#include "profile/read/sample_stack.h"

enum {
    RECORD_MMAP = 1,
    RECORD_LOST = 2,
    RECORD_COMM = 3,
    RECORD_EXIT = 4,
    RECORD_FORK = 7,
    RECORD_SAMPLE = 9,
    RECORD_MMAP2 = 10,
    RECORD_LOST_SAMPLES = 13,
    RECORD_SWITCH = 14,
    RECORD_ATTR = 64,
    RECORD_BUILD_ID = 67,
    RECORD_FINISHED_ROUND = 68,
    RECORD_EVENT_UPDATE = 78,
    RECORD_FEATURE = 80,
};

/* The bits of a header's `misc`. */
enum {
    MISC_MODE = 7,
    MISC_DATA_OR_EXEC = 1 << 13,
    MISC_SWITCH_OUT = 1 << 13,
    MISC_MMAP_BUILD_ID = 1 << 14,
    MISC_BUILD_ID_SIZE = 1 << 15,
};

enum { MODE_UNKNOWN, MODE_KERNEL, MODE_USER };

typedef enum {
    FIELD_IP = 1 << 0,
    FIELD_TID = 1 << 1,
    FIELD_TIME = 1 << 2,
    FIELD_ADDR = 1 << 3,
    FIELD_ID = 1 << 6,
    FIELD_CPU = 1 << 7,
    FIELD_PERIOD = 1 << 8,
    FIELD_STREAM_ID = 1 << 9,
    FIELD_IDENTIFIER = 1 << 16,
} Field;

/* The fields that stand before each in a sample, and after each at the end of another record. */
enum {
    BEFORE_IP = FIELD_IDENTIFIER,
    BEFORE_TID = BEFORE_IP | FIELD_IP,
    BEFORE_TIME = BEFORE_TID | FIELD_TID,
    BEFORE_ID = BEFORE_TIME | FIELD_TIME | FIELD_ADDR,
    BEFORE_PERIOD = BEFORE_ID | FIELD_ID | FIELD_STREAM_ID | FIELD_CPU,
    AFTER_ID = FIELD_STREAM_ID | FIELD_CPU | FIELD_IDENTIFIER,
    AFTER_TIME = AFTER_ID | FIELD_ID,
    AFTER_TID = AFTER_TIME | FIELD_TIME,
};

enum { WORD = 8, BUILD_ID_MOST = 20, LOSS_THAT_MATTERS_ONE_IN = 200 };

static size_t size_of_fields(const PerfEvent *event, unsigned fields) {
    return WORD * (size_t)__builtin_popcountll(event->fields & fields);
}

static uint64_t sample_field(const PerfEvent *event, Text record, unsigned before) {
    return number_at(record, PERF_RECORD_HEADER + size_of_fields(event, before), WORD);
}

static uint64_t trailing_field(const PerfEvent *event, Text record, unsigned after) {
    return number_at(record, record.length - size_of_fields(event, after) - WORD, WORD);
}

static unsigned misc_of(Text record) {
    return (unsigned)number_at(record, 4, 2);
}

/* NULL if there is none. All events keep their id in the same place, so the first tells where. */
static PerfEvent *event_of(const PerfRecords *records, Text record) {
    PerfEvent *first = records->events.list.items;
    if (records->events.list.count <= 1 || !(first->fields & (FIELD_ID | FIELD_IDENTIFIER)))
        return first;
    bool is_outermost = first->fields & FIELD_IDENTIFIER;
    bool is_sample = perf_record_type(record) == RECORD_SAMPLE;
    uint64_t id = is_sample ? sample_field(first, record, is_outermost ? 0 : BEFORE_ID)
                            : trailing_field(first, record, is_outermost ? 0 : AFTER_ID);
    PerfEvent *event = perf_events_find(&records->events, id);
    /* perf makes up records for what ran before it, without ids. */
    return event || is_sample ? event : first;
}

/* For a record that starts with the id of its process. */
static Moment moment_of(const PerfRecords *records, Text record, MomentKind kind) {
    const PerfEvent *event = event_of(records, record);
    bool has_time = event && event->stamps_all && event->fields & FIELD_TIME;
    return (Moment){.time = has_time ? trailing_field(event, record, AFTER_TIME) : 0,
                    .kind = kind,
                    .process = (uint32_t)number_at(record, PERF_RECORD_HEADER, 4)};
}

static void add_sample(PerfRecords *records, Text record) {
    PerfEvent *event = event_of(records, record);
    if (!event || !(event->fields & FIELD_IP) ||
        record.length < PERF_RECORD_HEADER + size_of_fields(event, BEFORE_PERIOD | FIELD_PERIOD)) {
        records->damaged++;
        return;
    }
    sink_record(records->sink);
    event->samples++;
    uint32_t number = (uint32_t)(event - records->events.list.items);
    uint64_t period =
        event->fields & FIELD_PERIOD ? sample_field(event, record, BEFORE_PERIOD) : event->period;
    Moment moment = {.sample = {sample_field(event, record, BEFORE_IP), period, number, NO_ID}};
    unsigned mode = misc_of(record) & MISC_MODE;
    if (mode != MODE_USER && mode != MODE_UNKNOWN) {
        Text name = mode == MODE_KERNEL ? TEXT(KERNEL_BINARY) : TEXT("[virtual machine]");
        moment.sample.binary = timeline_binary_named(&records->timeline, records->sink, name);
    }
    if (event->fields & FIELD_TID)
        moment.process = (uint32_t)sample_field(event, record, BEFORE_TID);
    if (event->fields & FIELD_TIME)
        moment.time = sample_field(event, record, BEFORE_TIME);
    if (!event_has_stacks(event)) {
        timeline_add(&records->timeline, moment);
        return;
    }
    SampleStack stack;
    size_t start = PERF_RECORD_HEADER + size_of_fields(event, BEFORE_PERIOD | FIELD_PERIOD);
    records->damaged_stacks += !sample_stack_read(event, text_from(record, start), &stack);
    timeline_add_with_stack(&records->timeline, moment, &stack);
}

static StringId intern_path(Sink *sink, Text padded) {
    Text path = text_head(padded, strnlen(padded.data, padded.length));
    text_take_end(&path, " (deleted)");
    if (!path.length || text_starts(path, "//anon") || text_starts(path, "/memfd:") ||
        text_starts(path, "/anon_hugepage") || text_is(path, "/dev/zero"))
        path = TEXT(GENERATED_BINARY);
    return sink_intern(sink, path);
}

static StringId intern_build_id(Sink *sink, Text bytes) {
    Buffer hex = {0};
    for (size_t i = 0; i < MIN(bytes.length, BUILD_ID_MOST); i++)
        buffer_printf(&hex, "%02x", (unsigned char)bytes.data[i]);
    StringId id = hex.length ? sink_intern(sink, buffer_text(&hex)) : NO_ID;
    buffer_free(&hex);
    return id;
}

static void add_mapping(PerfRecords *records, Text record, size_t path_at) {
    enum { START = 16, LENGTH = 24, OFFSET = 32, ID_SIZE = 40, ID = 44 };
    enum { DEVICE = 40, INODE = 48, IDENTITY_END = 64 };
    unsigned misc = misc_of(record);
    if (record.length <= path_at) {
        records->damaged++;
        return;
    }
    if (misc & MISC_DATA_OR_EXEC || (misc & MISC_MODE) == MODE_KERNEL)
        return;
    Sink *sink = records->sink;
    Binary binary = {intern_path(sink, text_from(record, path_at)), NO_ID, sink->input};
    if (misc & MISC_MMAP_BUILD_ID)
        binary.build_id = intern_build_id(
            sink, text_head(text_from(record, ID), (size_t)number_at(record, ID_SIZE, 1)));
    else if (path_at >= IDENTITY_END && number_at(record, INODE, WORD))
        binary.inode = text_hash(text_from(text_head(record, IDENTITY_END), DEVICE));
    Mapping mapping = {number_at(record, START, WORD), number_at(record, LENGTH, WORD),
                       number_at(record, OFFSET, WORD)};
    timeline_map(&records->timeline, moment_of(records, record, MOMENT_MAP), mapping, binary);
}

static void add_fork(PerfRecords *records, Text record) {
    enum { PARENT = 12 };
    Moment moment = moment_of(records, record, MOMENT_FORK);
    moment.parent = (uint32_t)number_at(record, PARENT, 4);
    /* The flag marks a process that was running before perf, whose own mappings follow. */
    if (moment.parent != moment.process && !(misc_of(record) & MISC_DATA_OR_EXEC))
        timeline_add(&records->timeline, moment);
}

static void add_exec(PerfRecords *records, Text record) {
    enum { NAME = 16 };
    Moment moment = moment_of(records, record, MOMENT_EXEC);
    moment.program = intern_path(records->sink, text_from(record, NAME));
    timeline_add(&records->timeline, moment);
}

/* perf packs the process's id and the thread's into one field. A switch needs the thread's, in the
 * upper half. */
static void add_switch(PerfRecords *records, Text record, MomentKind kind) {
    const PerfEvent *event = event_of(records, record);
    if (!event || !event->notes_switches || !event->stamps_all || !(event->fields & FIELD_TID))
        return;
    Moment moment = moment_of(records, record, kind);
    moment.process = (uint32_t)(trailing_field(event, record, AFTER_TID) >> 32);
    timeline_add(&records->timeline, moment);
}

static void add_unsampled(PerfRecords *records) {
    ARRAY_EACH(event, records->events.list)
        if (perf_event_is_clock(event) && event->leaves_out_kernel)
            timeline_add_unsampled(&records->timeline, records->sink,
                                   (uint32_t)(event - records->events.list.items),
                                   event_has_stacks(event));
}

void perf_records_add_build_id(PerfRecords *records, Text record) {
    enum { ID = 12, ID_SIZE = 32, PATH = 36 };
    size_t size = misc_of(record) & MISC_BUILD_ID_SIZE ? (size_t)number_at(record, ID_SIZE, 1)
                                                       : BUILD_ID_MOST;
    timeline_identify(&records->timeline, intern_path(records->sink, text_from(record, PATH)),
                      intern_build_id(records->sink, text_head(text_from(record, ID), size)));
}

void perf_records_add(PerfRecords *records, Text record) {
    enum { MMAP_PATH = 40, MMAP2_PATH = 72 };
    Text body = text_from(record, PERF_RECORD_HEADER);
    switch (perf_record_type(record)) {
    case RECORD_SAMPLE: add_sample(records, record); break;
    case RECORD_MMAP: add_mapping(records, record, MMAP_PATH); break;
    case RECORD_MMAP2: add_mapping(records, record, MMAP2_PATH); break;
    case RECORD_FORK: add_fork(records, record); break;
    case RECORD_COMM:
        if (misc_of(record) & MISC_DATA_OR_EXEC)
            add_exec(records, record);
        break;
    case RECORD_SWITCH:
        add_switch(records, record, misc_of(record) & MISC_SWITCH_OUT ? MOMENT_STOP : MOMENT_RUN);
        break;
    case RECORD_EXIT: add_switch(records, record, MOMENT_STOP); break;
    case RECORD_LOST: records->lost_records += number_at(body, WORD, WORD); break;
    case RECORD_LOST_SAMPLES: records->lost_samples += number_at(body, 0, WORD); break;
    case RECORD_ATTR:
        perf_events_add(&records->events, records->sink, body,
                        text_from(body, (size_t)number_at(body, 4, 4)));
        break;
    case RECORD_EVENT_UPDATE: perf_events_update(&records->events, records->sink, body); break;
    case RECORD_FEATURE:
        if (number_at(body, 0, WORD) == PERF_FEATURE_EVENT_NAMES)
            perf_events_name(&records->events, records->sink, text_from(body, WORD));
        break;
    case RECORD_BUILD_ID: perf_records_add_build_id(records, record); break;
    case RECORD_FINISHED_ROUND: timeline_end_round(&records->timeline, records->sink); break;
    default: break;
    }
    timeline_check(&records->timeline, records->sink);
}

void perf_records_finish(PerfRecords *records) {
    Sink *sink = records->sink;
    /* Since Linux 6.0, perf tells of one loss in both ways. */
    uint64_t lost = MIN(MAX(records->lost_records, records->lost_samples), INT64_MAX);
    if (lost)
        sink_warn(sink,
                  lost >= sink_input(sink)->records / LOSS_THAT_MATTERS_ONE_IN ? PROBLEM_LOSS
                                                                               : PROBLEM_NOTICE,
                  0,
                  "perf lost %s sample%s while recording, so the shares may be off; record with a "
                  "lower -F or a larger -m",
                  COUNTED(lost));
    if (records->damaged)
        sink_warn(sink, PROBLEM_LOSS, 0, "skipped %s record%s too short or of no known event",
                  COUNTED(records->damaged));
    if (records->damaged_stacks)
        sink_warn(sink, PROBLEM_LOSS, 0,
                  "the stack of %s sample%s is damaged, so its callers are unknown",
                  COUNTED(records->damaged_stacks));
    sink_input(sink)->skipped += records->damaged;
    if (!lost)
        add_unsampled(records);
    StringId *quantities = perf_events_choose(&records->events, sink);
    timeline_finish(&records->timeline, sink, quantities, records->events.list.count);
    free(quantities);
    perf_events_free(&records->events);
}
