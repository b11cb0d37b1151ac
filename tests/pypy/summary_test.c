/* PyPy's jit-summary, as its versions have printed it. */
#include "tests/support/samples.h"

#define TIMES "Tracing:      \t6\t0.041000\nBackend:      \t5\t0.009000\n"
#define TOTAL "TOTAL:      \t\t0.800000\n"

static Text modern(void) {
    return read_whole(fixture("plain/summary.log"));
}

static Text without_lines(Text text, const char *pattern) {
    Error error;
    Regex *regex = regex_compile(text_of(pattern), REGEX_PATTERN, &error);
    Buffer rest = {0};
    while (text.length) {
        Text line = text_take_field(&text, "\n");
        if (regex_match(regex, line) != REGEX_MATCH)
            buffer_printf(&rest, "%.*s\n", TEXT_ARGS(line));
    }
    regex_free(regex);
    return arena_keep(test_arena(), &rest);
}

static Table *read_cleanly(Text text) {
    Study *study = load_text(text);
    assert_string_equal(problems_of(study), "");
    return open_view("counters", study, NULL);
}

static void each_release_since_2011_has_its_own_counters(void **state) {
    (void)state;
    static const struct {
        const char *not_yet_printed;
        size_t counters;
    } releases[] = {
        {"^$", 30},
        {"virtualizables", 29},
        {"virtualizables|segmenting", 28},
        {"virtualizables|segmenting|heapcached", 27},
        {"virtualizables|segmenting|heapcached|vecopt|shared|bad loop", 23},
    };
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        Text text = without_lines(modern(), releases[i].not_yet_printed);
        assert_int_equal(count_rows(read_cleanly(text), "!name~^derived"), releases[i].counters);
        assert_int_equal(count_rows(read_cleanly(without_lines(text, "summary")), "!name~^derived"),
                         releases[i].counters);
    }
}

static void the_labels_of_2009_take_todays_names(void **state) {
    (void)state;
    Table *table = read_cleanly(
        TEXT(TIMES "Running asm:\t310\t0.5\nBlackhole:\t305\n" TOTAL
                   "ops:\t9000\n  calls:\t400\n  pure calls:\t90\nrecorded ops:\t3000\n  "
                   "calls:\t120\nguards:\t800\ntrace too long:\t1\nbridge abort:\t2\n"));
    assert_value(table, "name=running_asm_time", "value", "0.5");
    assert_value(table, "name=ops.calls", "value", "400");
    assert_value(table, "name=ops.pure_calls", "value", "90");
    assert_value(table, "name=recorded_ops.calls", "value", "120");
    assert_value(table, "name=abort.trace_too_long", "value", "1");
    assert_value(table, "name=abort.compiling", "value", "2");
    assert_value(read_cleanly(TEXT(TIMES "Blackhole:\t3\t0.1\n" TOTAL)), "name=total_time", "value",
                 "0.8");
}

static void a_label_that_we_do_not_know_is_kept(void **state) {
    (void)state;
    Table *table = read_cleanly(replaced(modern(), "nvholes:", "abort: New Reason:\t7\nnvholes:"));
    assert_value(table, "name=abort.new_reason", "value", "7");
}

static void summaries_stand_side_by_side(void **state) {
    (void)state;
    Text bare = without_lines(modern(), "summary");
    Table *table = read_cleanly(joined(joined(bare, bare), joined(TEXT("ops: 1\n"), modern())));
    assert_int_equal(count_rows(table, "name=ops.total"), 3);
    assert_int_equal(count_rows(table, "name=ops.total summary=3"), 1);
}

static void a_cut_after_any_line_is_reported(void **state) {
    (void)state;
    Text bare = without_lines(modern(), "summary|heapcached");
    for (size_t length = 1; length < bare.length; length++)
        if (bare.data[length - 1] == '\n')
            assert_contains(problems_of(load_text(text_head(bare, length))), "is incomplete");
}

static void a_number_that_may_be_cut_is_not_shown(void **state) {
    (void)state;
    Study *study = load_string("[1] {jit-summary\n" TIMES TOTAL "ops:\t25");
    assert_int_equal(count_rows(open_view("counters", study, NULL), "name=ops.total"), 0);
    assert_contains(problems_of(study), "text:5: skipped a line of a jit-summary");
}

static void elided_and_overwritten_lines_are_reported(void **state) {
    (void)state;
    static const char *const damage[] = {"...\nvecopt tried", "vec\1\2t tried",
                                         "vecopt tried: many\nvecopt other"};
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        Text text = replaced(modern(), "vecopt tried", damage[i]);
        assert_contains(problems_of(load_text(text)), "text:24: skipped a line");
        assert_contains(problems_of(load_text(without_lines(text, "summary"))),
                        "text:23: skipped a line");
    }
}

static void a_note_after_a_counter_is_passed_over(void **state) {
    (void)state;
    Buffer noted = {0}, quoted = {0};
    for (Text rest = modern(); rest.length;) {
        Text line = text_take_field(&rest, "\n");
        bool is_marker = text_starts(line, "[");
        buffer_printf(&noted, "%.*s%s\n", TEXT_ARGS(line), is_marker ? "" : "  <-- was: 7");
        if (!is_marker)
            buffer_printf(&quoted, "> %.*s (hm)\n", TEXT_ARGS(line));
    }
    const char *clean = table_text(read_cleanly(modern()), "name value");
    assert_string_equal(table_text(read_cleanly(arena_keep(test_arena(), &noted)), "name value"),
                        clean);
    assert_string_equal(table_text(read_cleanly(arena_keep(test_arena(), &quoted)), "name value"),
                        clean);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_release_since_2011_has_its_own_counters),
        TEST(the_labels_of_2009_take_todays_names),
        TEST(a_label_that_we_do_not_know_is_kept),
        TEST(summaries_stand_side_by_side),
        TEST(a_cut_after_any_line_is_reported),
        TEST(a_number_that_may_be_cut_is_not_shown),
        TEST(elided_and_overwritten_lines_are_reported),
        TEST(a_note_after_a_counter_is_passed_over),
    };
    return RUN_TESTS(tests);
}
