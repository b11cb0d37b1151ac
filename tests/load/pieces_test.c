/* A pipe or a compressed file is read in pieces, with the result of reading it whole. */
#include "input/whole_file.h"
#include "load/pieces.h"
#include "tests/support/samples.h"

enum { PIECE_BYTES = 3000, REMARKS = 1000 };

static Text remarks(void) {
    Buffer all = {0};
    for (unsigned line = 1; line <= REMARKS; line++)
        buffer_add_string(&all, sample_remark("Passed", "p", line % 700, "m"));
    return arena_keep(test_arena(), &all);
}

static const char *told(Study *study) {
    return test_printf("%s%s", problems_of(study), views_as_text(study, "remarks inputs"));
}

static void assert_same_in_pieces(Text text) {
    const char *whole = told(load_text(text));
    for (size_t spare = 0; spare <= 3; spare += 3) {
        ScanOptions options = {&(Settings){0}, PIECE_BYTES, spare};
        Run *run = run_new(catalog_domains, options.settings);
        run_add_input(run, "text", true);
        Stream *stream = stream_from_memory(text);
        pieces_scan(run, stream, &options);
        stream_close(stream);
        Study *study = study_new(run, TEXT("test"), &(SourceSearch){0});
        assert_string_equal(told(study), whole);
        assert_int_equal(atomic_load(&options.spare_threads), spare);
        study_free(study);
    }
}

static Text chatter(size_t lines) {
    Buffer all = {0};
    buffer_repeat(&all, "cc -O2 -c a.c\n", lines);
    return arena_keep(test_arena(), &all);
}

static void pieces_add_up_to_the_whole(void **state) {
    (void)state;
    assert_same_in_pieces(remarks());
    assert_same_in_pieces(joined(chatter(5000), remarks()));
    assert_same_in_pieces(joined(remarks(), joined(chatter(5000), remarks())));
    assert_same_in_pieces(chatter(5000));
}

static void damage_has_its_line_in_the_whole(void **state) {
    (void)state;
    Text all = remarks(), cut = text_head(all, all.length - 30);
    assert_contains(problems_of(load_text(cut)), "cut off");
    assert_same_in_pieces(cut);
    assert_same_in_pieces(joined(cut, joined(TEXT("\n"), all)));
}

static void nothing_counts_after_a_refusal(void **state) {
    (void)state;
    Text text =
        joined(remarks(), joined(TEXT(REMARK_START("Passed", "1", "2", "3") "...\n"), remarks()));
    Run *run = run_new(catalog_domains, &(Settings){0});
    run_add_input(run, "text", true);
    Stream *stream = stream_from_memory(text);
    pieces_scan(run, stream, &(ScanOptions){&(Settings){0}, PIECE_BYTES, 3});
    assert_int_equal(run->inputs.items[0].records, REMARKS);
    assert_true(run_has_problem(run, PROBLEM_FATAL));
    stream_close(stream);
    run_free(run);
}

static Text stored_bytes(const char *path) {
    Buffer bytes = {0};
    assert_true(whole_file_read(path, &bytes));
    return arena_keep(test_arena(), &bytes);
}

static void assert_same_on_two_threads(Text packed, const char *problem) {
    const char *path = scratch_file("a.json.gz", packed), *alone = told(load_sliced(path, 1, 0));
    assert_contains(alone, problem);
    assert_string_equal(told(load_sliced(path, 2, 0)), alone);
}

/* Unpacked, it is longer than the blocks that wait between the two threads. */
static void a_file_that_cannot_be_cut_is_unpacked_ahead(void **state) {
    (void)state;
    Text one = stored_bytes(fixture("producers/gcc-O3.json.gz")), two = joined(one, one);
    assert_same_on_two_threads(two, "vect");
    assert_same_on_two_threads(text_head(two, two.length - 1000), "the gzip data is cut off");
    assert_same_on_two_threads(joined(one, TEXT("no gzip")), "cannot be unpacked");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(pieces_add_up_to_the_whole),
        TEST(damage_has_its_line_in_the_whole),
        TEST(nothing_counts_after_a_refusal),
        TEST(a_file_that_cannot_be_cut_is_unpacked_ahead),
    };
    return RUN_TESTS(tests);
}
