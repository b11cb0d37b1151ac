/* However a capture was saved, collected, pasted or divided among threads, it reads the same. */
#include "base/utf8.h"
#include "tests/support/samples.h"

/* In a prefix, @ is a number that changes from line to line. */
static const struct {
    const char *prefix;
    const char *between; /* what else the same collector wrote */
} collectors[] = {
    {""},
    {"2026-03-04T10:15:02.@Z "},
    {"> "},
    {"> > "},
    {"  "},
    {"    "},
    {"@# "},
    {"@:"},
    {"web-1  | ", "web-2  | ..."},
    {"\x1b[36mweb-1  |\x1b[0m ", "db-1   | retry after failure:"},
    {"Mar @ 10:15:02 box app[@]: ", "Mar  4 10:15:02 box kernel: link is up"},
    {"[pod/web] ", "[pod/store] ready"},
};

static Text collected(Text text, size_t collector, Chance *chance) {
    Buffer out = {0};
    while (text.length) {
        const char *number = test_printf("%u", chance_below(chance, 31));
        Text prefix = replaced(text_of(collectors[collector].prefix), "@", number);
        Text line = text_take_field(&text, "\n");
        buffer_add(&out, line.length ? prefix : text_trim_end(prefix));
        buffer_printf(&out, "%.*s\n", TEXT_ARGS(line));
        if (collectors[collector].between && !chance_below(chance, 3))
            buffer_printf(&out, "%s\n", collectors[collector].between);
    }
    return arena_keep(test_arena(), &out);
}

/* The samples have no character outside the basic plane. */
static Text as_utf16(Text text) {
    Buffer out = {0};
    buffer_add_string(&out, "\xff\xfe");
    while (text.length) {
        uint32_t character = utf8_take(&text);
        buffer_add_char(&out, (char)(character & 0xff));
        buffer_add_char(&out, (char)(character >> 8));
    }
    return arena_keep(test_arena(), &out);
}

static void check_same(const Sample *sample, Text clean, Text saved) {
    Study *study = load_text(saved);
    assert_string_equal(problems_of(study), "");
    const char *wanted = views_as_text(load_text(clean), sample->views);
    assert_true(strlen(wanted) > 0);
    assert_string_equal(views_as_text(study, sample->views), wanted);
}

static void encoding_and_surroundings_make_no_difference(void **state) {
    (void)state;
    Text notes =
        TEXT("$ make\nName: me\n  - note: this\n...\nRetry after failure:\nStatistics:\nops: 4\n");
    for (const Sample *sample = samples; sample->path; sample++) {
        Text clean = sample_text(sample), crlf = replaced(clean, "\n", "\r\n");
        check_same(sample, clean, crlf);
        check_same(sample, clean, as_utf16(crlf));
        check_same(sample, clean, joined(TEXT("\xef\xbb\xbf"), clean));
        check_same(sample, clean, text_head(clean, clean.length - 1));
        check_same(sample, clean, replaced(clean, "\t", "    "));
        check_same(sample, clean,
                   replaced(replaced(clean, "number", "\x1b[1mnumber"), ", sp", "\x1b[0m, sp"));
        check_same(sample, clean, joined(joined(notes, clean), notes));
    }
}

static void pasted_spaces_make_no_difference(void **state) {
    (void)state;
    static const char *const spaces[] = {"\u00a0", "\u202f", "\u2007", "\u2003", " \u200b", "\xa0"};
    for (const Sample *sample = samples; sample->path; sample++) {
        Text clean = sample_text(sample);
        /* In V8's headers such a space can be part of the pattern or the subject. */
        const char *old = text_contains(clean, "Start bytecode") ? ", sp = " : " ";
        for (size_t i = 0; i < COUNT_OF(spaces); i++)
            check_same(sample, clean,
                       replaced(clean, old, replaced(text_of(old), " ", spaces[i]).data));
    }
}

static void a_build_log_with_one_pasted_space_gives_the_same_rows(void **state) {
    (void)state;
    static const char *const logs[] = {"logs/go-verbose.txt", "logs/gcc12-vec.txt", "logs/opt.txt"};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Text clean = read_whole(fixture(logs[i]));
        for (size_t at = 0; at < MIN(clean.length, 1000); at++)
            if (clean.data[at] == ' ')
                check_same(
                    &(Sample){.views = "remarks"}, clean,
                    joined(joined(text_head(clean, at), TEXT("\u00a0")), text_from(clean, at + 1)));
    }
}

