/* --format html. privacy_test.c checks that it leaves out the program's data. */
#include "base/number.h"
#include "tests/support/profiles.h"
#include "tests/support/samples.h"

enum { PAGE_BYTES_MOST = 2000000 };

#define PAGE(...) page_of(RUN("--format", "html", __VA_ARGS__))

static const char *page_of(Ran ran) {
    assert_int_equal(ran.status, 0);
    assert_true(text_starts(text_of(ran.out), "<!doctype html>"));
    assert_true(text_ends(text_of(ran.out), "</html>\n"));
    return ran.out;
}

/* From the first `start` up to the next `end`. */
static const char *part_of(const char *page, const char *start, const char *end) {
    assert_contains(page, start);
    const char *from = strstr(page, start);
    assert_contains(from, end);
    return test_printf("%.*s", (int)(strstr(from, end) - from), from);
}

static const char *without_tags(const char *html) {
    Buffer words = {0};
    for (Text rest = text_of(html); rest.length; text_take_field(&rest, ">"))
        buffer_add(&words, text_take_field(&rest, "<"));
    return arena_keep(test_arena(), &words).data;
}

static void a_finding_has_its_advice_its_source_and_its_machine_code(void **state) {
    (void)state;
    const char *card = part_of(PAGE("--demo"), "<article", "</article>");
    assert_contains(card, "<code>kernels.c:51</code>");
    assert_contains(card, "53.2% of the time<svg");
    assert_contains(card, "<code>*count</code>");
    assert_contains(card, "<b>Try:</b> Copy what the loop only reads");

    const char *line = without_tags(part_of(card, "<summary class=\"line here\">", "</details>"));
    assert_contains(line, "33.7%51  for (int i = 0; i &lt; *count; i++)");
    assert_contains(line, "Cannot vectorize uncountable loop");
    assert_contains(line, "more remarks left out");

    const char *code = part_of(card, "Machine code of scale_counted", "</figure>");
    assert_contains(part_of(code, "line here", "</div>"), "◄ aliasing");
    assert_contains(code, ">0x1420<");
    assert_contains(code, ">0x1434<");
    assert_int_equal(count_of(code, ">0x"), 8);
}

static void two_runs_stand_side_by_side(void **state) {
    (void)state;
    const char *page = PAGE("--demo=compare");
    const char *card = part_of(page, "<code>kernels.c:51</code>", "</article>");
    const char *a = part_of(card, "A</b>before/kernels.c", "</figure>");
    const char *b = part_of(card, "B</b>after/kernels.c", "</figure>");
    assert_lacks(a, "restrict");
    assert_contains(without_tags(b), "int *restrict dst");
    assert_int_equal(count_of(b, "<mark"), 3);
    assert_contains(part_of(card, "A</b>Machine code", "</figure>"), "not vectorized");
    assert_contains(part_of(card, "B</b>Machine code", "</figure>"), "pmuludq");
}

static void the_flame_graph_is_as_wide_as_the_time(void **state) {
    (void)state;
    const char *graph = part_of(PAGE("--demo"), "<div class=\"flame\">", "</div>");
    assert_contains(graph, "x=\"0.000%\" y=\"0\" width=\"99.969%\" height=\"20\"><title>main: ");
    const char *box = part_of(graph, "<svg class=\"busy\"", "</svg>");
    assert_contains(box, "y=\"40\" width=\"53.270%");
    assert_contains(box, "<title>scale_counted: 53.");

    graph = part_of(PAGE("--demo=compare"), "<div class=\"flame\">", "</div>");
    assert_contains(graph, "class=\"much-faster\"");
    graph = part_of(PAGE("--demo", "--report", "flame", "--filter", "callee=dot"),
                    "<div class=\"flame\">", "</div>");
    assert_contains(graph, "<title>dot: ");
    assert_lacks(graph, "scale_counted");
}

static void without_call_chains_there_is_no_flame_graph(void **state) {
    (void)state;
    const char *page =
        PAGE(COPY_PROFILE_FILES("clang/perf.data.gz", "clang/app", "clang/libfold.so"));
    assert_contains(page, "Machine code of measure");
    assert_lacks(page, "<h2>Flame graph");
}

static void chosen_findings_come_without_the_rest_of_the_run(void **state) {
    (void)state;
    const char *page = PAGE("--demo", "--filter", "rule=dependency-chain");
    assert_int_equal(count_of(page, "<article"), 1);
    assert_contains(page, "chosen by a filter");
    assert_lacks(page, "scale_counted");
}

static void every_view_makes_a_page_that_needs_nothing_else(void **state) {
    (void)state;
    static const char *const demos[] = {"--demo", "--demo=compare"};
    static const char *const paired[] = {"div",     "figure", "details", "article",
                                         "section", "svg",    "table",   "code"};
    ViewList views = catalog_views();
    ARRAY_EACH(view, views) {
        for (size_t i = 0; i < COUNT_OF(demos) && !(*view)->needs_focus; i++) {
            const char *demo = strcmp((*view)->name, "jit-lines") == 0 ? "--demo=pypy" : demos[i];
            const char *page = PAGE(demo, "--report", (*view)->name);
            assert_contains(page, "<table>");
            assert_lacks(page, "href=");
            assert_lacks(page, "src=");
            assert_lacks(page, "url(");
            for (size_t tag = 0; tag < COUNT_OF(paired); tag++)
                assert_int_equal(count_of(page, test_printf("<%s", paired[tag])),
                                 count_of(page, test_printf("</%s>", paired[tag])));
        }
    }
}

