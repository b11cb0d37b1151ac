/* Markdown and SARIF stay within what GitHub accepts, and keep what matters most. */
#include "base/number.h"
#include "tests/support/samples.h"

enum { COMMENT_MOST = 65536, RESULTS_MOST = 25000, UPLOAD_MOST = 10000000 };

/* That many successes, and then one miss. */
static const char *many_remarks(unsigned count, const char *message) {
    Buffer all = {0};
    for (unsigned line = 1; line <= count; line++)
        buffer_add_string(&all, sample_remark("Passed", "p", line, message));
    buffer_add_string(&all, sample_remark("Missed", "p", count + 1, "the one miss"));
    return scratch_file("many", arena_keep(test_arena(), &all));
}

static void markdown_keeps_the_problems_and_counts_the_rest(void **state) {
    (void)state;
    const char *path = many_remarks(5000, "m");
    Ran ran = RUN("--report", "remarks", "--format", "markdown", path);
    assert_in_range(strlen(ran.out), COMMENT_MOST * 9 / 10, COMMENT_MOST);
    assert_true(strstr(ran.out, "| Missed |") < strstr(ran.out, "| Passed |"));
    assert_contains(ran.out, "| Missed |");
    const char *rest =
        test_printf("%s more rows left out", GROUPED(5000 - count_of(ran.out, "| Passed |")));
    assert_contains(ran.out, rest);
    assert_contains(ran.err, rest);
    assert_lacks(RUN("--report", "remarks", "--format", "markdown", "--sort", "line", path).out,
                 "| Missed |");
}

static void markdown_fits_whatever_one_record_holds(void **state) {
    (void)state;
    static const char *const parts[] = {"a", "`", "|", "\u0301", "\\e", "@a "};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *huge = repeated(parts[i], 70000);
        const char *record =
            test_printf(REMARK_START("Missed", "p", "N",
                                     "\"%s\"") "DebugLoc:        { File: \"%s\", Line: 2, Column: "
                                               "4 }\nArgs:\n  - String:          \"%s\"\n...\n",
                        huge, huge, huge);
        const char *page =
            RUN("--report", "remarks", "--format", "markdown", scratch_file("a", text_of(record)))
                .out;
        assert_in_range(strlen(page), 1, COMMENT_MOST);
        assert_contains(page, " | 2 | ");
    }
}

static void many_warnings_leave_room_for_the_rows(void **state) {
    (void)state;
    for (unsigned i = 0; i < 400; i++)
        scratch_file(test_printf("%s%u.opt.yaml", repeated("a", 200), i), TEXT(""));
    scratch_file("z.opt.yaml",
                 joined(text_of(sample_remark("Missed", "p", 1, "m")), TEXT("--- !Missed\n")));
    const char *page = RUN("--report", "remarks", "--format", "markdown", scratch_folder()).out;
    assert_in_range(strlen(page), 1, COMMENT_MOST);
    assert_contains(page, "cut off");
    assert_contains(
        page, test_printf("**%zu more warnings** left out", 401 - count_of(page, "**Warning:**")));
    assert_contains(page, "| Missed |");
    const char *log = RUN("--report", "remarks", "--format", "sarif", scratch_folder()).out;
    assert_contains(log, "cut off");
    assert_contains(log, "351 more warnings left out");
}

static void sarif_keeps_the_problems_and_counts_the_rest(void **state) {
    (void)state;
    const char *log =
        RUN("--report", "remarks", "--format", "sarif", many_remarks(RESULTS_MOST + 9, "m")).out;
    assert_int_equal(count_of(log, "\"ruleId\""), RESULTS_MOST);
    assert_contains(log, "the one miss");
    assert_contains(log, "\"10 more rows left out");
}

static void sarif_stays_within_the_size_of_an_upload(void **state) {
    (void)state;
    const char *log =
        RUN("--report", "remarks", "--format", "sarif", many_remarks(20000, repeated("word ", 80)))
            .out;
    assert_in_range(strlen(log), UPLOAD_MOST * 9 / 10, UPLOAD_MOST);
    assert_contains(
        log, test_printf("\"%s more rows left out", GROUPED(20001 - count_of(log, "\"ruleId\""))));
}

static void a_rule_is_described_within_the_limits(void **state) {
    (void)state;
    const char *path =
        scratch_file("a", text_of(sample_remark("Missed", repeated("p", 5000), 1, "m")));
    Text rule =
        text_of(strstr(RUN("--report", "remarks", "--format", "sarif", path).out, "{\"id\": "));
    const char *line = test_printf("%.*s", TEXT_ARGS(text_head(rule, text_find(rule, "\n"))));
    assert_contains(line, "\"shortDescription\": {\"text\": \"Remarks: ppp");
    assert_contains(line, "\"fullDescription\": {\"text\": \"");
    assert_contains(line, "\"help\": {\"text\": \"");
    assert_lacks(line, repeated("p", 255));
}

/* That of the result on that line, in a file of these remarks. */
static const char *fingerprint_at(unsigned line, const char *remarks, const char *sort) {
    Text log = text_of(RUN("--report", "remarks", "--format", "sarif", "--sort", sort,
                           scratch_file("a", text_of(remarks)))
                           .out);
    text_take_field(&log, test_printf("\"startLine\": %u,", line));
    text_take_field(&log, "\"primaryLocationLineHash\": \"");
    Text found = text_take_field(&log, "\"");
    assert_true(found.length > 0);
    return test_printf("%.*s", TEXT_ARGS(found));
}

static const char *three_remarks(unsigned first_line, unsigned cost) {
    const char *costly = test_printf("f1 costs %u", cost);
    return test_printf("%s%s%s", sample_remark("Missed", "p", first_line, costly),
                       sample_remark("Missed", "p", first_line + 1, costly),
                       sample_remark("Missed", "p", first_line + 2, "f2 costs 1"));
}

static void fingerprints_differ_and_survive_moved_lines(void **state) {
    (void)state;
    const char *before = three_remarks(1, 35), *after = three_remarks(21, 400);
    for (unsigned i = 0; i < 3; i++) {
        const char *own = fingerprint_at(1 + i, before, "line");
        assert_string_equal(own, fingerprint_at(21 + i, after, "line:desc"));
        assert_string_not_equal(own, fingerprint_at(1 + (i + 1) % 3, before, "line"));
    }
    assert_string_equal(fingerprint_at(3, before, "line"),
                        fingerprint_at(9, sample_remark("Missed", "p", 9, "f2 costs 1"), "line"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(markdown_keeps_the_problems_and_counts_the_rest),
        TEST(markdown_fits_whatever_one_record_holds),
        TEST(many_warnings_leave_room_for_the_rows),
        TEST(sarif_keeps_the_problems_and_counts_the_rest),
        TEST(sarif_stays_within_the_size_of_an_upload),
        TEST(a_rule_is_described_within_the_limits),
        TEST(fingerprints_differ_and_survive_moved_lines),
    };
    return RUN_TESTS(tests);
}
