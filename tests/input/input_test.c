/* Streams, lines, prefixes and folders. */
#include "input/lines.h"
#include "input/prefix.h"
#include "regexps/views/views.h"
#include "remarks/read/formats.h"
#include "tests/support/samples.h"

#include <sys/stat.h>
#include <unistd.h>

/* Each line in brackets. */
static const char *lines_of(Text bytes) {
    Stream *stream = stream_from_memory(bytes);
    Lines lines;
    lines_open(&lines, stream);
    Buffer all = {0};
    for (Line line; lines_next(&lines, &line);)
        buffer_printf(&all, "[%.*s]", TEXT_ARGS(line.text));
    if (stream_error(stream))
        buffer_add_string(&all, stream_error(stream));
    lines_close(&lines);
    stream_close(stream);
    return arena_keep(test_arena(), &all).data;
}

static const char *after_prefix(const char *sample, const char *line) {
    Prefix prefix = {0};
    prefix_learn(&prefix, text_of(sample));
    Text rest = text_of(line);
    PrefixMatch match = prefix_drop(&prefix, &rest);
    if (match == PREFIX_DROPPED)
        return test_printf("%.*s", TEXT_ARGS(rest));
    return match == PREFIX_ABSENT ? "(absent)" : "(another's)";
}

static void lines_lose_their_endings_and_colours(void **state) {
    (void)state;
    assert_string_equal(lines_of(TEXT("\xef\xbb\xbfone\r\n\ntwo\r\r\nlast")), "[one][][two][last]");
    assert_string_equal(lines_of(TEXT("\x1b[1;31mred\x1b(B\x1b[m\x1b]0;title\a!\n\x1b[")),
                        "[red!][]");
}

static void utf16_is_read_in_both_orders(void **state) {
    (void)state;
    assert_string_equal(lines_of(TEXT("\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\x00\xde")), "[é][😀]");
    assert_string_equal(lines_of(TEXT("\xfe\xff\xd8\x3d\0x\0\n")), "[\xef\xbf\xbdx]");
}

static void a_character_can_straddle_two_reads(void **state) {
    (void)state;
    enum { COUNT = 40000 };
    Text text = joined(TEXT("\xff\xfe"), text_of(repeated("\x3d\xd8\x01\xde", COUNT)));
    assert_string_equal(lines_of(text), test_printf("[%s]", repeated("😁", COUNT)));
}

/* "one\ntwo\n" in gzip, zstd and xz. */
static const Text packed[] = {
    {"\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\xcb\xcf\x4b\xe5\x2a\x29\xcf\xe7\x02\x00"
     "\xe6\x0b\xba\x12\x08\x00\x00\x00",
     28},
    {"\x28\xb5\x2f\xfd\x04\x58\x41\x00\x00\x6f\x6e\x65\x0a\x74\x77\x6f\x0a\xe6\xa6\x0e"
     "\x40",
     21},
    {"\xfd\x37\x7a\x58\x5a\x00\x00\x04\xe6\xd6\xb4\x46\x02\x00\x21\x01\x0c\x00\x00\x00"
     "\x8f\x98\x41\x9c\x01\x00\x07\x6f\x6e\x65\x0a\x74\x77\x6f\x0a\x00\x51\xab\x9e\xaf"
     "\x57\x75\x70\x49\x00\x01\x20\x08\xbb\x19\xd9\xbb\x1f\xb6\xf3\x7d\x01\x00\x00\x00"
     "\x00\x04\x59\x5a",
     64},
};

static void zstd_may_begin_with_any_skippable_frame(void **state) {
    (void)state;
    enum { ZSTD = 1 };
    for (char variant = 0x50; variant <= 0x5f; variant++) {
        Text frame = joined((Text){&variant, 1}, TEXT("\x2a\x4d\x18\3\0\0\0\0xy"));
        assert_string_equal(lines_of(joined(frame, packed[ZSTD])), "[one][two]");
    }
}

static void packed_members_are_read_as_one(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(packed); i++) {
        const char *lines = lines_of(joined(joined(packed[i], packed[i]), TEXT("\0\0\0\0")));
        assert_string_equal(lines, "[one][two][one][two]");
    }
}

static void damaged_packing_gives_what_it_can_and_says_so(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(packed); i++) {
        Text bytes = packed[i];
        for (size_t length = 1; length < bytes.length; length++) {
            const char *lines = lines_of(joined(bytes, text_head(bytes, length)));
            assert_contains(lines, "[one][two]");
            assert_contains(lines, "data is cut off");
        }
        assert_contains(lines_of(joined(bytes, TEXT("something else follows"))),
                        "cannot be unpacked");
    }
}

static void a_prefix_keeps_its_shape_while_its_numbers_change(void **state) {
    (void)state;
    assert_string_equal(
        after_prefix("Mar 31 23:59:59 box a[9]: ", "Apr  1 00:00:00 box a[10]:   x"), "  x");
    assert_string_equal(after_prefix("     9\t", "    10\tx"), "x");
    assert_string_equal(after_prefix("10:15 [INFO] ", "10:15 [ERROR] x"), "x");
    assert_string_equal(after_prefix("log:9:", "log-10-x"), "x");
    assert_string_equal(after_prefix("> > ", "> >"), "");
    assert_string_equal(after_prefix("> > ", "> x"), "(absent)");
    assert_string_equal(after_prefix("Done: ", "Pass: x"), "(absent)");
}