static void a_table_has_the_chosen_columns_and_numbers_to_sort_by(void **state) {
    (void)state;
    const char *page =
        PAGE("--demo", "--report", "profile", "--columns", "samples,function", "--limit", "1");
    assert_string_equal(without_tags(part_of(page, "<thead>", "</thead>")), "SamplesFunction");
    const char *rows = part_of(page, "<tbody>", "</tbody>");
    assert_int_equal(count_of(rows, "<td"), 2);
    assert_contains(rows, "data-v=\"1727\">1,727<td>scale_counted\n");
    assert_contains(page, "1 row of ");
}

#define HOSTILE "</title></script><img src=x>&amp;\"##[error]"

static void input_stays_text(void **state) {
    (void)state;
    scratch_file("<b id=x>.c", TEXT("for (;;) /* " HOSTILE " */ \033[2J \xff \u202e" HOSTILE "\n"));
    const char *record = scratch_file(
        "<b id=x>.opt.yaml",
        TEXT("--- !Missed\nPass: loop-vectorize\nName: MissedDetails\n"
             "DebugLoc: { File: '<b id=x>.c', Line: 1, Column: 1 }\nFunction: '" HOSTILE "'\n"
             "Args:\n  - String: 'loop not vectorized " HOSTILE "'\n...\n"));
    static const char *const views[] = {"overview", "remarks", "vectorization", "functions",
                                        "inputs"};
    static const char *const raw[] = {"<img", "<b id", "##[", "\033", "\xff", "\u202e"};
    for (size_t view = 0; view < COUNT_OF(views); view++) {
        const char *const pages[] = {PAGE("--report", views[view], record),
                                     PAGE("--report", views[view], record, "--vs", record)};
        for (size_t i = 0; i < COUNT_OF(pages); i++) {
            for (size_t part = 0; part < COUNT_OF(raw); part++)
                assert_lacks(pages[i], raw[part]);
            assert_int_equal(count_of(pages[i], "</script>"), 1);
            assert_contains(pages[i], "&lt;b id=x&gt;");
        }
    }
    const char *source = part_of(PAGE("--report", "remarks", record), "<figure>", "</figure>");
    assert_contains(source, "&lt;img src=x&gt;&amp;amp;&quot;&num;&num;[error] */");
}

/* The last remark is the only problem. */
static const char *many_remarks(unsigned count, size_t message_length) {
    Buffer message = {0}, records = {0};
    buffer_repeat(&message, "<", message_length);
    for (unsigned line = 1; line < count; line++)
        buffer_add_string(&records, sample_remark("Passed", "licm", line, buffer_string(&message)));
    buffer_add_string(&records, sample_remark("Missed", "licm", count, "the last one"));
    buffer_free(&message);
    return scratch_file("many.opt.yaml", arena_keep(test_arena(), &records));
}

static void a_large_table_keeps_its_problems_and_counts_the_rest(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    static const size_t message_lengths[] = {3, 900};
    for (size_t i = 0; i < COUNT_OF(message_lengths); i++) {
        Ran ran =
            RUN("--format", "html", "--report", "remarks", many_remarks(COUNT, message_lengths[i]));
        assert_in_range(strlen(page_of(ran)), 1, PAGE_BYTES_MOST);
        const char *rows = part_of(ran.out, "<tbody>", "</tbody>");
        assert_contains(rows, "the last one");
        const char *told =
            test_printf("%s more rows left out", GROUPED(COUNT - count_of(rows, "<tr")));
        assert_contains(ran.out, told);
        assert_contains(ran.err, told);
    }
}

static void remarks_without_a_line_are_no_evidence_for_each_other(void **state) {
    (void)state;
    const char *record =
        scratch_file("a.opt.yaml", text_of(sample_remark("Missed", "licm", 0, "no")));
    const char *page = PAGE("--report", "remarks", record);
    assert_contains(page, "<h2>Problems");
    assert_lacks(page, "<figure>");
}

static void warnings_are_on_the_page(void **state) {
    (void)state;
    const char *record =
        scratch_file("a.opt.yaml", text_of(sample_remark("Missed", "licm", 1, "no")));
    assert_contains(PAGE("--report", "patterns", record), "<b>Warning:</b> the input has no data");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_finding_has_its_advice_its_source_and_its_machine_code),
        TEST(two_runs_stand_side_by_side),
        TEST(the_flame_graph_is_as_wide_as_the_time),
        TEST(without_call_chains_there_is_no_flame_graph),
        TEST(chosen_findings_come_without_the_rest_of_the_run),
        TEST(every_view_makes_a_page_that_needs_nothing_else),
        TEST(a_table_has_the_chosen_columns_and_numbers_to_sort_by),
        TEST(input_stays_text),
        TEST(a_large_table_keeps_its_problems_and_counts_the_rest),
        TEST(remarks_without_a_line_are_no_evidence_for_each_other),
        TEST(warnings_are_on_the_page),
    };
    return RUN_TESTS(tests);
}