static void a_pasted_space_can_lie_across_two_reads(void **state) {
    (void)state;
    enum { FIRST_READ = 4096 };
    for (int length = FIRST_READ - 16; length < FIRST_READ - 8; length++) {
        Study *study =
            load_string(test_printf("%*s\n./a.go:1:2:\u202fmoved to heap: x\n", length, "#"));
        assert_value(open_view("remarks", study, NULL), "line=1", "name", "MovedToHeap");
    }
}

static void a_space_that_is_data_stays(void **state) {
    (void)state;
    Study *study = load_string(TRACE_HEADER("a\u00a0", "\u00a0b") TRACE_STEP("00", "A")
                                   TRACE_STEP("08", "Fail"));
    assert_string_equal(table_text(open_view("patterns", study, NULL), "pattern worst_subject"),
                        "a\u00a0,\u00a0b\n");
    study = load_string("./\u8cc7\u3000\u6599\u00e0.go:1:2: moved to heap: x\n");
    assert_value(open_view("remarks", study, NULL), "line=1", "file",
                 "./\u8cc7\u3000\u6599\u00e0.go");
}

static void a_prefix_makes_no_difference(void **state) {
    (void)state;
    Chance chance = {1};
    for (const Sample *sample = samples; sample->path; sample++)
        for (size_t i = 0; i < COUNT_OF(collectors); i++)
            check_same(sample, sample_text(sample), collected(sample_text(sample), i, &chance));
}

static void blocks_of_any_format_and_prefix_can_share_a_file(void **state) {
    (void)state;
    Chance chance = {2};
    size_t count = 0;
    while (samples[count].path)
        count++;
    for (size_t round = 0; round < 40; round++) {
        const Sample *chosen[4];
        Text clean = TEXT(""), saved = TEXT("");
        for (size_t i = 0; i < COUNT_OF(chosen); i++) {
            chosen[i] = &samples[chance_below(&chance, (uint32_t)count)];
            Text block = sample_text(chosen[i]);
            clean = joined(clean, block);
            saved = joined(saved,
                           collected(block, chance_below(&chance, COUNT_OF(collectors)), &chance));
        }
        for (size_t i = 0; i < COUNT_OF(chosen); i++)
            check_same(chosen[i], clean, saved);
        support_teardown(NULL);
    }
}

static void a_hole_anywhere_is_reported(void **state) {
    (void)state;
    Chance chance = {3};
    for (const Sample *sample = samples; sample->path; sample++) {
        for (size_t round = 0; round < 30; round++) {
            Text clean = sample_text(sample);
            size_t length = 16 + chance_below(&chance, 200);
            size_t start = chance_below(&chance, (uint32_t)(clean.length - length));
            Text hole = {ARENA_NEW(test_arena(), char, length), length};
            Text text =
                joined(joined(text_head(clean, start), hole), text_from(clean, start + length));
            assert_contains(problems_of(load_text(text)), "NUL bytes");
        }
    }
}

static void jobs_and_slices_make_no_difference(void **state) {
    (void)state;
    Chance chance = {4};
    for (const Sample *sample = samples; sample->path; sample++) {
        Text clean = sample_text(sample);
        Text damaged =
            joined(joined(clean, text_head(clean, clean.length / 2)), joined(TEXT("\n"), clean));
        const char *path = scratch_file("capture", damaged);
        const char *names = test_printf("%s inputs", sample->views);
        Study *whole = load_sliced(path, 1, 0);
        for (size_t jobs = 1; jobs <= 6; jobs++) {
            Study *sliced = load_sliced(path, jobs, 200 + chance_below(&chance, 8000));
            assert_string_equal(views_as_text(sliced, names), views_as_text(whole, names));
            assert_string_equal(problems_of(sliced), problems_of(whole));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(encoding_and_surroundings_make_no_difference),
        TEST(pasted_spaces_make_no_difference),
        TEST(a_build_log_with_one_pasted_space_gives_the_same_rows),
        TEST(a_pasted_space_can_lie_across_two_reads),
        TEST(a_space_that_is_data_stays),
        TEST(a_prefix_makes_no_difference),
        TEST(blocks_of_any_format_and_prefix_can_share_a_file),
        TEST(a_hole_anywhere_is_reported),
        TEST(jobs_and_slices_make_no_difference),
    };
    return RUN_TESTS(tests);
}
