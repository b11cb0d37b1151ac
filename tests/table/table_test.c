/* The filter language, sorting and trees, on a table of their own. */
#include "table/order.h"
#include "table/outline.h"
#include "tests/support/support.h"

enum { NAME, COUNT, SHARE, HOT };

static const Column columns[] = {
    [NAME] = {.name = "name", .unit = UNIT_TEXT, .role = ROLE_KEY},
    [COUNT] = {.name = "count", .heading = "Times run", .unit = UNIT_COUNT, .role = ROLE_TALLY},
    [SHARE] = {.name = "share", .unit = UNIT_PERCENT, .role = ROLE_SHARE},
    [HOT] = {.name = "hot", .unit = UNIT_FLAG, .role = ROLE_MEASURE},
};

static const struct {
    const char *name;
    int64_t count;
} rows[] = {{"loop", 5},
            {"vector<int>", 1000},
            {"Loop body", -1},
            {"null", 5},
            {"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", 0}};

static const Row parents[] = {NO_ROW, NO_ROW, 0, 0, 3};

static Cell cell(Table *table, Row row, size_t column) {
    (void)table;
    switch (column) {
    case NAME: return cell_string(rows[row].name);
    case COUNT: return cell_if_known(rows[row].count);
    case SHARE: return cell_percent(row, 8);
    default: return cell_boolean(row == 1);
    }
}

/* The numbers of the rows that are left, in order, or the error. */
static const char *arranged(const Row *tree, const char *filter, const char *sort) {
    static const TableOps ops = {.cell = cell};
    Table *table = table_new(columns, COUNT_OF(columns));
    table->ops = &ops;
    table->row_count = COUNT_OF(rows);
    table->parents = tree;
    Buffer out = {0};
    Error error;
    SortOrder order = {NO_COLUMN};
    bool *matched =
        arena_adopt(test_arena(), query_match_rows(table, text_of(filter), NULL, &error));
    if (matched && (!sort || order_parse(table, text_of(sort), &order, &error))) {
        Outline outline = outline_build(
            table, arena_adopt(test_arena(), order_rows(table, order, NULL)), matched);
        IdArray left = {0};
        outline_flatten(&outline, NULL, &left);
        ARRAY_EACH(row, left)
            buffer_printf(&out, "%u", *row);
        ARRAY_FREE(left);
        outline_free(&outline);
    } else {
        buffer_add_string(&out, error.message);
    }
    table_free(table);
    return arena_keep(test_arena(), &out).data;
}

static const char *filtered(const char *filter) {
    return arranged(NULL, filter, NULL);
}

static void a_bare_term_is_a_regex_for_any_text(void **state) {
    (void)state;
    assert_string_equal(filtered(""), "01234");
    assert_string_equal(filtered("^loop"), "02");
    assert_string_equal(filtered("Loop"), "2");
    assert_string_equal(filtered("loop !body"), "0");
}

static void quotes_protect_spaces_and_make_text_literal(void **state) {
    (void)state;
    assert_string_equal(filtered("\"vector<int>\""), "1");
    assert_string_equal(filtered("'l.op'"), "");
    assert_string_equal(filtered("name~'^l.op b'"), "2");
    assert_string_equal(filtered("name=Loop' 'body"), "2");
}

static void numbers_compare_as_the_screen_writes_them(void **state) {
    (void)state;
    assert_string_equal(filtered("count>5"), "1");
    assert_string_equal(filtered("count>=5 count<1,000"), "03");
    assert_string_equal(filtered("share<=12.5%"), "01");
    assert_string_equal(filtered("share=25"), "2");
    assert_string_equal(filtered("hot=true"), "1");
}

static void nothing_compares_true_with_null_but_null(void **state) {
    (void)state;
    assert_string_equal(filtered("count<1"), "4");
    assert_string_equal(filtered("count!=5"), "14");
    assert_string_equal(filtered("count=null"), "2");
    assert_string_equal(filtered("!count=5"), "124");
    assert_string_equal(filtered("name=null"), "");
    assert_string_equal(filtered("name='null'"), "3");
}

static void a_bad_filter_says_what_is_wrong(void **state) {
    (void)state;
    assert_contains(filtered("size>1"), "there are: name, count, share, hot");
    assert_contains(filtered("count>many"), "needs a number");
    assert_contains(filtered("name>1"), "holds no numbers");
    assert_contains(filtered("hot=2"), "true or false");
    assert_contains(filtered("(a"), "parenthesis");
    assert_contains(filtered("!"), "needs a term");
}

