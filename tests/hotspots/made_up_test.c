/* Made-up samples in real code, for AArch64, for hardware events, and for comparisons that a real
 * machine would not give the same way twice. */
#include "machine/elf_file.h"
#include "tests/support/profiles.h"
#include "tests/support/recording.h"

enum { PROCESS = 7, PAGE = 4096, MILLISECOND = 1000000, BRANCH_MISSES = 5 };

static const char *library(const char *machine) {
    return fixture(test_printf("perf/code/waits-%s.so", machine));
}

static ElfFile *start_recording(const char *path) {
    ElfFile *file = elf_file_open(path, false);
    assert_non_null(file);
    Segment segment = file->segments.items[0];
    uint64_t lead = segment.address % PAGE, length = (lead + segment.size + PAGE - 1) / PAGE * PAGE;
    recording_start_clock();
    recording_add_mapping(
        (RecordedMapping){1, PROCESS, segment.address - lead, length, segment.offset - lead}, path);
    return file;
}

/* With a sample at the start of each function. */
static Table *listing_of(const char *path) {
    ElfFile *file = start_recording(path);
    ElfSymbols symbols = {0};
    elf_file_add_symbols(file, &symbols);
    ARRAY_EACH(symbol, symbols)
        recording_add_sample((RecordedSample){2, PROCESS, symbol->address});
    ARRAY_FREE(symbols);
    elf_file_close(file);
    return open_view("assembly", load_text(recording_take()), NULL);
}

/* The address after the function's first instruction in a loop that starts with those words. */
static uint64_t address_after(Table *listing, const char *function, const char *start) {
    for (Row row = 0; row + 1 < listing->row_count; row++)
        if (strcmp(value_at(listing, row, "symbol"), function) == 0 &&
            cell_at(listing, row, "loop").type != CELL_NULL &&
            text_starts(cell_at(listing, row, "instruction").text, start))
            return (uint64_t)cell_at(listing, row + 1, "address").integer;
    fail_msg("no %s in %s:\n%s", start, function, table_text(listing, "symbol instruction"));
    return 0;
}

static void add_samples(uint64_t address, size_t count) {
    for (size_t i = 0; i < count; i++)
        recording_add_sample((RecordedSample){2, PROCESS, address, MILLISECOND});
}

static const char *cause_of(const char *machine, const char *function, const char *waiting,
                            size_t samples) {
    uint64_t address = address_after(listing_of(library(machine)), function, waiting);
    elf_file_close(start_recording(library(machine)));
    add_samples(address, samples);
    return value_at(open_view("hotspots", load_text(recording_take()), NULL), 0, "cause");
}

