#include "tests/support/support.h"

#include "remarks/read/formats.h"

#define PLACE_COLUMNS "kind pass name symbol file line column records hotness related"

enum { RECORDS = 67, HEADER_BYTES = 8 };

static Text bytes_of(const char *name) {
    return read_whole(fixture(test_printf("producers/%s", name)));
}

static char *copy_of(Text bytes) {
    return memcpy(ARENA_NEW(test_arena(), char, bytes.length), bytes.data, bytes.length);
}

static const char *remarks_of(Text bytes, const char *columns) {
    Study *study = load_text(bytes);
    assert_string_equal(problems_of(study), "");
    return table_text(open_view("remarks", study, NULL), columns);
}

/* Where a block starts. Block 0 is BLOCKINFO, 1 the metadata, and 2 the first remark. */
static size_t block_offset(Text bytes, size_t number) {
    size_t offset = strlen("RMRK");
    for (; number; number--) {
        const unsigned char *words = (const unsigned char *)bytes.data + offset + 4;
        offset += HEADER_BYTES + 4 * (words[0] + (size_t)256 * words[1]);
    }
    return offset;
}

static uint64_t records_of(const Study *study) {
    return run_remarks(study->run)->records;
}

static void yaml_and_bitstream_of_one_compile_are_equal(void **state) {
    (void)state;
    Text yaml = bytes_of("clang22.opt.yaml"), bitstream = bytes_of("clang22.opt.bitstream");
    assert_string_equal(remarks_of(bitstream, PLACE_COLUMNS " message"),
                        remarks_of(yaml, PLACE_COLUMNS " message"));
    Study *study = load_text(bitstream);
    assert_int_equal(records_of(study), RECORDS);
    assert_string_equal(
        table_text(open_view("vectorization", study, NULL), "symbol verdict hotness reasons"),
        "fill,vectorized,32,null\n"
        "chase,missed,32,CantIdentifyArrayBounds\ngrid,vectorized,2064,null\n");
}

/* The messages differ, as the converter that made this file leaves YAML's quotes doubled. */
static void a_standalone_file_of_llvm_19_has_the_remarks_of_its_yaml(void **state) {
    (void)state;
    Text bitstream = bytes_of("clang19.opt.bitstream");
    assert_int_equal(records_of(load_text(bitstream)), 61);
    assert_string_equal(remarks_of(bitstream, PLACE_COLUMNS),
                        remarks_of(bytes_of("clang19.opt.yaml"), PLACE_COLUMNS));
}

static void files_joined_end_to_end_each_use_their_own_strings(void **state) {
    (void)state;
    Buffer joined = {0};
    buffer_add(&joined, bytes_of("clang22.opt.bitstream"));
    buffer_add(&joined, bytes_of("shapes-clang.opt.bitstream"));
    Study *study = load_text(arena_keep(test_arena(), &joined));
    assert_string_equal(problems_of(study), "");
    assert_string_equal(table_text(open_view("vectorization", study, NULL), "file line"),
                        "loops.c,14\nloops.c,19\nloops.c,24\nshapes.cpp,4\n");
}

static void check_refused(Text bytes, const char *cause) {
    Study *study = load_text(bytes);
    assert_true(run_has_problem(study->run, PROBLEM_FATAL));
    assert_int_equal(records_of(study), 0);
    assert_contains(problems_of(study), cause);
}

static void a_missing_string_table_is_named_with_a_remedy(void **state) {
    (void)state;
    check_refused(bytes_of("separate.opt.bitstream"),
                  "its string table is not in it, as this LLVM leaves that to the object file; "
                  "compile again with -fsave-optimization-record=yaml");
    check_refused(TEXT("REMARKS\0\0\0\0\0\0\0\0\0"), "string table header of yaml-strtab");
    check_refused(text_head(bytes_of("clang22.opt.bitstream"), 2000),
                  "it ends at byte 2,000 without its string table");
}

static void an_unknown_container_version_is_named(void **state) {
    (void)state;
    enum { SELECTOR_BITS = 3 };
    Text bytes = bytes_of("clang19.opt.bitstream");
    char *changed = copy_of(bytes);
    changed[block_offset(bytes, 1) + HEADER_BYTES] |= 7 << SELECTOR_BITS;
    check_refused((Text){changed, bytes.length}, "its container version is 7");
}

static void what_only_starts_like_a_bitstream_is_refused(void **state) {
    (void)state;
    check_refused(TEXT("RMRK and then words"), "its header is damaged");
}

static void damage_to_any_word_of_a_remark_loses_only_that_remark(void **state) {
    (void)state;
    Text bytes = bytes_of("clang22.opt.bitstream");
    size_t start = block_offset(bytes, 5);
    for (size_t at = start; at < start + HEADER_BYTES + 4; at += 4) {
        char *changed = copy_of(bytes);
        memset(changed + at, 0xff, 4);
        Study *study = load_text((Text){changed, bytes.length});
        assert_int_equal(records_of(study), RECORDS - 1);
        assert_contains(problems_of(study), test_printf("skipped a remark at byte %zu: ", start));
    }
}

static void a_string_number_past_the_table_skips_its_remark(void **state) {
    (void)state;
    Text bytes = bytes_of("clang22.opt.bitstream");
    char *changed = copy_of(bytes);
    /* Without its terminator the last string but one swallows the last. */
    Text table = bytes;
    while (!table.data[table.length - 1])
        table.length--;
    while (table.data[table.length - 1])
        table.length--;
    changed[table.length - 1] = ' ';
    Study *study = load_text((Text){changed, bytes.length});
    assert_contains(problems_of(study), "it names a string that is not in the string table");
    assert_in_range(records_of(study), RECORDS - 5, RECORDS - 1);
}

static void a_cut_off_file_gives_the_remarks_before_the_cut(void **state) {
    (void)state;
    Text bytes = bytes_of("clang19.opt.bitstream");
    for (size_t at = block_offset(bytes, 12) + 1; at < block_offset(bytes, 13); at++) {
        Study *study = load_text(text_head(bytes, at));
        assert_int_equal(records_of(study), 10);
        assert_contains(problems_of(study), "skipped a remark at byte ");
    }
}

static void no_changed_byte_loses_a_remark_silently(void **state) {
    (void)state;
    Text bytes = bytes_of("clang22.opt.bitstream");
    char *changed = copy_of(bytes);
    Chance chance = {1};
    for (int round = 0; round < 300; round++) {
        size_t at = 4 + chance_below(&chance, (uint32_t)bytes.length - 4);
        changed[at] = (char)chance_below(&chance, 256);
        Study *study = load_text((Text){changed, bytes.length});
        assert_true(records_of(study) == RECORDS || run_has_problem(study->run, PROBLEM_LOSS));
        changed[at] = bytes.data[at];
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(yaml_and_bitstream_of_one_compile_are_equal),
        TEST(a_standalone_file_of_llvm_19_has_the_remarks_of_its_yaml),
        TEST(files_joined_end_to_end_each_use_their_own_strings),
        TEST(a_missing_string_table_is_named_with_a_remedy),
        TEST(an_unknown_container_version_is_named),
        TEST(what_only_starts_like_a_bitstream_is_refused),
        TEST(damage_to_any_word_of_a_remark_loses_only_that_remark),
        TEST(a_string_number_past_the_table_skips_its_remark),
        TEST(a_cut_off_file_gives_the_remarks_before_the_cut),
        TEST(no_changed_byte_loses_a_remark_silently),
    };
    return RUN_TESTS(tests);
}
