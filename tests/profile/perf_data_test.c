/* Recordings that are written here record by record, for what real ones show only by chance. */
#include "tests/support/recording.h"

static void add_page(uint64_t time, uint32_t process, uint64_t start, const char *path) {
    recording_add_mapping((RecordedMapping){time, process, start, 0x1000}, path);
}

static Study *finish(void) {
    return load_text(recording_take());
}

static const char *binaries_of(Study *study) {
    return table_text(open_view("profile", study, NULL), "binary samples");
}

static void a_sample_may_be_written_before_its_mapping(void **state) {
    (void)state;
    recording_start_clock();
    recording_add_sample((RecordedSample){20, 7, 0x1100});
    recording_add_sample((RecordedSample){40, 7, 0x1100});
    recording_add_sample((RecordedSample){41, 7, 0x1100});
    recording_begin(PERF_FINISHED_ROUND, 0);
    recording_end();
    add_page(10, 7, 0x1000, "[first]");
    add_page(30, 7, 0x1000, "[second]");
    assert_string_equal(binaries_of(finish()), "[first],1\n[second],2\n");
}

static void a_child_has_its_parents_mappings_until_it_execs(void **state) {
    (void)state;
    recording_start_clock();
    add_page(1, 7, 0x1000, "[parent]");
    recording_begin(PERF_FORK, 0);
    recording_put(8, 4);
    recording_put(7, 20);
    recording_end_at(8, 2);
    add_page(3, 7, 0x1000, "[later]");
    recording_add_sample((RecordedSample){4, 8, 0x1100});
    recording_begin(PERF_COMM, PERF_EXEC);
    recording_put(8, 16);
    recording_end_at(8, 5);
    recording_add_sample((RecordedSample){6, 8, 0x1100});
    assert_string_equal(binaries_of(finish()), "[parent],1\n[unknown],1\n");
}

static void every_sample_is_somewhere_and_weighs_its_period(void **state) {
    (void)state;
    recording_start_clock();
    add_page(1, 7, 0x1000, "//anon");
    recording_add_sample((RecordedSample){2, 7, 0x1100, .period = 6});
    recording_add_sample((RecordedSample){3, 7, 0x2000, .period = 3});
    recording_add_sample((RecordedSample){4, 7, 0x1100, .mode = PERF_IN_KERNEL});
    Study *study = finish();
    Table *table = open_view("profile", study, NULL);
    assert_value(table, "binary~generated", "time_percent", "60");
    assert_value(table, "binary~unknown", "time_percent", "30");
    assert_value(table, "binary~kernel", "time_percent", "10");
    assert_string_equal(problems_of(study), "");
}

static void cycles_are_chosen_among_events(void **state) {
    (void)state;
    recording_start_clock();
    recording_add_event(PERF_SOFTWARE, PERF_PAGE_FAULTS, 2);
    recording_add_event(PERF_HARDWARE, PERF_CYCLES, 3);
    for (uint64_t i = 0; i < 5; i++)
        recording_add_sample((RecordedSample){i, 7, .event = 1 + i % 3});
    Study *study = finish();
    assert_string_equal(binaries_of(study), "[unknown],1\n");
    assert_contains(problems_of(study), "cycles is used; that leaves out 4 samples");
}

static void lost_samples_and_strange_records_are_told(void **state) {
    (void)state;
    recording_start_clock();
    recording_add_event(PERF_SOFTWARE, PERF_PAGE_FAULTS, 2);
    recording_add_sample((RecordedSample){1, 7});
    recording_add_sample((RecordedSample){2, 7, .event = 9});
    recording_begin(PERF_LOST, 0);
    recording_put(1, 8);
    recording_put(1200, 8);
    recording_end();
    Study *study = finish();
    assert_contains(problems_of(study), "perf lost 1,200 samples");
    assert_contains(problems_of(study), "skipped 1 record");
    assert_true(run_has_problem(study->run, PROBLEM_LOSS));
}

static void what_comes_before_damage_is_kept(void **state) {
    (void)state;
    recording_start_clock();
    recording_add_sample((RecordedSample){1, 7});
    recording_put(0, 64);
    Study *study = finish();
    assert_string_equal(binaries_of(study), "[unknown],1\n");
    assert_contains(problems_of(study), "the record at byte 144 is damaged");
}

static void what_cannot_be_read_says_why(void **state) {
    (void)state;
    recording_start_clock();
    assert_contains(problems_of(finish()), "-e cpu-clock");
    assert_contains(problems_of(load_string("2ELIFREP........")), "big-endian");
    assert_contains(problems_of(load_string("PERFILE2")), "cut off after 8 bytes");
}

