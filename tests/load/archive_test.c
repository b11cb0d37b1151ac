/* Archives are folders: the same rows, and damage that no gate passes. */
#include "input/members.h"
#include "tests/support/samples.h"

static Text remark(unsigned line) {
    return text_of(sample_remark("Passed", "p", line, "m"));
}

#include <archive.h>
#include <archive_entry.h>

typedef struct {
    const char *name; /* NULL ends a list */
    Text contents;
    const char *link;
    int64_t hole; /* the bytes that follow the contents in a sparse file */
} File;

#define FILES(...) ((const File[]){__VA_ARGS__, {0}})

static Text pack(const char *format, const char *filter, const File *files) {
    enum { ROOM = 1 << 20 };
    char *bytes = ARENA_NEW(test_arena(), char, ROOM);
    size_t length;
    struct archive *archive = archive_write_new();
    assert_int_equal(archive_write_set_format_by_name(archive, format), ARCHIVE_OK);
    if (filter)
        assert_int_equal(archive_write_add_filter_by_name(archive, filter), ARCHIVE_OK);
    archive_write_set_bytes_in_last_block(archive, 1);
    assert_int_equal(archive_write_open_memory(archive, bytes, ROOM, &length), ARCHIVE_OK);
    for (const File *file = files; file->name; file++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, file->name);
        archive_entry_set_filetype(entry, file->link ? AE_IFLNK : AE_IFREG);
        archive_entry_set_symlink(entry, file->link);
        archive_entry_set_size(entry, (la_int64_t)file->contents.length + file->hole);
        if (file->hole)
            archive_entry_sparse_add_entry(entry, 0, (la_int64_t)file->contents.length);
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        if (file->contents.length)
            archive_write_data(archive, file->contents.data, file->contents.length);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return (Text){bytes, length};
}

static Text tar(const File *files) {
    return pack("ustar", NULL, files);
}

static Text bzip2(Text text) {
    return pack("raw", "bzip2", FILES({"data", text}));
}

static Study *load_bytes(Text bytes) {
    return load_path(scratch_file("build", bytes));
}

static const char *lines_in(Study *study) {
    return table_text(open_view("remarks", study, NULL), "line");
}

static void a_profile_finds_its_program_in_the_archive(void **state) {
    (void)state;
    Study *study =
        load_bytes(tar(FILES({"b/perf.data", read_whole(fixture("perf/clang/perf.data.gz"))},
                             {"b/app", read_whole(fixture("perf/clang/app"))})));
    assert_value(open_view("profile", study, NULL), "function=measure", "samples", "836");
}

static Text three_remarks(const char *format, const char *filter) {
    return pack(format, filter, FILES({"a", remark(1)}, {"b", remark(2)}, {"c", remark(3)}));
}

static const struct {
    const char *format, *filter;
} kinds[] = {
    {"ustar"}, {"zip"}, {"v7tar"}, {"gnutar", "bzip2"}, {"pax", "gzip"},
};

static void every_kind_of_archive_gives_its_members_rows(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Study *study = load_bytes(three_remarks(kinds[i].format, kinds[i].filter));
        assert_string_equal(problems_of(study), "");
        assert_string_equal(lines_in(study), "1\n2\n3\n");
    }
}

static void logs_that_pair_by_order_come_in_a_folders_order(void **state) {
    (void)state;
    Text log = read_whole(fixture("plain/summary.log"));
    Study *study = load_bytes(
        tar(FILES({"./a.b", log}, {"/a/z", log}, {"../a/a.o", TEXT("\177ELF\0")}, {"a/b", log})));
    const char *rows = table_text(open_view("inputs", study, NULL), "path format");
    assert_string_equal(
        replaced(text_of(rows), scratch_folder(), "").data,
        "/build,archive\n/build/a/b,pypy-log\n/build/a/z,pypy-log\n/build/a.b,pypy-log\n"
        "/build/a/a.o,null\n");
}

static void members_may_be_compressed_or_archives(void **state) {
    (void)state;
    Text inner = bzip2(tar(FILES({"a.bz2", bzip2(remark(1))})));
    scratch_file("folder/artifact.zip", pack("zip", NULL, FILES({"t", inner}, {"u", remark(2)})));
    Study *study = load_path(scratch_folder());
    assert_string_equal(problems_of(study), "");
    assert_string_equal(lines_in(study), "1\n2\n");
    assert_int_equal(count_rows(open_view("inputs", study, NULL), "path~zip/t/a.bz2$"), 1);
}

