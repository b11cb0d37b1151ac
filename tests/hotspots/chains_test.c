/* Programs that are built and sampled here, since a chain through the C library can be unwound only
 * with that very library. Each spends nearly all its time in one place, so the shares are far from
 * their bounds on any machine. */
#include "profile/repeats.h"
#include "tests/support/compile.h"
#include "tests/support/profiles.h"
#include "tests/support/tools.h"

#define RECORD "perf record -qN -e cpu-clock --user-callchains "

static const char prelude[] =
    "#include <signal.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#define APART __attribute__((noinline))\n"
    "APART void spin(void) { for (volatile long i = 0; i < 200000000; i++); }\n";

static Study *record(const char *build, const char *chains) {
    skip_unless(RECORD "-g -o /dev/null true");
    run_in(".",
           test_printf("%s -g -o program && " RECORD "%s ./program >/dev/null", build, chains));
    return load_path(test_printf("%s/perf.data", scratch_folder()));
}

/* The source's first line is number 6. */
static Study *profile_of(const char *source, const char *flags, const char *chains) {
    scratch_file("a.c", text_of(test_printf("%s%s\n", prelude, source)));
    return record(test_printf("%s -O2 %s a.c", needs_tool("gcc"), flags), chains);
}

static void assert_hot_call(Study *study, const char *call) {
    Table *calls = open_view("calls", study, NULL);
    if (count_rows(calls, test_printf("%s time_percent>60", call)) != 1)
        fail_msg("expected %s in:\n%s", call, table_text(calls, "caller line callee time_percent"));
}

static const char measuring[] =
    "char text[100000];\n"
    "APART long measure(void) { return strlen(text) + 1; }\n"
    "int main(void) { memset(text, 1, sizeof text - 1); long sum = 0;\n"
    "  for (int i = 0; i < 200000; i++) text[0] = i | 1, sum += measure();\n"
    "  return !sum; }";

static void a_library_has_its_calling_line(void **state) {
    (void)state;
    Study *study = profile_of(measuring, "", "--call-graph dwarf");
    assert_hot_call(study, "caller=measure line=7 callee~strlen");
    assert_value(open_view("hotspots", study, NULL), "time_percent>60", "what", "call of strlen");
    assert_int_equal(count_rows(open_view("profile", study, NULL),
                                "symbol=main total_percent>80 time_percent<30"),
                     1);
}

/* The kernel's chain goes from strlen straight to main. */
static void frame_pointers_give_no_time_to_the_wrong_caller(void **state) {
    (void)state;
    Study *study = profile_of(measuring, "-fno-omit-frame-pointer", "-g");
    assert_hot_call(study, "caller=main callee=measure");
    assert_int_equal(count_rows(open_view("calls", study, NULL), "caller=main callee~strlen"), 0);
}

static void a_function_that_ends_with_a_jump_is_put_back(void **state) {
    (void)state;
    Study *study = profile_of("APART void pass_on(void) { spin(); }\nint main(void) { pass_on(); }",
                              "", "--call-graph dwarf");
    assert_hot_call(study, "caller=main callee=pass_on");
    assert_hot_call(study, "caller=pass_on line=6 callee=spin");
}

static const char descending[] =
    "APART int descend(int depth) { volatile char room[100] = {0};\n"
    "  if (depth) descend(depth - 1); else spin();\n  return room[0]; }\n"
    "int main(int count, char **words) { return descend(20 * count); }";

static void a_recursion_counts_once(void **state) {
    (void)state;
    Study *study = profile_of(descending, "", "--call-graph dwarf");
    assert_hot_call(study, "caller=descend callee=descend time_percent<=100");
    assert_int_equal(count_rows(open_view("profile", study, NULL),
                                "symbol=descend total_percent>80 total_percent<=100"),
                     1);
    Table *tree = open_query(
        &(Query){catalog_find_view(TEXT("calls")), {{study}}, .side_count = 1, .browsing = true},
        NULL);
    assert_int_equal(count_rows(tree, "callee=descend"), 1);
}

static void a_stack_that_is_deeper_than_its_copy_breaks_off(void **state) {
    (void)state;
    Study *study = profile_of(descending, "", "--call-graph dwarf,1024");
    assert_hot_call(study, "caller~unknown callee=descend");
    assert_int_equal(count_rows(open_view("profile", study, NULL), "symbol=main total_percent>20"),
                     0);
}

static void a_chain_leads_out_of_a_signal_handler(void **state) {
    (void)state;
    Study *study =
        profile_of("volatile int done;\nvoid handle(int number) { spin(); done = number; }\n"
                   "int main(void) { signal(SIGUSR1, handle); raise(SIGUSR1); return !done; }",
                   "", "--call-graph dwarf,16384");
    assert_hot_call(study, "caller=main line=8");
}