static void both_machines_share_the_causes(void **state) {
    (void)state;
    static const char *const examples[][4] = {
        {"columns", "movsxd", "ldrsw", "stride"},
        {"chase", "add", "ldp", "pointer-chase"},
        {"divide", "div r", "udiv", "division"},
        {"total", "addsd", "fadd", "dependency-chain"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        assert_string_equal(cause_of("x86", examples[i][0], examples[i][1], 100), examples[i][3]);
        assert_string_equal(cause_of("arm", examples[i][0], examples[i][2], 100), examples[i][3]);
    }
}

static void a_cause_needs_enough_samples_in_the_right_place(void **state) {
    (void)state;
    assert_string_equal(cause_of("arm", "divide", "udiv", 10), "null");
    assert_string_equal(cause_of("arm", "divide", "add", 100), "null");
}

static void a_tree_that_picks_its_child_by_index_is_chased(void **state) {
    (void)state;
    Table *listing = listing_of(library("x86"));
    uint64_t waiting = address_after(listing, "descend", "cmp"),
             busy = address_after(listing, "descend", "inc");
    elf_file_close(start_recording(library("x86")));
    add_samples(waiting, 55);
    add_samples(busy, 45);
    Table *spots = open_view("hotspots", load_text(recording_take()), NULL);
    assert_string_equal(value_at(spots, 0, "cause"), "pointer-chase");
}

/* Of a loop that calls through a pointer, with so many samples in a small function and in a loop
 * elsewhere. There are no call chains. */
static const char *rule_of_fold(size_t in_small, size_t elsewhere) {
    Table *listing = listing_of(library("x86"));
    uint64_t after_call = address_after(listing, "fold", "call"),
             other = address_after(listing, "keep_odd", "inc");
    Row small = only_row(listing, "symbol=plus instruction=ret");
    elf_file_close(start_recording(library("x86")));
    add_samples(after_call, 200);
    add_samples((uint64_t)cell_at(listing, small, "address").integer, in_small);
    add_samples(other, elsewhere);
    Table *overview = open_view("overview", load_text(recording_take()), NULL);
    return value_at(overview, only_row(overview, "time_percent>60"), "rule");
}

static void a_pointers_small_callee_is_found_however_few_samples_it_gets(void **state) {
    (void)state;
    assert_string_equal(rule_of_fold(200, 0), "small-call");
    assert_string_equal(rule_of_fold(1, 0), "small-call");
    assert_string_equal(rule_of_fold(0, 0), "hot-code");
    /* The pointer could as well lead there. */
    assert_string_equal(rule_of_fold(1, 50), "hot-code");
}

static void calls_and_variables_have_names(void **state) {
    (void)state;
    const char *x86 = table_text(listing_of(library("x86")), "instruction"),
               *arm = table_text(listing_of(library("arm")), "instruction");
    assert_contains(x86, "call choose\n");
    assert_contains(x86, "inc dword [calls]\n");
    assert_contains(arm, "bl choose\n");
    assert_contains(arm, "]  ; calls\n");
}

static const char *cause_with_branch_misses(uint64_t misses) {
    uint64_t address = address_after(listing_of(library("x86")), "keep_odd", "test");
    elf_file_close(start_recording(library("x86")));
    recording_add_event(PERF_HARDWARE, BRANCH_MISSES, 2);
    add_samples(address, 100);
    recording_add_sample((RecordedSample){2, PROCESS, address, misses, 2});
    Study *study = load_text(recording_take());
    assert_int_equal(profile_samples(open_view("profile", study, NULL)), 100);
    return value_at(open_view("hotspots", study, NULL), 0, "cause");
}

static void recorded_branch_misses_are_used(void **state) {
    (void)state;
    assert_string_equal(cause_with_branch_misses(15000000), "branch-miss");
    assert_string_equal(cause_with_branch_misses(1000), "null");
}

typedef struct {
    const char *machine; /* the other machine's library stands for another build */
    size_t runs, milliseconds[5];
} Runs;

static Study *load_runs(const char *name, Runs runs) {
    uint64_t address = address_after(listing_of(library(runs.machine)), "total",
                                     strcmp(runs.machine, "arm") == 0 ? "fadd" : "addsd");
    for (size_t run = 0; run < runs.runs; run++) {
        elf_file_close(start_recording(library(runs.machine)));
        add_samples(address, runs.milliseconds[run]);
        scratch_file(run ? test_printf("%s/perf.%zu.data", name, run + 1)
                         : test_printf("%s/perf.data", name),
                     recording_take());
    }
    return load_path(test_printf("%s/%s", scratch_folder(), name));
}

static const char *verdict_of(Runs a, Runs b) {
    static size_t count;
    count++;
    Table *table = open_comparison("overview", load_runs(test_printf("a%zu", count), a),
                                   load_runs(test_printf("b%zu", count), b));
    Row row = only_row(table, "rule=total-time");
    bool is_judged = strcmp(value_at(table, row, "severity"), "note") != 0;
    assert_int_equal(count_rows(table, "severity!=note"), is_judged ? 2 : 0);
    return test_printf("%s: %s %s", value_at(table, row, "severity"),
                       value_at(table, row, "finding"), value_at(table, row, "advice"));
}

static void one_run_a_side_proves_only_a_large_change(void **state) {
    (void)state;
    Runs before = {"x86", 1, {1000}};
    assert_contains(verdict_of(before, (Runs){"arm", 1, {1640}}),
                    "note: B takes 1.64 s, A 1.00 s: 64% more, which may be noise A busy machine");
    assert_contains(verdict_of(before, (Runs){"arm", 1, {2500}}),
                    "problem: B takes 2.50 s, A 1.00 s: 2.5 times as slow");
    assert_contains(verdict_of(before, (Runs){"arm", 1, {400}}), "good: ");
    assert_contains(verdict_of(before, (Runs){"x86", 1, {3000}}),
                    "may be noise. The machine code is identical");
}

static void repeats_prove_a_small_change_if_their_ranges_lie_apart(void **state) {
    (void)state;
    Runs before = {"x86", 5, {500, 510, 490, 505, 495}};
    assert_contains(
        verdict_of(before, (Runs){"arm", 5, {400, 410, 390, 405, 395}}),
        "good: B takes 0.40 s, A 0.50 s: 1.25 times as fast (medians of 5 runs each, ±2%)");
    assert_contains(verdict_of(before, (Runs){"arm", 5, {400, 410, 390, 405, 520}}), "note: ");
    assert_contains(verdict_of(before, (Runs){"x86", 5, {700, 710, 690, 705, 695}}), "note: ");
    assert_value(open_view("hotspots", load_runs("alone", before), NULL), "symbol=total",
                 "samples_high", "510");
}

static void both_times_have_one_unit(void **state) {
    (void)state;
    assert_contains(verdict_of((Runs){"x86", 1, {220}}, (Runs){"arm", 1, {37}}),
                    "B takes 37.0 ms, A 220 ms");
}

/* The function `total` has that many samples in each run, and another has one. */
static Study *load_with_a_cold_function(const char *name, size_t samples) {
    Table *listing = listing_of(library("x86"));
    Row cold = 0;
    while (strcmp(value_at(listing, cold, "symbol"), "total") == 0)
        cold++;
    for (size_t run = 1; run <= 2; run++) {
        elf_file_close(start_recording(library("x86")));
        add_samples(address_after(listing, "total", "addsd"), samples);
        add_samples((uint64_t)cell_at(listing, cold, "address").integer, 1);
        scratch_file(test_printf("%s/perf.%zu.data", name, run), recording_take());
    }
    return load_path(test_printf("%s/%s", scratch_folder(), name));
}

static void the_ranges_of_all_rows_are_drawn_on_one_scale(void **state) {
    (void)state;
    Table *table = open_comparison("hotspots", load_with_a_cold_function("a", 90),
                                   load_with_a_cold_function("b", 30));
    size_t drawn = 0;
    while (strcmp(table->columns[drawn].heading, "A▀ B▄") != 0)
        drawn++;
    assert_true(
        text_is(table_cell(table, only_row(table, "symbol=total"), drawn).text, "···▄·····▀"));
    assert_true(
        text_is(table_cell(table, only_row(table, "symbol!=total"), drawn).text, "█·········"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(both_machines_share_the_causes),
        TEST(a_cause_needs_enough_samples_in_the_right_place),
        TEST(a_tree_that_picks_its_child_by_index_is_chased),
        TEST(a_pointers_small_callee_is_found_however_few_samples_it_gets),
        TEST(calls_and_variables_have_names),
        TEST(recorded_branch_misses_are_used),
        TEST(one_run_a_side_proves_only_a_large_change),
        TEST(repeats_prove_a_small_change_if_their_ranges_lie_apart),
        TEST(both_times_have_one_unit),
        TEST(the_ranges_of_all_rows_are_drawn_on_one_scale),
    };
    return RUN_TESTS(tests);
}