static void an_archive_can_be_piped(void **state) {
    (void)state;
    Ran ran = run_program(three_remarks("zip", NULL),
                          (const char *const[]){"--strict", "--report", "passes", NULL});
    assert_int_equal(ran.status, 0);
    assert_contains(ran.out, " 3 ");
}

static void a_path_can_lead_into_an_archive(void **state) {
    (void)state;
    Text inner = tar(FILES({"x", remark(4)}, {"y", remark(5)}));
    const char *path =
        scratch_file("t", tar(FILES({"old/a", remark(1)}, {"older", remark(2)}, {"new/t", inner})));
    assert_string_equal(lines_in(load_path(test_printf("%s/old/", path))), "1\n");
    assert_string_equal(lines_in(load_path(test_printf("%s/new/t/y", path))), "5\n");
    assert_contains(problems_of(load_path(test_printf("%s/ol", path))), "does not hold ol");
    assert_contains(problems_of(load_path(test_printf("%s/a", scratch_file("f", remark(1))))),
                    "it is no folder or archive");
}

static void check_whole_or_loss(Text bytes) {
    Study *study = load_path(scratch_file("build.tar", bytes));
    if (!run_has_problem(study->run, PROBLEM_LOSS))
        assert_string_equal(lines_in(study), "1\n2\n3\n");
}

static void no_cut_goes_unnoticed(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Text whole = three_remarks(kinds[i].format, kinds[i].filter);
        for (size_t length = 0; length < whole.length; length += kinds[i].filter || i == 1 ? 3 : 64)
            check_whole_or_loss(text_head(whole, length));
    }
    Study *study = load_bytes(text_head(three_remarks("ustar", NULL), 2048));
    assert_string_equal(lines_in(study), "1\n2\n");
    assert_contains(problems_of(study), "build: the archive cannot be unpacked: it is cut off");
}

static Text overwritten(Text text, size_t start, size_t length, char filler) {
    char *bytes = arena_adopt(test_arena(), text_duplicate(text));
    memset(bytes + start, filler, length);
    return (Text){bytes, text.length};
}

static void a_damaged_header_loses_only_its_member(void **state) {
    (void)state;
    Text whole = three_remarks("ustar", NULL), zip = three_remarks("zip", NULL);
    const Text damaged[] = {overwritten(whole, 1024, 512, 0), overwritten(whole, 1030, 9, 'x'),
                            overwritten(zip, 4 + text_find(text_from(zip, 4), "PK\3\4"), 4, 'x')};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        Study *study = load_bytes(damaged[i]);
        assert_string_equal(lines_in(study), "1\n3\n");
        assert_contains(problems_of(study), "the archive cannot be unpacked");
    }
    const char *path = scratch_file("t", damaged[0]);
    assert_int_equal(RUN("--report", "passes", path).status, 0);
    assert_int_equal(RUN("--report", "passes", "--fail-if", "missed>0", path).status, 2);
}

static void no_change_to_checked_data_goes_unnoticed(void **state) {
    (void)state;
    const Text wholes[] = {three_remarks("zip", NULL), three_remarks("ustar", "bzip2")};
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        for (size_t at = 0; at < wholes[i].length; at++)
            check_whole_or_loss(overwritten(wholes[i], at, 1, '7'));
}

static void bzip2_streams_are_read_as_one(void **state) {
    (void)state;
    Text two = joined(bzip2(remark(1)), bzip2(remark(2)));
    Study *study = load_text(joined(two, TEXT("\0\0\0")));
    assert_string_equal(problems_of(study), "");
    assert_string_equal(lines_in(study), "1\n2\n");
    assert_contains(problems_of(load_text(joined(two, TEXT("more")))), "other bytes follow");
    assert_contains(problems_of(load_text(bzip2(TEXT("")))), "it is empty");
}

static void a_link_is_a_loss_if_its_capture_was_left_out(void **state) {
    (void)state;
    assert_string_equal(
        problems_of(load_bytes(tar(FILES({"d/b.opt.yaml", .link = "../a"}, {"a", remark(1)},
                                         {"libz.so", .link = "/lib/z"})))),
        "");
    assert_contains(problems_of(load_bytes(tar(FILES({"b.opt.yaml", .link = "../a"})))),
                    "a link that leads out of the archive");
}

