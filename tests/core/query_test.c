/* What holds for every view of the catalog: names, places, rules and cancelling. */
#include "tests/support/samples.h"

static Study *demo(const char *name) {
    return load_path(source_path(test_printf("data/demo/%s", name)));
}

static void a_name_resolves_to_an_alias_or_to_both_sides(void **state) {
    (void)state;
    Table *table = open_comparison("functions", demo("before"), demo("after"));
    NamedColumns sides = table_resolve(table, TEXT("missed"));
    assert_int_equal(sides.any[0], table_column(table, "missed_a"));
    assert_int_equal(sides.any[1], table_column(table, "missed_b"));
    assert_int_equal(sides.main, sides.any[1]);
    assert_int_equal(table_resolve(table, TEXT("symbol")).any[1], table_column(table, "function"));
    assert_int_equal(table_resolve(table, TEXT("nope")).main, NO_COLUMN);
}

static void a_row_has_a_place_and_a_rule_in_a_comparison_too(void **state) {
    (void)state;
    Study *a = load_string(sample_remark("Missed", "licm", 4, "stuck"));
    Study *b = load_string(sample_remark("Missed", "licm", 9, "stuck"));
    Table *table = open_comparison("remarks", a, b);
    assert_int_equal(table_place(table, 0).line, 9);
    assert_int_equal(table_place(open_view("remarks", a, NULL), 0).line, 4);
    Buffer rule = {0};
    table_add_rule(table, 0, &rule);
    assert_string_equal(arena_keep(test_arena(), &rule).data,
                        test_printf("licm/%s", value_at(table, 0, "name")));
    assert_null(table_place(open_view("passes", a, NULL), 0).file);
}

static void an_input_knows_its_producer_and_language(void **state) {
    (void)state;
    const Input *input = demo("before/kernels.opt.yaml.gz")->run->inputs.items;
    assert_string_equal(input->producer->name, "LLVM");
    assert_int_equal(input->language, LANGUAGE_C);
    assert_true(input->modified > 0);
    input = demo("before/jit.log.gz")->run->inputs.items;
    assert_int_equal(input->language, LANGUAGE_PYTHON);
}

static bool is_last_poll(void *context) {
    size_t *left = context;
    return *left && --*left == 0;
}

/* Cancels at the first poll, then at later and later ones, until the view gets built. */
static void a_cancelled_view_gives_no_table_and_spoils_no_cache(void **state) {
    (void)state;
    ViewList views = catalog_views();
    size_t cancelled = 0;
    Study *a = demo("before"), *b = demo("after"), *fresh_a = demo("before"),
          *fresh_b = demo("after");
    ARRAY_EACH(view, views) {
        if ((*view)->needs_focus)
            continue;
        Query query = {.view = *view, .sides = {{.study = a}, {.study = b}}, .side_count = 2};
        Table *table = NULL;
        for (size_t polls = 1; !table; polls += 1 + polls / 3) {
            size_t left = polls;
            Error error;
            table = query_open(&query, TEXT(""), &(Cancel){is_last_poll, &left}, &error);
            assert_false(error_is_set(&error));
            assert_true(!table == !left);
            cancelled += !table;
        }
        Table *whole = open_comparison((*view)->name, fresh_a, fresh_b);
        assert_string_equal(table_text(table, "change"), table_text(whole, "change"));
        table_free(table);
    }
    assert_true(cancelled > views.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_name_resolves_to_an_alias_or_to_both_sides),
        TEST(a_row_has_a_place_and_a_rule_in_a_comparison_too),
        TEST(an_input_knows_its_producer_and_language),
        TEST(a_cancelled_view_gives_no_table_and_spoils_no_cache),
    };
    return RUN_TESTS(tests);
}