static void mappings_may_share_a_page(void **state) {
    (void)state;
    recording_start_clock();
    add_page(1, 7, 0x1000, "[heap]");
    recording_add_mapping((RecordedMapping){2, 7, 0x1100, 0x40}, "[first]");
    recording_add_mapping((RecordedMapping){3, 7, 0x1140, 0x40}, "[second]");
    static const uint64_t addresses[] = {0x1100, 0x1140, 0x113f, 0x1180, 0x117f, 0x1150};
    for (size_t i = 0; i < COUNT_OF(addresses); i++)
        recording_add_sample((RecordedSample){4, 7, addresses[i]});
    assert_string_equal(binaries_of(finish()), "[first],2\n[second],3\n[heap],1\n");
}

static void add_samples(uint64_t event, size_t count) {
    for (size_t i = 0; i < count; i++)
        recording_add_sample((RecordedSample){i, 7, .event = event});
}

/* The section that names the events, whose ids count from 1. The list ends with NULL. */
static void put_event_names(const char *const *names) {
    size_t count = 0;
    while (names[count])
        count++;
    recording_put(count, 4);
    recording_put(PERF_ATTRIBUTES_SIZE, 4);
    for (size_t i = 0; i < count; i++) {
        recording_put(0, PERF_ATTRIBUTES_SIZE);
        recording_put(1, 4);
        recording_put(strlen(names[i]) / 8 * 8 + 8, 4);
        recording_put_name(names[i]);
        recording_put(i + 1, 8);
    }
}

enum { FEATURE_NAMES = 12, FEATURE_THREADS = 24 };

static void name_events(const char *const *names) {
    recording_begin(PERF_FEATURE, 0);
    recording_put(FEATURE_NAMES, 8);
    put_event_names(names);
    recording_end();
}

static const char *headline_of(Study *study) {
    return value_at(open_view("overview", study, NULL), 0, "finding");
}

static void a_hybrid_processors_cores_are_added_up(void **state) {
    (void)state;
    recording_start_pipe();
    recording_add_event(PERF_HARDWARE, (uint64_t)10 << 32, 1);
    recording_add_event(PERF_HARDWARE, (uint64_t)4 << 32, 2);
    name_events((const char *const[]){"cpu_atom/cycles/P", "cpu_core/cycles/P", NULL});
    add_samples(1, 2);
    add_samples(2, 3);
    Study *study = finish();
    assert_string_equal(headline_of(study), "5 samples of cpu_atom/cycles/P + cpu_core/cycles/P");
    assert_string_equal(problems_of(study), "");
}

static void two_events_of_one_config_are_not_added_up(void **state) {
    (void)state;
    recording_start_clock();
    recording_add_event(PERF_SOFTWARE, PERF_CPU_CLOCK, 2);
    name_events((const char *const[]){"slow", "fast", NULL});
    add_samples(1, 2);
    add_samples(2, 8);
    Study *study = finish();
    assert_string_equal(headline_of(study), "8 samples of fast");
    assert_contains(problems_of(study), "that leaves out 2 samples of slow");
}

static Study *one_event(unsigned type, uint64_t config, const char *name) {
    enum { UPDATE_NAME = 2 };
    recording_start_pipe();
    recording_add_event(type, config, 1);
    if (name) {
        recording_begin(PERF_EVENT_UPDATE, 0);
        recording_put(UPDATE_NAME, 8);
        recording_put(1, 8);
        recording_put_name(name);
        recording_end();
    }
    add_samples(1, 2);
    return finish();
}

static const char *comparison_of(Study *a, Study *b) {
    return table_text(open_comparison("overview", a, b), "finding");
}

static void events_keep_their_names_and_compare_by_what_they_count(void **state) {
    (void)state;
    Study *task = one_event(PERF_SOFTWARE, PERF_TASK_CLOCK, NULL);
    Study *clock = one_event(PERF_SOFTWARE, PERF_CPU_CLOCK, "cpu-clock:u");
    Study *loads = one_event(PERF_RAW, 0x1cd, "mem-loads");
    assert_string_equal(headline_of(task), "2 samples of task-clock");
    assert_string_equal(headline_of(clock), "2 samples of cpu-clock:u");
    assert_string_equal(headline_of(loads), "2 samples of mem-loads");
    assert_contains(comparison_of(task, clock), "the same, within what varies");
    assert_contains(comparison_of(task, loads), "A counts task-clock and B mem-loads");
}