static void a_link_in_a_zip_is_a_link(void **state) {
    (void)state;
    Study *study = load_bytes(pack("zip", NULL,
                                   FILES({"d/b.opt.yaml", .link = "../a"}, {"a", remark(1)},
                                         {"one-line.txt", TEXT("./a.go:2:1: moved to heap: x")})));
    assert_string_equal(problems_of(study), "");
    assert_int_equal(open_view("remarks", study, NULL)->row_count, 2);
    study = load_bytes(pack("zip", NULL, FILES({"b.opt.yaml", .link = "gone"})));
    assert_true(run_has_problem(study->run, PROBLEM_LOSS));
}

static void a_sparse_member_is_read_as_on_disk(void **state) {
    (void)state;
    Study *study = load_bytes(
        pack("pax", NULL,
             FILES({"notes", TEXT("text\n"), .hole = 9000},
                   {"disk", TEXT("\1\0"), .hole = INT64_C(100) << 30}, {"a", remark(1)})));
    assert_string_equal(problems_of(study), "");
    assert_string_equal(lines_in(study), "1\n");
    study = load_bytes(pack("pax", NULL, FILES({"a", remark(1), .hole = 9000})));
    assert_string_equal(
        problems_of(study),
        problems_of(load_bytes(pack("ustar", NULL, FILES({"a", remark(1), .hole = 9000})))));
    assert_contains(problems_of(study), "NUL bytes");
}

static void files_whose_names_cannot_be_converted_are_read(void **state) {
    (void)state;
    enum { FLAGS_HIGH_BYTE_AT = 7, NAME_AT = 30, NAME_IS_UTF8 = 8 };
    Text zip = three_remarks("zip", NULL);
    for (size_t at = 0; at < zip.length; at++) {
        if (text_starts(text_from(zip, at), "PK\3\4")) {
            zip = overwritten(zip, at + FLAGS_HIGH_BYTE_AT, 1, NAME_IS_UTF8);
            zip = overwritten(zip, at + NAME_AT, 1, '\xe9');
        }
    }
    Study *study = load_bytes(zip);
    assert_string_equal(problems_of(study), "");
    assert_string_equal(lines_in(study), "1\n2\n3\n");
}

/* The status of a gate on a new folder that holds a sound capture and this file. */
static int gate_beside(const char *name, Text contents) {
    static unsigned count;
    scratch_file(test_printf("%u/sound.opt.yaml", ++count), remark(1));
    scratch_file(test_printf("%u/%s", count, name), contents);
    const char *folder = test_printf("%s/%u", scratch_folder(), count);
    int status = RUN("--report", "passes", "--fail-if", "missed>0", folder).status;
    assert_int_equal(count_rows(open_view("overview", load_path(folder), NULL), "topic=warning") >
                         0,
                     status != 0);
    return status;
}

static void a_damaged_archive_in_a_folder_is_a_loss_if_it_holds_captures(void **state) {
    (void)state;
    enum { IN_SECOND_FILE = 3 * 512 + 2 };
    Text others = text_head(tar(FILES({"README", TEXT("hello\n")}, {"a.c", TEXT("int a;\n")})),
                            IN_SECOND_FILE);
    Text by_content =
        text_head(tar(FILES({"a", remark(2)}, {"a.c", TEXT("int a;\n")})), IN_SECOND_FILE);
    Text by_name = text_head(tar(FILES({"README", TEXT("hello\n")}, {"a.opt.yaml", remark(2)})),
                             IN_SECOND_FILE);
    assert_int_equal(gate_beside("vendor.tar", others), 0);
    assert_int_equal(gate_beside("tests/cut.tar", others), 0);
    assert_int_equal(gate_beside("all.tar", tar(FILES({"a", remark(2)}, {"in.tar", others}))), 0);
    assert_int_equal(gate_beside("tests/cut.tar", by_content), 2);
    assert_int_equal(gate_beside("tests/cut", by_name), 2);
    assert_int_equal(gate_beside("all.tar", tar(FILES({"in", by_content}))), 2);
    assert_true(run_has_problem(load_bytes(others)->run, PROBLEM_LOSS));
}

