/* Files that cannot be read, or only in part: each says what it is, and lets no gate pass. */
#include "tests/support/samples.h"

#include <sys/stat.h>
#include <unistd.h>

static Text remark(unsigned line) {
    return text_of(sample_remark("Passed", "p", line, "m"));
}

static Text zeros(size_t count) {
    return (Text){ARENA_NEW(test_arena(), char, count), count};
}

/* A new folder with one sound capture in it. */
static const char *sound_folder(void) {
    static unsigned count;
    scratch_file(test_printf("%u/sound.opt.yaml", ++count), remark(1));
    return test_printf("%s/%u", scratch_folder(), count);
}

static const char *folder_with(const char *name, Text contents) {
    const char *folder = sound_folder();
    scratch_file(test_printf("%s/%s", strrchr(folder, '/') + 1, name), contents);
    return folder;
}

static Ran run_gate(const char *folder) {
    return RUN("--report", "passes", "--fail-if", "missed>0", folder);
}

static void check_loss(const char *folder, const char *cause) {
    Ran ran = run_gate(folder);
    assert_contains(ran.err, cause);
    assert_int_equal(ran.status, 2);
    assert_int_equal(RUN("--strict", folder).status, 2);
    assert_int_equal(RUN(folder).status, 0);
}

static void check_no_loss(const char *folder) {
    assert_int_equal(run_gate(folder).status, 0);
    assert_int_equal(RUN("--strict", folder).status, 0);
}

static void text_with_a_hole_at_its_start_is_read_whatever_its_name(void **state) {
    (void)state;
    Text text = joined(joined(text_head(remark(2), 30), zeros(100)), joined(TEXT("\n"), remark(3)));
    const char *folder = folder_with("remarks", text);
    check_loss(folder, "NUL bytes stand for text");
    assert_int_equal(count_rows(open_view("remarks", load_path(folder), NULL), "line=3"), 1);
}

static void a_capture_that_begins_with_other_bytes_is_read(void **state) {
    (void)state;
    const char *folder = folder_with("a.opt.yaml", joined(TEXT("\1\2\0\3\n"), remark(3)));
    check_loss(folder, "a.opt.yaml:1: other bytes stand for records");
    assert_int_equal(count_rows(open_view("remarks", load_path(folder), NULL), "line=3"), 1);
}

static void a_capture_with_nothing_readable_is_a_loss(void **state) {
    (void)state;
    check_loss(folder_with("a.opt.yaml", zeros(9000)), "cannot be read: it is all zeros");
    check_loss(folder_with("run.log", zeros(2)), "it is all zeros");
    check_loss(folder_with("app.trace", TEXT("\1\2\0\3")), "it is binary data");
    check_loss(folder_with("a.c.opt-record.json.gz", TEXT("Not Found\n")), "nothing in it is");
    check_loss(folder_with("app.opt.ld.yaml.thin.1.yaml", TEXT("--")), "nothing in it is");
    check_loss(folder_with("a.opt.yaml", TEXT(" \n\n")), "only blank lines");
    check_loss(folder_with("a.opt.yaml.zst", TEXT("")), "a compressed file or an archive never is");
    check_loss(folder_with("a.opt.yaml", zeros((size_t)65 << 20)), "a line over the limit");
}

static void a_capture_that_is_no_file_is_a_loss(void **state) {
    (void)state;
    const char *folder = sound_folder();
    assert_int_equal(symlink("gone", test_printf("%s/a.opt.yaml", folder)), 0);
    check_loss(folder, "it is a link that leads nowhere");
    folder = sound_folder();
    assert_int_equal(mkfifo(test_printf("%s/app.trace", folder), 0600), 0);
    check_loss(folder, "it is not a regular file");
}

static void the_other_files_of_a_build_are_no_loss(void **state) {
    (void)state;
    check_no_loss(folder_with("empty.opt.yaml", TEXT("")));
    check_no_loss(folder_with("config.log", TEXT("checking for gcc... gcc\n")));
    check_no_loss(folder_with("app.0.4.opt.bc", TEXT("BC\xc0\xde\x35\x14\0\0")));
    check_no_loss(folder_with("site.logo.png", TEXT("\x89PNG\r\n\x1a\n\0\0")));
    check_no_loss(folder_with("._a.opt.yaml", TEXT("\0\5\26\7\0\2\0\0")));
    check_no_loss(folder_with("progress.log", TEXT("10%\r50%\r100%\n")));
    const char *folder = sound_folder();
    assert_int_equal(symlink("gone", test_printf("%s/libz.so", folder)), 0);
    check_no_loss(folder);
}

