/* Growth, blame and advice on real traces. The classes follow from timing each case at several
 * lengths; the parts are model-labelled. */

#include "tests/support/samples.h"

typedef struct {
    const char *pattern, *growth, *part;
    const char *advice; /* its start */
} Case;

static const Case cases[] = {
    {"\\w+:\\w+", "linear", "\\w+", NULL},
    {" {1,8};", "linear", "null", NULL},
    {"^[^;]*;", "linear", "null", NULL},
    {"^\\d+$", "null", "null", NULL},
    {"^\\s+|\\s+$", "quadratic", "\\s+", "/^\\s+|(?<!\\s)\\s+$/ is linear, and proved"},
    {"\\{[\\s\\S]*?\\}", "quadratic", "[\\s\\S]*?", "The search restarts"},
    {"[a-f]+\\d", "quadratic", "[a-f]+", "/(?<![a-f])[a-f]+\\d/ is linear"},
    {"[^!]+!", "quadratic", "[^!]+", "The search restarts"},
    {"(?=[^#]*#)x?y", "quadratic", "[^#]*", "The search restarts"},
    {"\\s*,\\s*", "quadratic", "\\s*", "The search restarts"},
    {"\\([^)]*\\)|[^]", "quadratic", "[^)]*", "For every match, /[^)]*/ reads"},
    {"\\[[^\\]]*\\]|\\[", "quadratic", "[^\\]]*", "The search restarts"},
    {"^id=(\\d+)(\\d*);", "quadratic", "(\\d+)(\\d*)", "Neighbours: /\\d+/ and /\\d*/ match"},
    {"^\\/([^/]+?)-([^/]+?)$", "quadratic", "([^/]+?)-([^/]+?)", "Neighbours"},
    {"^.*:\\s+\\s*;", "quadratic", "\\s+\\s*", "Neighbours: /\\s+/ and /\\s*/ match"},
    {"^a*a*a*b", "cubic", "a*a*a*", "Neighbours"},
    {"^(?:<[^>]*>|[^>])*;", "quadratic", "(?:<[^>]*>|[^>])*", "/[^>]*/ scans far ahead"},
    {"^v\\d+(?:[a-z]+-?)*;", "exponential", "(?:[a-z]+-?)*", "Nested repetition: /[a-z]+/ and"},
    {"^\"(?:[^\"]|\\\\.)*\"", "exponential", "(?:[^\"]|\\\\.)*", "Overlapping alternatives"},
    {"^(?:a?a?b?)*;", "exponential", "(?:a?a?b?)*", "can divide the same text"},
    {"^(?:\\w+|\\d|\\d)+;", "exponential", "(?:\\w+|\\d|\\d)+", "Nested repetition"},
};

static Text shapes(void) {
    return read_whole(fixture("v8/shapes.trace.gz"));
}

static Row pattern_row(Table *table, const char *pattern) {
    for (Row row = 0; row < table->row_count; row++)
        if (text_is(cell_at(table, row, "pattern").text, pattern))
            return row;
    fail_msg("no row has the pattern %s", pattern);
    return NO_ROW;
}

static const char *details_of(Table *table, Row row) {
    Detail detail = table_describe(table, row);
    Buffer all = {0};
    ARRAY_EACH(paragraph, detail.paragraphs)
        buffer_printf(&all, "%.*s\n", TEXT_ARGS(paragraph->text));
    detail_free(&detail);
    return arena_keep(test_arena(), &all).data;
}

/* The one run of the pattern, from its header on. */
static Text run_of(const char *pattern) {
    Text all = shapes(),
         run = text_from(
             all, text_find(all, test_printf("Start bytecode interpreter. Pattern /%s/", pattern)));
    return text_head(run, text_find(run, "\n\nStart bytecode"));
}