static void a_capture_that_was_added_twice_is_a_loss(void **state) {
    (void)state;
    Study *study = load_bytes(tar(FILES({"a", remark(1)}, {"./a", remark(2)})));
    assert_contains(problems_of(study), "two files of this name");
}

/* The first line of the source that a record in the archive's build/out names. */
static const char *archived_source(const char *archive, const char *name, SourceSearch search) {
    Sources sources = {.search = &search};
    const SourceFile *file = sources_find(&sources, text_of(name),
                                          text_of(test_printf("%s/build/out/a.opt.yaml", archive)));
    const char *result = test_printf("%s", file->path ? file->lines[0].data : file->problem.data);
    sources_free(&sources);
    return result;
}

static void sources_are_found_in_the_archive_before_those_on_disk(void **state) {
    (void)state;
    const char *on_disk = scratch_file("src/a.c", TEXT("edited since\n"));
    const char *path = scratch_file(
        "t", tar(FILES({"./src/a.c", TEXT("packed\r\n")}, {"build/out/b.h", TEXT("beside\n")},
                       {"c.c", TEXT("another c.c\n")}, {"v2/c.c", TEXT("asked for\n")})));
    const SourceSearch plain = {0};
    assert_string_equal(archived_source(path, "../../src/a.c", plain), "packed");
    assert_string_equal(archived_source(path, "src/a.c", plain), "packed");
    assert_string_equal(archived_source(path, on_disk, plain), "packed");
    assert_string_equal(archived_source(path, "b.h", plain), "beside");
    assert_contains(archived_source(path, "d.c", plain), "No source for d.c");
    const char *folder = test_printf("%s/v2", path);
    assert_string_equal(archived_source(path, "c.c", (SourceSearch){{&folder, 1, 1}}), "asked for");
}

static void read_to_the_end(void *context, const Member *member) {
    char block[256];
    while (member->stream && stream_read(member->stream, block, sizeof block))
        continue;
    buffer_printf(context, "%s:%s\n", member->path, member->problem ? member->problem : "");
}

static const char *visits(Text archive, MemberLimits limits) {
    Buffer seen = {0};
    Error error;
    Stream *stream = stream_from_memory(archive);
    members_visit(stream, "t", &(MemberVisitor){read_to_the_end, &seen, &limits}, &error);
    stream_close(stream);
    buffer_add_string(&seen, error.message);
    return arena_keep(test_arena(), &seen).data;
}

static void each_limit_is_named(void **state) {
    (void)state;
    Text three = three_remarks("ustar", NULL);
    assert_string_equal(visits(three, (MemberLimits){1, 3, 1}), "t/a:\nt/b:\nt/c:\n");
    assert_string_equal(visits(three, (MemberLimits){1, 2, 1}),
                        "t/a:\nt/b:\nthe archive is over the limit of 2 files; reading stopped");
    assert_string_equal(visits(three, (MemberLimits){1, 3, 0}),
                        "t/a:\nthe archive is over the limit of 0 GB unpacked; reading stopped");
    assert_string_equal(visits(tar(FILES({"in", three})), (MemberLimits){1, 9, 1}),
                        "t/in:archives are nested over the limit of 1 deep\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_of_archive_gives_its_members_rows),
        TEST(logs_that_pair_by_order_come_in_a_folders_order),
        TEST(members_may_be_compressed_or_archives),
        TEST(an_archive_can_be_piped),
        TEST(a_path_can_lead_into_an_archive),
        TEST(no_cut_goes_unnoticed),
        TEST(a_damaged_header_loses_only_its_member),
        TEST(no_change_to_checked_data_goes_unnoticed),
        TEST(bzip2_streams_are_read_as_one),
        TEST(a_link_is_a_loss_if_its_capture_was_left_out),
        TEST(a_link_in_a_zip_is_a_link),
        TEST(a_sparse_member_is_read_as_on_disk),
        TEST(files_whose_names_cannot_be_converted_are_read),
        TEST(a_damaged_archive_in_a_folder_is_a_loss_if_it_holds_captures),
        TEST(a_capture_that_was_added_twice_is_a_loss),
        TEST(sources_are_found_in_the_archive_before_those_on_disk),
        TEST(a_profile_finds_its_program_in_the_archive),
        TEST(each_limit_is_named),
    };
    return RUN_TESTS(tests);
}
