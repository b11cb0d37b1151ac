#include "tests/support/support.h"

static const char *const scripts[] = {"data/completion/optscope", "data/completion/_optscope"};

static bool char_is_in_name(char c) {
    return char_is_word(c) || c == '-';
}

static bool has_word(Text text, Text word) {
    while (text.length) {
        if (text_equal(text_take_while(&text, char_is_in_name), word))
            return true;
        text = text_from(text, 1);
    }
    return false;
}

static void assert_offered(Text word) {
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (!has_word(read_whole(source_path(scripts[i])), word))
            fail_msg("%s lacks %.*s", scripts[i], TEXT_ARGS(word));
}

static void every_option_is_offered(void **state) {
    (void)state;
    size_t count = 0;
    for (Text help = text_of(RUN("--help").out); help.length;) {
        Text line = text_take_field(&help, "\n");
        if (text_take(&line, "  ") && text_starts(line, "--")) {
            assert_offered(text_take_while(&line, char_is_in_name));
            count++;
        }
    }
    assert_in_range(count, 18, 100);
}

static void every_view_and_report_is_offered(void **state) {
    (void)state;
    ViewList views = catalog_views();
    ARRAY_EACH(view, views)
        if (!(*view)->needs_focus)
            assert_offered(text_of((*view)->name));
    LegacyReportList reports = catalog_legacy_reports();
    ARRAY_EACH(report, reports)
        assert_offered(text_of((*report)->name));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_option_is_offered),
        TEST(every_view_and_report_is_offered),
    };
    return RUN_TESTS(tests);
}
