#include "tests/support/samples.h"
#include "tests/support/tools.h"

#include "app/input_changes.h"

/* The clock is the test's own, and starts after every file was written. */
typedef struct {
    const char *folder;
    PathList paths;
    InputChanges changes;
    uint64_t now_ms;
} Watched;

static InputState after(Watched *watched, uint64_t milliseconds) {
    watched->now_ms += milliseconds;
    return input_changes_look(&watched->changes, watched->now_ms, NULL);
}

static void start(Watched *watched) {
    scratch_file("records", loop_records(false));
    *watched = (Watched){scratch_folder(), {&watched->folder, 1, 1}};
    watched->now_ms = clock_ms(CLOCK_REALTIME) + 1000;
    RunSet runs = {{load_path(watched->folder)}, 1};
    input_changes_start(&watched->changes, &watched->paths, &runs, watched->now_ms,
                        watched->now_ms);
    assert_int_equal(after(watched, 0), INPUTS_SAME);
}

static void only_captures_count_as_a_change(void **state) {
    (void)state;
    Watched watched;
    start(&watched);
    scratch_file("a.c", TEXT("int a;"));
    assert_int_equal(after(&watched, INPUTS_PATIENCE_MS), INPUTS_SAME);
    scratch_file("new/b.opt.yaml", loop_records(true));
    assert_int_equal(after(&watched, 1), INPUTS_CHANGING);
    assert_int_equal(after(&watched, INPUTS_QUIET_MS), INPUTS_READY);
    input_changes_free(&watched.changes);
}

static void a_build_that_is_under_way_is_waited_for(void **state) {
    (void)state;
    Watched watched;
    start(&watched);
    scratch_file("records", TEXT(""));
    assert_int_equal(after(&watched, 1), INPUTS_CHANGING);
    assert_int_equal(after(&watched, INPUTS_QUIET_MS), INPUTS_CHANGING);
    scratch_file("records", loop_records(true));
    assert_int_equal(after(&watched, 1), INPUTS_CHANGING);
    scratch_file("a.o", TEXT("code"));
    assert_int_equal(after(&watched, INPUTS_QUIET_MS), INPUTS_CHANGING);
    assert_int_equal(after(&watched, INPUTS_QUIET_MS), INPUTS_READY);
    input_changes_free(&watched.changes);
}

static void a_log_that_keeps_growing_is_loaded_from_time_to_time(void **state) {
    (void)state;
    enum { STEP_MS = 100 };
    Watched watched;
    start(&watched);
    Text log = loop_records(false);
    for (uint64_t age = 0; age <= INPUTS_GROWING_MS; age += STEP_MS) {
        log = joined(log, TEXT("more\n"));
        scratch_file("records", log);
        assert_int_equal(after(&watched, STEP_MS),
                         age < INPUTS_GROWING_MS ? INPUTS_CHANGING : INPUTS_READY);
    }
    input_changes_free(&watched.changes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_captures_count_as_a_change),
        TEST(a_build_that_is_under_way_is_waited_for),
        TEST(a_log_that_keeps_growing_is_loaded_from_time_to_time),
    };
    return RUN_TESTS(tests);
}
