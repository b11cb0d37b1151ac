/* Real recordings. The expected counts are those of perf report. */

#include "tests/support/profiles.h"

static Table *profile_of(const char *folder) {
    return open_view("profile", load_path(folder), NULL);
}

static void every_way_of_recording_gives_perfs_counts(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint64_t samples;
        const char *measure, *fold;
    } forms[] = {
        {"clang/perf.data.gz", 1563, "836", "403"},
        {"forms/callchain.data.gz", 279, "153", "82"},
        {"forms/children.data.gz", 295, "174", "78"},
        {"forms/dwarf.data.gz", 54, "30", "16"},
        {"forms/pipe.data.gz", 284, "163", "69"},
        {"forms/two-events.data.gz", 275, "160", "74"},
        {"forms/zstd.data", 283, "144", "93"},
    };
    COPY_PROFILE_FILES("clang/app", "clang/libfold.so");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Table *table = profile_of(
            scratch_file("recording", read_whole(fixture(test_printf("perf/%s", forms[i].name)))));
        assert_int_equal(profile_samples(table), forms[i].samples);
        assert_value(table, "symbol=measure", "samples", forms[i].measure);
        assert_value(table, "symbol=fold", "samples", forms[i].fold);
    }
}

static void a_line_has_the_samples_of_its_innermost_frame(void **state) {
    (void)state;
    Study *study = load_path(fixture("perf/clang"));
    assert_string_equal(problems_of(study), "");
    Table *table = open_view("lines", study, NULL);
    assert_int_equal(profile_samples(table), 1563);
    assert_value(table, "symbol=measure file=stats.h line=4", "samples", "637");
    assert_value(table, "symbol=bucket line=0", "samples", "121");
    SourcePlace place = table_place(table, only_row(table, "symbol=fold line=4"));
    assert_contains(place.file->lines[place.line - 1].data, "hash ^= bytes[i]");
    assert_value(open_view("profile", study, "line=4"), "symbol=measure", "samples", "637");
}

static void a_missing_binary_is_named_and_keeps_its_samples(void **state) {
    (void)state;
    Study *study = load_path(COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so"));
    assert_contains(problems_of(study), "/home/user/demo/clang/app was not found");
    Table *table = open_view("profile", study, NULL);
    assert_value(table, "binary~/app$ symbol=null", "samples", "1154");
    assert_value(table, "symbol=fold", "samples", "403");
}

static void a_path_map_finds_the_binary(void **state) {
    (void)state;
    Ran ran = RUN("--report", "profile", fixture("perf/forms/pipe.data.gz"), "--path-map",
                  test_printf("/home/user/demo=%s", fixture("perf")));
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "measure");
}