static void a_damaged_compressed_file_is_a_loss_only_if_it_may_be_a_capture(void **state) {
    (void)state;
    Text damaged = TEXT("\x1f\x8b\x08\0\0\0\0\0\0\3\xff\xff");
    const char *folder = folder_with("sample.gz", damaged);
    check_no_loss(folder);
    assert_string_equal(run_gate(folder).err, "");
    assert_contains(RUN("--report", "inputs", folder).out, "the gzip data cannot be unpacked");
    assert_int_equal(RUN(test_printf("%s/sample.gz", folder)).status, 2);
    check_no_loss(folder_with("tests/data/a.tar.gz", damaged));
    check_loss(folder_with("records.tar.gz", damaged), "cannot be unpacked");
    check_loss(folder_with("tests/app.trace.gz", damaged), "cannot be unpacked");
    check_loss(folder_with("tests/a.opt.yaml.gz", damaged), "cannot be unpacked");
}

static void check_refusal(Text contents, const char *cause) {
    Ran ran = RUN(scratch_file("input", contents));
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, cause);
    assert_lacks(ran.err, "Node.js");
}

/* Each line of the text between the two. */
static Text wrapped(Text text, const char *before, const char *after) {
    Buffer all = {0};
    while (text.length) {
        Text line = text_take_field(&text, "\n");
        buffer_printf(&all, "%s%.*s%s\n", before, TEXT_ARGS(line), after);
    }
    return arena_keep(test_arena(), &all);
}

static const char trace[] = TRACE_HEADER("a", "") TRACE_STEP("00", "A") TRACE_STEP("08", "Fail");

static void a_capture_in_json_lines_is_refused(void **state) {
    (void)state;
    Text docker = wrapped(text_of(trace), "{\"log\":\"", "\\n\",\"stream\":\"stdout\"}");
    check_refusal(docker, "JSON lines");
    check_refusal(wrapped(text_of(trace), "{\"_PID\":\"7\",\"MESSAGE\":\"", "\"}"), "JSON lines");
    check_refusal(wrapped(text_of(trace), "\t\"MESSAGE\" : \"", "\","), "JSON lines");
    check_refusal(wrapped(remark(1), "{\"log\":\"", "\\n\"}"), "JSON lines");
    check_loss(folder_with("container.json", docker), "JSON lines");
    check_loss(folder_with("mixed", joined(remark(2), docker)), "mixed:11: from here on");
}

static void json_before_a_line_is_only_a_prefix(void **state) {
    (void)state;
    assert_string_equal(problems_of(load_text(wrapped(text_of(trace), "{\"a\":\"\\\"\"} ", ""))),
                        "");
}

static void a_file_whose_lines_end_in_cr_is_refused(void **state) {
    (void)state;
    for (const Sample *sample = samples; sample->path; sample++)
        check_refusal(replaced(sample_text(sample), "\n", "\r"), "its lines end in CR alone");
    Text with_last_newline = joined(replaced(text_of(trace), "\n", "\r"), TEXT("\n"));
    check_loss(folder_with("out", with_last_newline), "its lines end in CR alone");
}

static void the_reports_of_other_tools_are_named(void **state) {
    (void)state;
    check_refusal(TEXT("a.cpp(5) : info C5002: loop not vectorized due to reason '1100'\r\n"),
                  "MSVC");
    check_refusal(TEXT("LOOP BEGIN at a.c(3,5)\n   remark #15300: LOOP WAS VECTORIZED\n"), "Intel");
    check_refusal(TEXT("\x1e\4\0\0\5\0\0\0s390x\x12\xe0\0\1\0\4\0\0\0jump\n"), "binary JITLOG");
}

static void a_misspelt_format_is_an_error(void **state) {
    (void)state;
    const char *folder = folder_with("both", joined(remark(2), text_of(trace)));
    assert_int_equal(RUN("--report", "inputs", "--fail-if", "format=llvm-yml", folder).status, 2);
    assert_int_equal(RUN("--report", "inputs", "--fail-if", "format=gcc-json", folder).status, 0);
    assert_int_equal(
        RUN("--report", "inputs", "--fail-if", "format=llvm-yaml+v8-trace", folder).status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(text_with_a_hole_at_its_start_is_read_whatever_its_name),
        TEST(a_capture_that_begins_with_other_bytes_is_read),
        TEST(a_capture_with_nothing_readable_is_a_loss),
        TEST(a_capture_that_is_no_file_is_a_loss),
        TEST(the_other_files_of_a_build_are_no_loss),
        TEST(a_damaged_compressed_file_is_a_loss_only_if_it_may_be_a_capture),
        TEST(a_capture_in_json_lines_is_refused),
        TEST(json_before_a_line_is_only_a_prefix),
        TEST(a_file_whose_lines_end_in_cr_is_refused),
        TEST(the_reports_of_other_tools_are_named),
        TEST(a_misspelt_format_is_an_error),
    };
    return RUN_TESTS(tests);
}