static void other_writers_to_the_same_log_are_told_apart(void **state) {
    (void)state;
    assert_string_equal(after_prefix("web-1  | ", "web-2  | x"), "(another's)");
    assert_string_equal(after_prefix("10:15 box a: ", "10:16 box kernel: x"), "(another's)");
    assert_string_equal(after_prefix("10:15 box a: ", "10:%%% overwritten"), "(absent)");
}

static void a_line_over_the_limit_stops_the_reading(void **state) {
    (void)state;
    size_t length = ((size_t)LINE_LIMIT_MB << 20) + 1;
    Text remark = text_of(sample_remark("Missed", "p", 1, "m"));
    char *bytes = arena_adopt(test_arena(), memory_resize(NULL, remark.length + length, 1));
    memcpy(bytes, remark.data, remark.length);
    memset(bytes + remark.length, 'x', length);
    Study *study = load_text((Text){bytes, remark.length + length});
    assert_contains(problems_of(study), "text:9: this line is over the limit of 64 MB");
    assert_true(run_has_problem(study->run, PROBLEM_FATAL));
}

static void a_file_with_nothing_of_ours_names_the_likely_cause(void **state) {
    (void)state;
    assert_contains(problems_of(load_string("")), "it is empty");
    assert_contains(problems_of(load_string("hello\n")), "Node.js 26");
    assert_contains(problems_of(load_string("expect(\"x [-Rpass=inline]\");\n")), "quotes remarks");
    assert_contains(problems_of(load_text(TEXT("\177ELF\2\1\0\0"))), "object file");
}

static void a_folder_survives_loops_fifos_and_dangling_links(void **state) {
    (void)state;
    scratch_file("deep/a.yaml", text_of(sample_remark("Missed", "p", 1, "m")));
    const char *folder = scratch_folder();
    assert_int_equal(symlink("..", test_printf("%s/deep/up", folder)), 0);
    assert_int_equal(symlink("deep/a.yaml", test_printf("%s/same", folder)), 0);
    assert_int_equal(symlink("self", test_printf("%s/self", folder)), 0);
    assert_int_equal(mkfifo(test_printf("%s/fifo", folder), 0600), 0);
    Study *study = load_path(folder);
    assert_int_equal(run_remarks(study->run)->records, 1);
    assert_int_equal(count_rows(open_view("inputs", study, NULL), "note~regular|nowhere"), 2);
    assert_string_equal(problems_of(study), "");
}

static void an_unreadable_file_in_a_folder_is_a_warning(void **state) {
    (void)state;
    if (geteuid() == 0)
        skip(); /* who can read anything */
    scratch_file("a.yaml", text_of(sample_remark("Missed", "p", 1, "m")));
    assert_int_equal(chmod(scratch_file("b.yaml", TEXT("x")), 0), 0);
    Study *study = load_path(scratch_folder());
    assert_contains(problems_of(study), "b.yaml: cannot open it");
    assert_false(run_has_problem(study->run, PROBLEM_FATAL));
}

static void the_rest_of_a_build_folder_draws_no_warning(void **state) {
    (void)state;
    scratch_file("a.o",
                 joined(TEXT("\177ELF\0\0\n"), text_of(sample_remark("Missed", "p", 1, "m"))));
    scratch_file("a.c", TEXT("bool failed = ran &&\n    !Passed\n    ;\n"));
    scratch_file("elf.yaml", TEXT("--- !ELF\nSections:\n  - Name: .text\n...\n"));
    scratch_file("ci.yml", TEXT("steps:\n  - name: build\n    after script:\nStatistics:\n"));
    scratch_file("stamp", TEXT(""));
    Study *study = load_path(scratch_folder());
    assert_false(run_has_records(study->run));
    assert_string_equal(problems_of(study), "");
    scratch_file("a.opt.yaml", TEXT(""));
    assert_contains(problems_of(load_path(scratch_folder())), "a.opt.yaml: it is empty");
}

static void a_large_file_may_begin_with_a_slice_of_other_output(void **state) {
    (void)state;
    Text text = joined(text_of(repeated("the program's output\n", 100)),
                       text_of(repeated(TRACE_HEADER("a", "") TRACE_STEP("00", "Fail"), 20)));
    Study *study = load_sliced(scratch_file("trace", text), 2, 500);
    assert_int_equal(run_regexps(study->run)->steps, 20);
    assert_string_equal(problems_of(study), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(lines_lose_their_endings_and_colours),
        TEST(utf16_is_read_in_both_orders),
        TEST(a_character_can_straddle_two_reads),
        TEST(zstd_may_begin_with_any_skippable_frame),
        TEST(packed_members_are_read_as_one),
        TEST(damaged_packing_gives_what_it_can_and_says_so),
        TEST(a_prefix_keeps_its_shape_while_its_numbers_change),
        TEST(other_writers_to_the_same_log_are_told_apart),
        TEST(a_line_over_the_limit_stops_the_reading),
        TEST(a_file_with_nothing_of_ours_names_the_likely_cause),
        TEST(a_folder_survives_loops_fifos_and_dangling_links),
        TEST(an_unreadable_file_in_a_folder_is_a_warning),
        TEST(the_rest_of_a_build_folder_draws_no_warning),
        TEST(a_large_file_may_begin_with_a_slice_of_other_output),
    };
    return RUN_TESTS(tests);
}