static void a_runaway_regex_is_stopped(void **state) {
    (void)state;
    assert_contains(filtered("^(a|aa)+$"), "was stopped");
}

static void sorting_keeps_ties_in_order_and_nulls_last(void **state) {
    (void)state;
    assert_string_equal(arranged(NULL, "", "count"), "10342");
    assert_string_equal(arranged(NULL, "", "count:asc"), "40312");
    assert_string_equal(arranged(NULL, "", "name"), "24031");
    assert_string_equal(arranged(NULL, "", "name:desc"), "13042");
    assert_contains(arranged(NULL, "", "size"), "size");
}

static void a_tree_sorts_siblings_and_keeps_ancestors(void **state) {
    (void)state;
    assert_string_equal(arranged(parents, "", NULL), "02341");
    assert_string_equal(arranged(parents, "", "count"), "10342");
    assert_string_equal(arranged(parents, "aaa", NULL), "034");
    assert_string_equal(arranged(parents, "name=loop", NULL), "0");
}

static void spaces_may_stand_around_an_operator(void **state) {
    (void)state;
    const char *const spellings[] = {"count>5", "count > 5",   "count >5",     "count> 5",
                                     "COUNT>5", "Times run>5", "times_run > 5"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(filtered(spellings[i]), "1");
    assert_string_equal(filtered("name == loop"), "0");
    assert_string_equal(filtered("name =~ ^loop name !~ body"), "0");
    assert_string_equal(filtered("name= count=5"), "");
}

static void a_bare_boolean_column_means_that_it_is_true(void **state) {
    (void)state;
    assert_string_equal(filtered("hot"), "1");
    assert_string_equal(filtered("!Hot"), "0234");
    assert_string_equal(filtered("'hot'"), "");
}

static void or_binds_more_loosely_than_and(void **state) {
    (void)state;
    assert_string_equal(filtered("count=5 name=loop or hot"), "01");
    assert_string_equal(filtered("hot || count=5 && name=loop"), "01");
    assert_string_equal(filtered("count=0||count=5&&name=loop"), "04");
    assert_string_equal(filtered("(count=5 OR hot) AND share>0"), "13");
    assert_string_equal(filtered("!(count=5 or (hot count>0))"), "24");
    assert_string_equal(filtered("(name~(loop|null) or hot) count=5"), "03");
    assert_contains(filtered("(count=5 or hot"), "has no ')'");
}

static void what_joins_no_columns_stays_a_regex(void **state) {
    (void)state;
    assert_string_equal(filtered("vect or int"), "1");
    assert_string_equal(filtered("count>0 or"), "1");
    assert_string_equal(filtered("(loop|null) count=5"), "03");
    assert_string_equal(filtered("vector <int>"), "1");
    assert_string_equal(filtered("Vec<u8>"), "");
    assert_string_equal(filtered("p->next"), "");
}

static void a_misspelt_column_is_an_error_that_names_the_nearest(void **state) {
    (void)state;
    assert_contains(filtered("cuont > 1"), "did you mean count?");
    assert_contains(filtered("Share-1>1"), "no column 'Share-1'");
    assert_contains(arranged(NULL, "", "shar"), "did you mean share?");
}

static void joined_filters_must_all_hold(void **state) {
    (void)state;
    Buffer all = {0};
    filter_add_all(&all, TEXT("count=5 or hot"));
    filter_add_all(&all, TEXT("share>0"));
    assert_string_equal(filtered(arena_keep(test_arena(), &all).data), "13");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_bare_term_is_a_regex_for_any_text),
        TEST(quotes_protect_spaces_and_make_text_literal),
        TEST(numbers_compare_as_the_screen_writes_them),
        TEST(nothing_compares_true_with_null_but_null),
        TEST(a_bad_filter_says_what_is_wrong),
        TEST(a_runaway_regex_is_stopped),
        TEST(sorting_keeps_ties_in_order_and_nulls_last),
        TEST(a_tree_sorts_siblings_and_keeps_ancestors),
        TEST(spaces_may_stand_around_an_operator),
        TEST(a_bare_boolean_column_means_that_it_is_true),
        TEST(or_binds_more_loosely_than_and),
        TEST(what_joins_no_columns_stays_a_regex),
        TEST(a_misspelt_column_is_an_error_that_names_the_nearest),
        TEST(joined_filters_must_all_hold),
    };
    return RUN_TESTS(tests);
}