static void another_build_is_never_used(void **state) {
    (void)state;
    Study *study =
        load_path(COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so", "fixed/app"));
    assert_contains(problems_of(study), "app is another build than the one that was profiled");
    assert_int_equal(count_rows(open_view("lines", study, NULL), "file~app.c|stats.h"), 0);
}

static void nor_is_it_when_the_profile_has_no_build_ids(void **state) {
    (void)state;
    Study *study =
        load_path(COPY_PROFILE_FILES("forms/pipe.data.gz", "clang/libfold.so", "fixed/app"));
    assert_contains(problems_of(study), "taken for another build");
    assert_int_equal(count_rows(open_view("lines", study, NULL), "file~app.c|stats.h"), 0);
}

static void perfs_cache_has_a_binary_that_is_gone(void **state) {
    (void)state;
    const char *folder = COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so");
    scratch_file(".build-id/5f/36dd785ae36f2aff727da57cab6338c85ede3f/elf",
                 read_whole(fixture("perf/clang/app")));
    setenv("PERF_BUILDID_DIR", folder, 1);
    Study *study = load_path(test_printf("%s/perf.data", folder));
    unsetenv("PERF_BUILDID_DIR");
    assert_string_equal(problems_of(study), "");
    assert_value(open_view("lines", study, NULL), "symbol=measure line=4", "samples", "637");
}

/* Renaming a section takes it away. */
static void hide_section(const char *name) {
    const char *path = test_printf("%s/app", scratch_folder());
    Text bytes = read_whole(path);
    Buffer copy = {0};
    buffer_add(&copy, bytes);
    copy.data[text_search(bytes, (Text){name, strlen(name) + 1}) + 1] = 'X';
    scratch_file("app", arena_keep(test_arena(), &copy));
}

static void without_debug_information_functions_keep_their_time(void **state) {
    (void)state;
    const char *folder = COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so", "clang/app");
    hide_section(".debug_line");
    Study *study = load_path(folder);
    assert_contains(problems_of(study), "app has no debug information");
    assert_value(open_view("lines", study, NULL), "symbol=measure line=null", "samples", "836");

    scratch_file("app.debug", read_whole(fixture("perf/clang/app")));
    study = load_path(folder);
    assert_string_equal(problems_of(study), "");
    assert_value(open_view("lines", study, NULL), "symbol=measure line=4", "samples", "637");
}

static void a_stripped_binary_is_told(void **state) {
    (void)state;
    const char *folder = COPY_PROFILE_FILES("clang/perf.data.gz", "clang/libfold.so");
    scratch_file("app", read_whole(fixture("perf/stripped/app")));
    Study *study = load_path(folder);
    assert_contains(problems_of(study), "app is stripped");
    assert_value(open_view("profile", study, NULL), "binary~/app$", "samples", "1154");
}

static void a_recording_that_is_cut_anywhere_says_so(void **state) {
    (void)state;
    Text whole = read_whole(fixture("perf/forms/callchain.data.gz"));
    for (size_t length = 8; length < whole.length; length += 997)
        assert_contains(problems_of(load_text(text_head(whole, length))), "cut off");
}

static void a_killed_recording_is_read_to_its_end(void **state) {
    (void)state;
    enum { DATA_SIZE_AT = 48, DATA_END = 63864 };
    Buffer killed = {0};
    buffer_add(&killed, text_head(read_whole(fixture("perf/clang/perf.data.gz")), DATA_END));
    memset(killed.data + DATA_SIZE_AT, 0, sizeof(uint64_t));
    COPY_PROFILE_FILES("clang/app", "clang/libfold.so");
    Study *study = load_path(scratch_file("perf.data", arena_keep(test_arena(), &killed)));
    assert_contains(problems_of(study), "was killed");
    assert_value(open_view("profile", study, NULL), "symbol=measure", "samples", "836");
}

static void the_recording_before_the_last_is_passed_over(void **state) {
    (void)state;
    const char *folder = COPY_PROFILE_FILES("clang/perf.data.gz");
    const char *old = scratch_file("perf.data.old", read_whole(fixture("perf/forms/pipe.data.gz")));
    assert_int_equal(profile_samples(profile_of(folder)), 1563);
    assert_int_equal(profile_samples(profile_of(old)), 284);
}

static void a_profile_alone_lists_its_hot_spots(void **state) {
    (void)state;
    Table *table = open_view("overview", load_path(fixture("perf/clang/perf.data.gz")), NULL);
    assert_value(table, "rule=dependency-chain finding~measure", "where", "stats.h:4");
    assert_int_equal(count_rows(table, "topic=time time_percent>5"), 4);
    Table *lines = open_view("lines", load_path(fixture("perf/clang/perf.data.gz")), NULL);
    Links links = {0};
    lines->ops->links(lines, only_row(lines, "symbol=measure line=4"), &links);
    assert_int_equal(links.list.count, 2);
    assert_string_equal(links.list.items[0].view, "source");
    links_free(&links);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_way_of_recording_gives_perfs_counts),
        TEST(a_line_has_the_samples_of_its_innermost_frame),
        TEST(a_missing_binary_is_named_and_keeps_its_samples),
        TEST(a_path_map_finds_the_binary),
        TEST(another_build_is_never_used),
        TEST(nor_is_it_when_the_profile_has_no_build_ids),
        TEST(perfs_cache_has_a_binary_that_is_gone),
        TEST(without_debug_information_functions_keep_their_time),
        TEST(a_stripped_binary_is_told),
        TEST(a_recording_that_is_cut_anywhere_says_so),
        TEST(a_killed_recording_is_read_to_its_end),
        TEST(the_recording_before_the_last_is_passed_over),
        TEST(a_profile_alone_lists_its_hot_spots),
    };
    return RUN_TESTS(tests);
}