enum {
    HEADER_SIZE = 104,
    SECTION_SIZE = 16,
    ID_SIZE = 8,
    EVENT_SIZE = PERF_ATTRIBUTES_SIZE + SECTION_SIZE
};

/* For a file with one event and one feature. */
static void put_header(size_t event_at, size_t data_at, size_t data_size, unsigned feature) {
    recording_put_text(TEXT("PERFILE2"));
    recording_put(HEADER_SIZE, 8);
    recording_put(EVENT_SIZE, 8);
    recording_put(event_at, 8);
    recording_put(EVENT_SIZE, 8);
    recording_put(data_at, 8);
    recording_put(data_size, 8 + SECTION_SIZE);
    recording_put((uint64_t)1 << feature, 32);
}

/* Its id goes to `at` in the file, and the event after that. */
static void put_event(size_t at) {
    recording_put(1, ID_SIZE);
    recording_put_attributes(PERF_SOFTWARE, PERF_CPU_CLOCK);
    recording_put(at, 8);
    recording_put(ID_SIZE, 8);
}

/* As perf inject writes since 6.12: the events stand after the features, or on top of them. */
static Text with_events_last(bool overwrites_names) {
    add_page(1, 7, 0, "[code]");
    add_samples(1, 3); /* the first is older than the mapping */
    Text data = recording_take();
    put_event_names((const char *const[]){"mine", NULL});
    Text names = recording_take();
    size_t names_at = HEADER_SIZE + data.length + SECTION_SIZE;
    size_t id_at = overwrites_names ? names_at : names_at + names.length;
    put_header(id_at + ID_SIZE, HEADER_SIZE, data.length, FEATURE_NAMES);
    recording_put_text(data);
    recording_put(names_at, 8);
    recording_put(names.length, 8);
    if (!overwrites_names)
        recording_put_text(names);
    put_event(id_at);
    if (overwrites_names)
        recording_put_text(text_from(names, ID_SIZE + EVENT_SIZE));
    return recording_take();
}

static void the_events_may_come_after_the_samples(void **state) {
    (void)state;
    Text whole = with_events_last(false);
    Study *study = load_text(whole);
    assert_string_equal(headline_of(study), "3 samples of mine");
    assert_string_equal(binaries_of(study), "[unknown],1\n[code],2\n");
    assert_string_equal(problems_of(study), "");

    study = load_text(with_events_last(true));
    assert_string_equal(headline_of(study), "3 samples of cpu-clock");
    assert_string_equal(problems_of(study), "");

    for (size_t length = 8; length < whole.length; length += 13)
        assert_contains(problems_of(load_text(text_head(whole, length))), "cut off");
}

static void each_thread_of_perf_may_have_its_own_file(void **state) {
    (void)state;
    recording_begin(PERF_FINISHED_ROUND, 0);
    recording_end();
    Text data = recording_take();
    size_t data_at = HEADER_SIZE + ID_SIZE + EVENT_SIZE;
    put_header(HEADER_SIZE + ID_SIZE, data_at, data.length, FEATURE_THREADS);
    put_event(HEADER_SIZE);
    recording_put_text(data);
    recording_put(data_at + data.length + SECTION_SIZE, 8);
    recording_put(8, 8);
    recording_put(1, 8);
    scratch_file("perf.data/data", recording_take());
    assert_contains(problems_of(load_path(scratch_folder())),
                    "data.0, data.1 and so on are not beside it");

    recording_add_sample((RecordedSample){5, 7, 0x1100});
    scratch_file("perf.data/data.0", recording_take());
    add_page(1, 7, 0x1000, "[code]");
    recording_add_sample((RecordedSample){6, 7, 0x1100});
    scratch_file("perf.data/data.2", recording_take());
    Study *study = load_path(scratch_folder());
    assert_string_equal(binaries_of(study), "[code],2\n");
    assert_string_equal(problems_of(study), "");
    assert_int_equal(count_rows(open_view("inputs", study, NULL), "note~was.read"), 2);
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
        TEST(mappings_may_share_a_page),
        TEST(a_hybrid_processors_cores_are_added_up),
        TEST(two_events_of_one_config_are_not_added_up),
        TEST(events_keep_their_names_and_compare_by_what_they_count),
        TEST(the_events_may_come_after_the_samples),
        TEST(each_thread_of_perf_may_have_its_own_file),
    };
    return RUN_TESTS(tests);
}
