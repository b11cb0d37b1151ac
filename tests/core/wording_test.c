#include "core/wording.h"
#include "tests/support/support.h"

#include <glob.h>

static const char *filled(const char *words, Values values, Audience audience) {
    Buffer out = {0};
    wording_fill(&out, words, values, audience);
    return arena_keep(test_arena(), &out).data;
}

static void a_count_chooses_its_noun(void **state) {
    (void)state;
    const char *words = "{n} {n|loop|loops}, {n} row{n||s}";
    assert_string_equal(filled(words, VALUES(value_count("n", 1)), FOR_OWNER), "1 loop, 1 row");
    assert_string_equal(filled(words, VALUES(value_count("n", 1200)), FOR_OWNER),
                        "1,200 loops, 1,200 rows");
}

static void an_optional_part_needs_all_its_own_values(void **state) {
    (void)state;
    const char *words = "a{? {x} and {y}{? ({z})}}{?{flag}!} {0,256}";
    Value x = value_string("x", "{y}"), y = value_count("y", 2);
    assert_string_equal(filled(words, VALUES(x), FOR_OWNER), "a {0,256}");
    assert_string_equal(filled(words, VALUES(x, y, value_flag("flag", true)), FOR_OWNER),
                        "a {y} and 2! {0,256}");
    assert_string_equal(
        filled(words, VALUES(x, y, value_percent("z", 5), value_flag("flag", false)), FOR_OWNER),
        "a {y} and 2 (5.0%) {0,256}");
}

static void other_people_read_the_stand_in(void **state) {
    (void)state;
    Value subject = value_string("subject", "hunter2");
    subject.for_others = TEXT("7 characters");
    assert_string_equal(filled("on {subject}", VALUES(subject), FOR_OWNER), "on hunter2");
    assert_string_equal(filled("on {subject}", VALUES(subject), FOR_OTHERS), "on 7 characters");
}

static Text all_sources(void) {
    glob_t paths;
    assert_int_equal(glob(source_path("src/*/*.c"), 0, NULL, &paths), 0);
    assert_int_equal(glob(source_path("src/*/*/*.c"), GLOB_APPEND, NULL, &paths), 0);
    Buffer all = {0};
    for (size_t i = 0; i < paths.gl_pathc; i++)
        buffer_add(&all, read_whole(paths.gl_pathv[i]));
    globfree(&paths);
    return arena_keep(test_arena(), &all);
}

static void check_names(Text sources, const Wording *wording, const char *words) {
    static const char *const endings[] = {"_percent", "_delta", "_a", "_b"};
    Text name;
    for (Text rest = text_of(words); wording_take_name(&rest, &name);) {
        bool is_given = text_contains(sources, test_printf("\"%.*s\"", TEXT_ARGS(name)));
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            text_take_end(&name, endings[i]);
        if (!is_given && !text_contains(sources, test_printf("\"%.*s\"", TEXT_ARGS(name))))
            fail_msg("%s: no value or column is called %.*s", wording->id, TEXT_ARGS(name));
    }
}

/* So that a rare finding cannot hide a misspelt name. */
static void every_blank_names_a_value_or_a_column(void **state) {
    (void)state;
    Text sources = all_sources();
    size_t count;
    const Wording *wordings = wording_all(&count);
    for (const Wording *wording = wordings; wording < wordings + count; wording++) {
        check_names(sources, wording, wording->words);
        check_names(sources, wording, wording->advice);
    }
}

/* After a change of wording, write the files anew with the same options. */
static void the_demos_overview_is_as_recorded(void **state) {
    (void)state;
    static const char *const demos[][2] = {{"--demo", "overview.csv"},
                                           {"--demo=compare", "overview-compared.csv"}};
    for (size_t i = 0; i < COUNT_OF(demos); i++) {
        Ran ran = RUN(demos[i][0], "--format", "csv", "--columns", "rule,severity,finding,advice");
        assert_string_equal(ran.out, read_whole(fixture(demos[i][1])).data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_count_chooses_its_noun),          TEST(an_optional_part_needs_all_its_own_values),
        TEST(other_people_read_the_stand_in),    TEST(every_blank_names_a_value_or_a_column),
        TEST(the_demos_overview_is_as_recorded),
    };
    return RUN_TESTS(tests);
}