static void a_library_call_has_its_callbacks_and_its_cause(void **state) {
    (void)state;
    static const char *const examples[][4] = {
        {"gcc", "best.c", "library-call", "calls qsort"},
        {"gcc", "join.c", "library-call", "calls strcat"},
        {"gcc", "mutex.c", "atomic", "a lock"},
        {"g++", "labels.cc", "allocation", "memory, with"},
        {"g++", "queue.cc", "library-call", "vector::erase"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *source = fixture(test_printf("causes/%s", examples[i][1]));
        Study *study = record(test_printf("%s -O2 '%s'", needs_tool(examples[i][0]), source),
                              "-F 999 --call-graph dwarf");
        Table *table = open_view("overview", study, NULL);
        if (count_rows(table, "time_percent>30 severity=problem") != 1)
            fail_msg("%s has:\n%s", examples[i][1], table_text(table, "time_percent finding"));
        Row row = only_row(table, "time_percent>30 severity=problem");
        assert_string_equal(value_at(table, row, "rule"), examples[i][2]);
        assert_contains(value_at(table, row, "finding"), examples[i][3]);
    }
}

static void damaged_stacks_and_tables_lose_no_sample(void **state) {
    (void)state;
    enum { ROUNDS = 12, CHANGES = 60 };
    Study *whole = profile_of(descending, "", "-F 499 --call-graph dwarf,4096");
    uint64_t samples = profile_samples(open_view("hotspots", whole, NULL));
    Text program = read_whole(test_printf("%s/program", scratch_folder()));
    size_t tables = text_find(program, "\1zR");
    assert_true(tables < program.length / 2);
    Chance chance = {26};
    for (size_t round = 0; round < ROUNDS; round++) {
        Buffer copy = {0};
        buffer_add(&copy, program);
        for (size_t i = 0; i < 1 + round * CHANGES / ROUNDS; i++)
            copy.data[tables + chance_below(&chance, 300)] = (char)chance_below(&chance, 256);
        scratch_file("program", arena_keep(test_arena(), &copy));
        Study *study = load_path(test_printf("%s/perf.data", scratch_folder()));
        assert_int_equal(profile_samples(open_view("hotspots", study, NULL)), samples);
        assert_int_equal(count_rows(open_view("calls", study, NULL), "caller=main callee=spin"), 0);
    }
}

/* This holds whether or not the kernel may be sampled here. */
static void time_that_is_not_sampled_is_counted(void **state) {
    (void)state;
    scratch_file("a.c", TEXT("#include <fcntl.h>\n#include <unistd.h>\nchar block[1 << 16];\n"
                             "int main(void) { int zero = open(\"/dev/zero\", O_RDONLY);\n"
                             "  for (int i = 0; i < 200000; i++) if (read(zero, block, sizeof "
                             "block) < 0) return 1;\n"
                             "  for (volatile int i = 0; i < 5000000; i++); }\n"));
    Study *study = record(test_printf("%s -O2 a.c", needs_tool("gcc")),
                          "--all-user --switch-events --call-graph dwarf");
    assert_contains(value_at(open_view("overview", study, NULL), 1, "finding"), "in the kernel");
    assert_int_equal(
        count_rows(open_view("profile", study, NULL), "binary~not.sampled time_percent>50"), 1);
}

/* Other functions have the samples, and with -B the recordings name no build. */
static void one_program_is_called_identical_whatever_part_of_it_ran(void **state) {
    (void)state;
    Study *first = profile_of("APART void other(void) { for (volatile int i = 0; i < 1e8; i++); }\n"
                              "int main(int count, char **words) { count > 1 ? other() : spin(); }",
                              "-Wl,--build-id", "-B");
    run_in(".", RECORD "-B -o second.data ./program other");
    Study *second = load_path(test_printf("%s/second.data", scratch_folder()));
    assert_int_equal(count_rows(open_comparison("overview", first, second), "finding~identical"),
                     1);
}

static void only_recordings_of_one_command_are_repeats(void **state) {
    (void)state;
    Study *first = profile_of("int main(void) { spin(); }", "", "-B --");
    run_in(".", RECORD "-B -o perf.2.data -- ./program");
    Study *both = load_path(scratch_folder());
    assert_int_equal(profile_repeats(both->run), 2);
    /* With -B neither names its build, and the code is still listed once. */
    assert_int_equal(count_rows(open_view("assembly", both, NULL), "symbol=spin"),
                     count_rows(open_view("assembly", first, NULL), "symbol=spin"));
    run_in(".", "rm perf.2.data && " RECORD "-o perf.2.data -- ./program other-input");
    assert_int_equal(profile_repeats(load_path(scratch_folder())->run), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_library_has_its_calling_line),
        TEST(frame_pointers_give_no_time_to_the_wrong_caller),
        TEST(a_function_that_ends_with_a_jump_is_put_back),
        TEST(a_recursion_counts_once),
        TEST(a_stack_that_is_deeper_than_its_copy_breaks_off),
        TEST(a_chain_leads_out_of_a_signal_handler),
        TEST(a_library_call_has_its_callbacks_and_its_cause),
        TEST(damaged_stacks_and_tables_lose_no_sample),
        TEST(one_program_is_called_identical_whatever_part_of_it_ran),
        TEST(only_recordings_of_one_command_are_repeats),
        TEST(time_that_is_not_sampled_is_counted),
    };
    return RUN_TESTS(tests);
}
