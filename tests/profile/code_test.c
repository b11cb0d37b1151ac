/* The small libraries in tests/fixtures/perf/code, with one sample on each instruction but padding.
 * The expected counts are those of the instructions in objdump -d -l. */
#include "machine/elf_file.h"
#include "tests/support/recording.h"

static const char *library(const char *name) {
    return fixture(test_printf("perf/code/%s", name));
}

static Text sample_all_of(const char *path) {
    enum { PROCESS = 7, PAGE = 4096 };
    ElfFile *file = elf_file_open(path, false);
    assert_non_null(file);
    Segment segment = file->segments.items[0];
    uint64_t lead = segment.address % PAGE, length = (lead + segment.size + PAGE - 1) / PAGE * PAGE;
    recording_start_clock();
    recording_add_mapping(
        (RecordedMapping){1, PROCESS, segment.address - lead, length, segment.offset - lead}, path);
    ARRAY_EACH(section, file->code_sections) {
        Instructions code = {0};
        Text bytes = elf_file_code(file, section->start, section->end - section->start);
        assert_true(instructions_decode(&code, file->machine, bytes, section->start));
        ARRAY_EACH(instruction, code)
            if (instruction->flow != FLOW_PADDING)
                recording_add_sample((RecordedSample){2, PROCESS, instruction->address});
        ARRAY_FREE(code);
    }
    elf_file_close(file);
    return recording_take();
}

static const char *missed_loop(const char *file, const char *function, unsigned line) {
    return test_printf("--- !Missed\nPass: loop-vectorize\nName: MissedDetails\n"
                       "DebugLoc: { File: %s, Line: %u, Column: 5 }\nFunction: %s\n"
                       "Args:\n  - String: loop not vectorized\n...\n",
                       file, line, function);
}

static Study *load_with_remarks(const char *path, const char *remarks) {
    scratch_file("perf.data", sample_all_of(path));
    scratch_file("a.opt.yaml", text_of(remarks));
    return load_path(scratch_folder());
}

static Study *load_switches(const char *path) {
    return load_with_remarks(path,
                             test_printf("%s%s%s", missed_loop("switches.c", "two_switches", 6),
                                         missed_loop("switches.c", "two_switches", 16),
                                         missed_loop("switches.c", "inlined_somewhere", 40)));
}

static void assert_switches_have(Study *study, const char *first, const char *second) {
    Table *table = open_view("vectorization", study, NULL);
    assert_value(table, "line=6", "samples", first);
    assert_value(table, "line=16", "samples", second);
}

static void two_switches_in_a_row_are_two_loops(void **state) {
    (void)state;
    assert_switches_have(load_switches(library("switches-gcc.so")), "27", "30");
    assert_switches_have(load_switches(library("switches-clang.so")), "29", "34");
    assert_switches_have(load_switches(library("switches-arm.so")), "31", "28");
}

static const char *two_loops_in(const char *function, unsigned line) {
    const char *remarks = test_printf("%s%s", missed_loop("fatal.c", function, line),
                                      missed_loop("fatal.c", function, line + 10));
    Table *table =
        open_view("vectorization", load_with_remarks(library("fatal.so"), remarks), NULL);
    return test_printf("%s %s", value_at(table, only_row(table, "line<10"), "samples"),
                       value_at(table, only_row(table, "line>10"), "samples"));
}

static void a_call_that_never_returns_leaves_its_loop(void **state) {
    (void)state;
    assert_string_equal(two_loops_in("through_stub", 2), "7 4");
    assert_string_equal(two_loops_in("through_pointer", 3), "7 4");
    assert_string_equal(two_loops_in("own_function", 4), "7 4");
    Study *study = load_with_remarks(library("fatal.so"), missed_loop("fatal.c", "returning", 5));
    assert_value(open_view("vectorization", study, NULL), "line=5", "samples", "5");
}

