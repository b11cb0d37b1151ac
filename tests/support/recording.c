#include "tests/support/recording.h"

static Buffer data;
static size_t record_start;

void recording_start_pipe(void) {
    buffer_set(&data, TEXT("PERFILE2"));
    recording_put(16, 8);
}

void recording_start_clock(void) {
    recording_start_pipe();
    recording_add_event(PERF_SOFTWARE, PERF_CPU_CLOCK, 1);
}

Text recording_take(void) {
    return arena_keep(test_arena(), &data);
}

void recording_put(uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        buffer_add_char(&data, (char)(i < sizeof value ? value >> 8 * i : 0));
}

void recording_put_text(Text bytes) {
    buffer_add(&data, bytes);
}

void recording_put_name(const char *name) {
    buffer_add_string(&data, name);
    recording_put(0, 8 - strlen(name) % 8);
}

void recording_put_attributes(unsigned type, uint64_t config) {
    enum { FIELDS = 1 << 16 | 1 << 8 | 7, SAMPLE_ID_ALL = 1 << 18 };
    recording_put(type, 4);
    recording_put(PERF_ATTRIBUTES_SIZE, 4);
    recording_put(config, 16);
    recording_put(FIELDS, 16);
    recording_put(SAMPLE_ID_ALL, 24);
}

void recording_begin(PerfRecordType type, unsigned misc) {
    record_start = data.length;
    recording_put(type, 4);
    recording_put(misc, 4);
}

void recording_end(void) {
    size_t size = data.length - record_start;
    data.data[record_start + 6] = (char)size;
    data.data[record_start + 7] = (char)(size >> 8);
}

void recording_end_at(uint32_t process, uint64_t time) {
    recording_put(process, 8);
    recording_put(time, 8);
    recording_put(1, 8);
    recording_end();
}

void recording_add_event(unsigned type, uint64_t config, uint64_t id) {
    recording_begin(PERF_ATTR, 0);
    recording_put_attributes(type, config);
    recording_put(id, 8);
    recording_end();
}

void recording_add_mapping(RecordedMapping mapping, const char *path) {
    recording_begin(PERF_MMAP, PERF_IN_USER);
    recording_put(mapping.process, 8);
    recording_put(mapping.start, 8);
    recording_put(mapping.length, 8);
    recording_put(mapping.offset, 8);
    recording_put_name(path);
    recording_end_at(mapping.process, mapping.time);
}

void recording_add_sample(RecordedSample sample) {
    recording_begin(PERF_SAMPLE, sample.mode ? sample.mode : PERF_IN_USER);
    recording_put(sample.event ? sample.event : 1, 8);
    recording_put(sample.address, 8);
    recording_put(sample.process, 8);
    recording_put(sample.time, 8);
    recording_put(sample.period ? sample.period : 1, 8);
    recording_end();
}
