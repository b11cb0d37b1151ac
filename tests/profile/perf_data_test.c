/* Recordings that are written here record by record, for what real ones show only by chance. */
#include "tests/support/support.h"

enum { MMAP = 1, LOST = 2, COMM = 3, FORK = 7, SAMPLE = 9, ATTR = 64, FINISHED_ROUND = 68 };
enum { IN_KERNEL = 1, IN_USER = 2, EXEC = 1 << 13 };
enum { HARDWARE, SOFTWARE };
enum { CYCLES = 0, CPU_CLOCK = 0, PAGE_FAULTS = 2 };

static Buffer data;
static size_t record_start;

static void put(uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        buffer_add_char(&data, (char)(i < sizeof value ? value >> 8 * i : 0));
}

static void begin(unsigned type, unsigned misc) {
    record_start = data.length;
    put(type, 4);
    put(misc, 4);
}

static void end(void) {
    data.data[record_start + 6] = (char)(data.length - record_start);
}

/* Its records carry its id, an address, a process, a time and a period. */
static void add_event(unsigned type, unsigned config, uint64_t id) {
    enum { FIELDS = 1 << 16 | 1 << 8 | 7, SAMPLE_ID_ALL = 1 << 18, SIZE = 64 };
    begin(ATTR, 0);
    put(type, 4);
    put(SIZE, 4);
    put(config, 16);
    put(FIELDS, 16);
    put(SAMPLE_ID_ALL, 24);
    put(id, 8);
    end();
}

static void start_pipe(void) {
    buffer_set(&data, TEXT("PERFILE2"));
    put(16, 8);
    add_event(SOFTWARE, CPU_CLOCK, 1);
}

static void end_at(uint32_t process, uint64_t time) {
    put(process, 8);
    put(time, 8);
    put(1, 8);
    end();
}

static void add_mapping(uint64_t time, uint32_t process, uint64_t start, const char *path) {
    begin(MMAP, IN_USER);
    put(process, 8);
    put(start, 8);
    put(0x1000, 16);
    buffer_add_string(&data, path);
    put(0, 8 - strlen(path) % 8);
    end_at(process, time);
}

typedef struct {
    uint64_t time;
    uint32_t process;
    uint64_t address, period, event;
    unsigned mode;
} Sample;

static void add_sample(Sample sample) {
    begin(SAMPLE, sample.mode ? sample.mode : IN_USER);
    put(sample.event ? sample.event : 1, 8);
    put(sample.address, 8);
    put(sample.process, 8);
    put(sample.time, 8);
    put(sample.period ? sample.period : 1, 8);
    end();
}

static Study *finish(void) {
    return load_text(arena_keep(test_arena(), &data));
}

static const char *binaries_of(Study *study) {
    return table_text(open_view("profile", study, NULL), "binary samples");
}

static void a_sample_may_be_written_before_its_mapping(void **state) {
    (void)state;
    start_pipe();
    add_sample((Sample){20, 7, 0x1100});
    add_sample((Sample){40, 7, 0x1100});
    add_sample((Sample){41, 7, 0x1100});
    begin(FINISHED_ROUND, 0);
    end();
    add_mapping(10, 7, 0x1000, "[first]");
    add_mapping(30, 7, 0x1000, "[second]");
    assert_string_equal(binaries_of(finish()), "[first],1\n[second],2\n");
}

static void a_child_has_its_parents_mappings_until_it_execs(void **state) {
    (void)state;
    start_pipe();
    add_mapping(1, 7, 0x1000, "[parent]");
    begin(FORK, 0);
    put(8, 4);
    put(7, 20);
    end_at(8, 2);
    add_mapping(3, 7, 0x1000, "[later]");
    add_sample((Sample){4, 8, 0x1100});
    begin(COMM, EXEC);
    put(8, 16);
    end_at(8, 5);
    add_sample((Sample){6, 8, 0x1100});
    assert_string_equal(binaries_of(finish()), "[parent],1\n[unknown],1\n");
}

static void every_sample_is_somewhere_and_weighs_its_period(void **state) {
    (void)state;
    start_pipe();
    add_mapping(1, 7, 0x1000, "//anon");
    add_sample((Sample){2, 7, 0x1100, .period = 6});
    add_sample((Sample){3, 7, 0x2000, .period = 3});
    add_sample((Sample){4, 7, 0x1100, .mode = IN_KERNEL});
    Study *study = finish();
    Table *table = open_view("profile", study, NULL);
    assert_value(table, "binary~generated", "time_percent", "60");
    assert_value(table, "binary~unknown", "time_percent", "30");
    assert_value(table, "binary~kernel", "time_percent", "10");
    assert_string_equal(problems_of(study), "");
}

static void cycles_are_chosen_among_events(void **state) {
    (void)state;
    start_pipe();
    add_event(SOFTWARE, PAGE_FAULTS, 2);
    add_event(HARDWARE, CYCLES, 3);
    for (uint64_t i = 0; i < 5; i++)
        add_sample((Sample){i, 7, .event = 1 + i % 3});
    Study *study = finish();
    assert_string_equal(binaries_of(study), "[unknown],1\n");
    assert_contains(problems_of(study), "cycles is used; that leaves out 4 samples");
}

static void lost_samples_and_strange_records_are_told(void **state) {
    (void)state;
    start_pipe();
    add_event(SOFTWARE, PAGE_FAULTS, 2);
    add_sample((Sample){1, 7});
    add_sample((Sample){2, 7, .event = 9});
    begin(LOST, 0);
    put(1, 8);
    put(1200, 8);
    end();
    Study *study = finish();
    assert_contains(problems_of(study), "perf lost 1,200 samples");
    assert_contains(problems_of(study), "skipped 1 record");
    assert_true(run_has_problem(study->run, PROBLEM_LOSS));
}

static void what_comes_before_damage_is_kept(void **state) {
    (void)state;
    start_pipe();
    add_sample((Sample){1, 7});
    put(0, 64);
    Study *study = finish();
    assert_string_equal(binaries_of(study), "[unknown],1\n");
    assert_contains(problems_of(study), "the record at byte 144 is damaged");
}

static void what_cannot_be_read_says_why(void **state) {
    (void)state;
    start_pipe();
    assert_contains(problems_of(finish()), "-e cpu-clock");
    assert_contains(problems_of(load_string("2ELIFREP........")), "big-endian");
    assert_contains(problems_of(load_string("PERFILE2")), "cut off after 8 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_sample_may_be_written_before_its_mapping),
        TEST(a_child_has_its_parents_mappings_until_it_execs),
        TEST(every_sample_is_somewhere_and_weighs_its_period),
        TEST(cycles_are_chosen_among_events),
        TEST(lost_samples_and_strange_records_are_told),
        TEST(what_comes_before_damage_is_kept),
        TEST(what_cannot_be_read_says_why),
    };
    return RUN_TESTS(tests);
}
