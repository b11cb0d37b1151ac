#include "tests/support/samples.h"

#include "remarks/read/formats.h"

#define START REMARK_START("Missed", "p", "n", "f")
#define WHOLE START "Args:\n  - String:          m\n...\n"
#define REWRITTEN                                                                                  \
    "Added: true\nArgs:\n- String: 'a\n\n    b'\nDebugLoc:\n  Column: 2\n  File: a.c\n  Line: "    \
    "1\nFunction: f\nName: n\nPass: p\n"

static const char *read_cleanly(const char *text, const char *columns) {
    Study *study = load_string(text);
    assert_string_equal(problems_of(study), "");
    return table_text(open_view("remarks", study, NULL), columns);
}

static const char *message_of(const char *value) {
    return read_cleanly(sample_remark("Missed", "p", 1, value), "message");
}

static void check_damage(Text text, uint64_t records, const char *problem) {
    Study *study = load_text(text);
    assert_int_equal(run_remarks(study->run)->records, records);
    assert_contains(problems_of(study), problem);
    assert_true(run_has_problem(study->run, PROBLEM_LOSS));
}

static void quotes_and_escapes_are_undone(void **state) {
    (void)state;
    assert_string_equal(message_of("'it''s\tso'"), "it's\tso\n");
    assert_string_equal(message_of("\"\\n\\e\\_\\L\\u200B\\x41\\\"\""),
                        "\n\x1b\xc2\xa0\xe2\x80\xa8\xe2\x80\x8b"
                        "A\"\n");
}

static void plain_values_are_always_text(void **state) {
    (void)state;
    assert_string_equal(
        read_cleanly(REMARK_START("Missed", "on", "1_000", "null") "...\n", "pass name symbol"),
        "on,1_000,null\n");
}

static void what_is_absent_differs_from_what_is_empty_or_zero(void **state) {
    (void)state;
    assert_string_equal(
        read_cleanly(REMARK_START("Novel", "''", "n", "f") "...\n", "kind pass file line hotness"),
        "Novel,,null,null,null\n");
    assert_string_equal(
        read_cleanly(
            START "DebugLoc:        { File: a.c, Line: 0, Column: 0 }\nHotness:         0\n...\n",
            "line column hotness"),
        "0,0,0\n");
}

static void a_location_can_wrap_and_hold_a_comma(void **state) {
    (void)state;
    assert_string_equal(read_cleanly(START "DebugLoc:        { File: a,b.c, \n                   "
                                           "Line: 2, \n                   Column: 3 }\n...\n",
                                     "file line column"),
                        "a,b.c,2,3\n");
}

static void a_block_scalar_can_hold_markers(void **state) {
    (void)state;
    assert_string_equal(
        read_cleanly(START "Args:\n  - Caller:           |\n      --- !Passed\n      ...\n    "
                           "DebugLoc:        { File: b.c, Line: 4, Column: 0 }\n...\n",
                     "message related"),
        "--- !Passed\n...\n,b.c:4:0\n");
}

static void keys_can_repeat_and_need_not_be_utf8(void **state) {
    (void)state;
    assert_string_equal(read_cleanly(START "Args:\n  - K:               a\n  - K:               "
                                           "b\n  - INST_\xff:          c\n...\n",
                                     "message"),
                        "abc\n");
}

static void copies_are_counted_and_keep_the_highest_hotness(void **state) {
    (void)state;
    assert_string_equal(read_cleanly(START "Hotness:         9\n...\n" START
                                           "Hotness:         3\n...\n" START "...\n",
                                     "records hotness"),
                        "3,9\n");
}

static void the_output_of_opt_diff_is_read_even_after_llvms_own(void **state) {
    (void)state;
    assert_string_equal(
        read_cleanly("!Passed\n" REWRITTEN "--- !Passed\n" REWRITTEN, "kind line message records"),
        "Passed,1,a\nb,2\n");
    assert_string_equal(read_cleanly(WHOLE "!Passed\n" REWRITTEN, "records"), "1\n1\n");
}