static void each_shape_has_its_growth_part_and_advice(void **state) {
    (void)state;
    Table *table = open_view("patterns", load_text(shapes()), NULL);
    for (const Case *known = cases; known < cases + COUNT_OF(cases); known++) {
        Row row = pattern_row(table, known->pattern);
        assert_string_equal(
            test_printf("%s: %s in %s, %s", known->pattern, value_at(table, row, "growth"),
                        value_at(table, row, "hot_part"), value_at(table, row, "superlinear")),
            test_printf("%s: %s in %s, %s", known->pattern, known->growth, known->part,
                        known->advice ? "true" : "false"));
        if (known->advice)
            assert_contains(details_of(table, row), known->advice);
    }
}

static void the_evidence_leaves_out_harmless_text(void **state) {
    (void)state;
    Table *table = open_view("patterns", load_text(shapes()), NULL);
    const char *details = details_of(table, pattern_row(table, "[a-f]+\\d"));
    assert_contains(details, "characters from position 60");
    assert_contains(details, "about 45,000 characters take 1 s (\"a\" repeated)");
    assert_contains(details_of(table, pattern_row(table, "^v\\d+(?:[a-z]+-?)*;")),
                    "about 29 characters take 1 s");
}

static void a_tokenizer_is_followed_across_slices_of_a_trace(void **state) {
    (void)state;
    Text all = shapes(),
         runs = text_from(all, text_find(all, "Start bytecode interpreter. Pattern /\\([^)]*"));
    runs = text_head(runs, text_find(runs, "Start bytecode interpreter. Pattern /\\["));
    Table *table =
        open_view("patterns", load_sliced(scratch_file("tokens.trace", runs), 2, 16384), NULL);
    assert_string_equal(table_text(table, "growth hot_part"), "quadratic,[^)]*\n");
}

static void the_overview_puts_the_steepest_first_and_counts_the_rest(void **state) {
    (void)state;
    Table *table = open_view("overview", load_text(shapes()), NULL);
    assert_int_equal(count_rows(table, "finding~'^Runaway backtracking, exponential'"), 4);
    assert_int_equal(count_rows(table, "finding~'^Runaway backtracking, cubic in .a'"), 1);
    Buffer rule = {0};
    table_add_rule(table, only_row(table, "finding~'cubic in'"), &rule);
    assert_string_equal(arena_keep(test_arena(), &rule).data, "runaway-regexp");
    assert_int_equal(count_rows(table, "finding~'in 12 more patterns'"), 1);
}

static Study *cut_short(const char *pattern) {
    Text run = run_of(pattern);
    return load_text(text_head(run, text_find_last(text_head(run, run.length * 2 / 3), "\n") + 1));
}

static void a_trace_that_ends_in_a_runaway_is_a_finding(void **state) {
    (void)state;
    Study *study = cut_short("^v\\d+(?:[a-z]+-?)*;");
    assert_lacks(problems_of(study), "pipe");
    assert_contains(table_text(open_view("overview", study, NULL), "finding"),
                    "exponential in /(?:[a-z]+-?)*/, and it never finished");
}

static void a_short_run_that_is_cut_off_shows_no_growth(void **state) {
    (void)state;
    Study *study = cut_short("\\w+:\\w+");
    assert_contains(problems_of(study), "a pipe lost its output");
    assert_value(open_view("patterns", study, NULL), "", "growth", "null");
    assert_lacks(table_text(open_view("overview", study, NULL), "finding"), "never finished");
}

static Link first_link(Table *table, Row row, Links *links) {
    table->ops->links(table, row, links);
    assert_true(links->list.count > 0);
    return links->list.items[0];
}

static void a_rewrite_is_offered_side_by_side(void **state) {
    (void)state;
    Study *before = load_text(run_of("^id=(\\d+)(\\d*);")),
          *after = load_string(TRACE_HEADER("^id=(\\d+);", "id=7") TRACE_STEP("00", "Fail")
                                   TRACE_HEADER("[A-Z]{3}", "x") TRACE_STEP("00", "Fail"));
    Table *overview = open_comparison("overview", before, after),
          *patterns = open_comparison("patterns", before, after);
    Table *tables[] = {overview, patterns, patterns};
    const char *rows[] = {"finding~'backtracking is gone'", "change=removed",
                          "change=added pattern~id"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Links links = {0};
        Link link = first_link(tables[i], only_row(tables[i], rows[i]), &links);
        assert_contains(link.selection_a.where.data, "d*);");
        assert_contains(link.selection.where.data, "d+);");
        links_free(&links);
    }
    assert_int_equal(count_rows(overview, "finding~'A new pattern'"), 1);
}