static void a_symbol_without_a_type_has_its_own_code(void **state) {
    (void)state;
    Table *table = open_view("profile", load_text(sample_all_of(library("labels.so"))), NULL);
    assert_int_equal(table->row_count, 4);
    assert_value(table, "symbol=before", "samples", "1");
    assert_value(table, "symbol=spin", "samples", "6");
    assert_value(table, "symbol=helper", "samples", "2");
    assert_value(table, "symbol=null", "samples", "4");
}

static void go_names_stay_whole(void **state) {
    (void)state;
    Study *study = load_with_remarks(library("go.so"), missed_loop("other.c", "other", 1));
    const char *survey = table_text(open_view("overview", study, NULL), "finding");
    assert_contains(survey, "example.com/a-shop-with-a-long-name/cart.Fill:");
    assert_contains(survey, "example.com/a-shop-with-a-long-name/cart.(*Basket).CountAll:");
    assert_contains(survey, "main.cold:");
}

static void lines_of_discarded_code_are_not_used(void **state) {
    (void)state;
    Study *study =
        load_with_remarks(library("discarded.so"), missed_loop("discarded.c", "kept", 19));
    Table *lines = open_view("lines", study, NULL);
    assert_int_equal(count_rows(lines, "line<15"), 0);
    assert_value(lines, "line=15", "samples", "1");
    assert_value(lines, "line=19", "samples", "6");
    assert_value(open_view("vectorization", study, NULL), "line=19", "samples", "8");
}

static void assert_loops_are_unknown(Study *study, const char *reason) {
    assert_contains(problems_of(study), reason);
    Table *loops = open_view("vectorization", study, NULL);
    assert_int_equal(count_rows(loops, "samples=null"), 3);
    assert_value(open_view("profile", study, NULL), "symbol=two_switches", "samples", "86");
}

static void a_missing_dwo_file_makes_loops_unknown(void **state) {
    (void)state;
    Study *study = load_switches(library("split.so"));
    assert_loops_are_unknown(study, "switches.dwo is missing");
    assert_value(open_view("lines", study, NULL), "line=17", "samples", "9");
}

/* Since 0.189, libdw may be built with zstd. */
static void debug_information_in_zstd_is_read_or_unknown(void **state) {
    (void)state;
    Study *study = load_switches(library("zstd.so"));
    if (*problems_of(study))
        assert_loops_are_unknown(study, "compressed with zstd");
    else
        assert_switches_have(study, "29", "34");
}

static void damaged_debug_information_makes_loops_unknown(void **state) {
    (void)state;
    Buffer copy = {0};
    buffer_add(&copy, read_whole(library("switches-clang.so")));
    copy.data[text_search(buffer_text(&copy), TEXT(".debug_abbrev")) + 1] = 'X';
    const char *path = scratch_file("damaged.so", arena_keep(test_arena(), &copy));
    assert_loops_are_unknown(load_switches(path),
                             "damaged.so has debug information that cannot be read");
}

static void code_from_a_jit_needs_no_debug_information(void **state) {
    (void)state;
    const char *path = scratch_file("jitted-7-1.so", read_whole(library("labels.so")));
    Study *study = load_text(sample_all_of(path));
    assert_value(open_view("profile", study, NULL), "symbol=spin", "samples", "6");
    assert_string_equal(problems_of(study), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(two_switches_in_a_row_are_two_loops),
        TEST(a_call_that_never_returns_leaves_its_loop),
        TEST(a_symbol_without_a_type_has_its_own_code),
        TEST(go_names_stay_whole),
        TEST(lines_of_discarded_code_are_not_used),
        TEST(a_missing_dwo_file_makes_loops_unknown),
        TEST(debug_information_in_zstd_is_read_or_unknown),
        TEST(damaged_debug_information_makes_loops_unknown),
        TEST(code_from_a_jit_needs_no_debug_information),
    };
    return RUN_TESTS(tests);
}