static void a_cut_anywhere_in_a_record_is_reported(void **state) {
    (void)state;
    for (size_t length = 1; length < strlen(WHOLE) - 1; length++)
        check_damage(text_head(TEXT(WHOLE WHOLE), strlen(WHOLE) + length), 1, "cut off");
}

static void a_missing_start_is_reported(void **state) {
    (void)state;
    check_damage(TEXT("  - String:          m\n...\n" WHOLE), 1,
                 "text:1: skipped part of a remark");
    check_damage(TEXT("1:  - String:          m\n2:...\n" WHOLE), 1,
                 "text:1: skipped part of a remark");
    check_damage(TEXT(WHOLE "--- %%%\nPass:            p\n" WHOLE), 2,
                 "text:9: skipped part of a remark");
}

static void elisions_are_reported(void **state) {
    (void)state;
    check_damage(TEXT(WHOLE "[...]\n" WHOLE), 2, "text:8: remarks were left out");
    check_damage(TEXT(WHOLE "...\n" WHOLE), 2, "text:8: remarks were left out");
    check_damage(TEXT(WHOLE START "<snip>\n...\n" WHOLE), 2, "text:12: skipped a remark");
    check_damage(TEXT(START WHOLE), 2, "text:4: the remark that ends here");
}

static void an_overwritten_record_costs_only_itself(void **state) {
    (void)state;
    check_damage(TEXT(WHOLE START "Args:\n  - String:          'a\0\0b'\n...\n" WHOLE), 2,
                 "text:13: skipped a remark");
    check_damage(TEXT(WHOLE START "Args:\n  - Str" WHOLE), 2, "text:13: skipped a remark");
    check_damage(TEXT(WHOLE START "Name:            again\n...\n" WHOLE), 2, "it has Name twice");
    check_damage(TEXT(WHOLE "\0\0\0\0" WHOLE), 2, "text:8: NUL bytes");
}

static void nesting_and_aliases_are_refused(void **state) {
    (void)state;
    check_damage(TEXT(WHOLE START "Args: [[[[[[[[a]]]]]]]]\n...\n"), 1, "expected an argument");
    check_damage(TEXT(WHOLE START "A: &a b\nB: *a\n...\n"), 1, "expected a plain value");
}

static void a_record_over_the_limit_is_skipped(void **state) {
    (void)state;
    Buffer line = {0}, text = {0};
    buffer_add_string(&line, "  - String:          ");
    buffer_repeat(&line, "sixteen letters.", 1 << 12);
    buffer_add_char(&line, '\n');
    buffer_add_string(&text, START "Args:\n");
    buffer_repeat(&text, arena_keep(test_arena(), &line).data, 300);
    buffer_add_string(&text, "...\n" WHOLE);
    check_damage(arena_keep(test_arena(), &text), 1,
                 "text:1: skipped a remark: it is over the limit");
}

static void numbers_for_strings_are_refused(void **state) {
    (void)state;
    assert_contains(problems_of(load_string(REMARK_START("Missed", "0", "1", "2") "...\n")),
                    "string table");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(quotes_and_escapes_are_undone),
        TEST(plain_values_are_always_text),
        TEST(what_is_absent_differs_from_what_is_empty_or_zero),
        TEST(a_location_can_wrap_and_hold_a_comma),
        TEST(a_block_scalar_can_hold_markers),
        TEST(keys_can_repeat_and_need_not_be_utf8),
        TEST(copies_are_counted_and_keep_the_highest_hotness),
        TEST(the_output_of_opt_diff_is_read_even_after_llvms_own),
        TEST(a_cut_anywhere_in_a_record_is_reported),
        TEST(a_missing_start_is_reported),
        TEST(elisions_are_reported),
        TEST(an_overwritten_record_costs_only_itself),
        TEST(nesting_and_aliases_are_refused),
        TEST(a_record_over_the_limit_is_skipped),
        TEST(numbers_for_strings_are_refused),
    };
    return RUN_TESTS(tests);
}