static void a_runaway_that_just_went_leads_to_the_side_that_has_it(void **state) {
    (void)state;
    Table *overview =
        open_comparison("overview", load_text(run_of("^a*a*a*b")),
                        load_string(TRACE_HEADER("[A-Z]{3}", "x") TRACE_STEP("00", "Fail")));
    Links links = {0};
    Link link = first_link(overview, only_row(overview, "finding~'backtracking is gone'"), &links);
    assert_true(link.one_sided);
    assert_int_equal(link.side, SIDE_A);
    links_free(&links);
}

static void a_share_that_only_rose_is_no_finding(void **state) {
    (void)state;
    Text kept = run_of("^\\d+$");
    Table *overview = open_comparison(
        "overview", load_text(joined(kept, joined(TEXT("\n\n"), run_of("^a*a*a*b")))),
        load_text(kept));
    assert_lacks(table_text(overview, "finding"), "sequence");
}

static const char *parts_of(const char *view, const char *pattern, const char *filter) {
    Table *table = open_view(view, load_text(run_of(pattern)), NULL);
    Buffer parts = {0};
    for (Row row = 0; row < table->row_count; row++)
        if (text_contains(cell_at(table, row, "opcode").text, filter))
            buffer_printf(&parts, "%s\n", value_at(table, row, "part"));
    return arena_keep(test_arena(), &parts).data;
}

static void loops_and_instructions_are_named_or_left_unknown(void **state) {
    (void)state;
    const char *mixed = "^(?:get|put|post) +(\\w+)\\1?,(?:\\d{2,9}|x)+$";
    assert_string_equal(parts_of("loops", mixed, ""), " +\n\\w+\n(?:\\d{2,9}|x)+\n\\d{2,9}\n");
    assert_string_equal(parts_of("bytecode", mixed, "AtStart"), "^\n");
    assert_string_equal(parts_of("bytecode", "^id=(\\d+)(\\d*);", "FixedLength"), "\\d*\n\\d+\n");
    assert_string_equal(parts_of("loops", "(?<=a+)b", ""), "null\n");
}

static void code_that_does_not_fit_its_pattern_has_no_parts(void **state) {
    (void)state;
    Text run = run_of("^id=(\\d+)(\\d*);");
    static const char *const others[] = {"^id=([a-z]+)(\\d*);", "^id=(\\d+", "[", "\\"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        Study *study = load_text(replaced(run, "^id=(\\d+)(\\d*);", test_printf("%s ", others[i])));
        assert_int_equal(count_rows(open_view("bytecode", study, NULL), "!part=null"), 0);
        assert_value(open_view("patterns", study, NULL), "growth=quadratic", "hot_part", "null");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_shape_has_its_growth_part_and_advice),
        TEST(the_evidence_leaves_out_harmless_text),
        TEST(a_tokenizer_is_followed_across_slices_of_a_trace),
        TEST(the_overview_puts_the_steepest_first_and_counts_the_rest),
        TEST(a_trace_that_ends_in_a_runaway_is_a_finding),
        TEST(a_short_run_that_is_cut_off_shows_no_growth),
        TEST(a_rewrite_is_offered_side_by_side),
        TEST(a_runaway_that_just_went_leads_to_the_side_that_has_it),
        TEST(a_share_that_only_rose_is_no_finding),
        TEST(loops_and_instructions_are_named_or_left_unknown),
        TEST(code_that_does_not_fit_its_pattern_has_no_parts),
    };
    return RUN_TESTS(tests);
}
