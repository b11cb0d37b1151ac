#include "report/result.h"

#include "table/order.h"

void result_free(Result *result) {
    table_free(result->table);
    free(result->matched);
    ARRAY_FREE(result->rows);
    ARRAY_FREE(result->chosen);
    ARRAY_FREE(result->wanted);
}

/* A compared measure stands for both its sides, but no column for its alias. */
static void add_named(IdArray *columns, NamedColumns named) {
    size_t count = named.any[0] == named.main ? 1 : COLUMNS_PER_NAME;
    for (size_t i = 0; i < count; i++) {
        bool is_new = named.any[i] != NO_COLUMN;
        ARRAY_EACH(column, *columns)
            is_new &= *column != named.any[i];
        if (is_new)
            ARRAY_PUSH(*columns, (uint32_t)named.any[i]);
    }
}

static bool choose_columns(Result *result, Text names, Error *error) {
    const Table *table = result->table;
    while (names.length) {
        Text name = text_trim(text_take_field(&names, ","));
        NamedColumns named = table_resolve(table, name);
        if (named.main == NO_COLUMN) {
            Buffer known = {0};
            column_names_list(table->columns, table->column_count, &known);
            error_set(error, "--columns: no column '%.*s'; there are: %s",
                      TEXT_ARGS(text_head(name, 60)), buffer_string(&known));
            buffer_free(&known);
            return false;
        }
        add_named(&result->chosen, named);
        add_named(&result->wanted, named);
    }
    return true;
}

static void want_tested_columns(Result *result, Text expression) {
    Filter filter = {0};
    Error error;
    if (filter_parse(&filter, expression, &error))
        ARRAY_EACH(term, filter.terms)
            if (term->column.length)
                add_named(&result->wanted, table_resolve(result->table, term->column));
    filter_free(&filter);
}

static bool arrange(Result *result, Text rows_filter, Text sort, Error *error) {
    Table *table = result->table;
    SortOrder order = table->order;
    if (sort.length && !order_parse(table, sort, &order, error))
        return false;
    result->order = order;
    result->is_sorted_on_request =
        order.column != table->order.column || order.descending != table->order.descending;
    result->matched = query_match_rows(table, rows_filter, NULL, error);
    if (!result->matched)
        return false;
    Row *sorted = order_rows(table, order, NULL);
    Outline outline = outline_build(table, sorted, result->matched);
    outline_flatten(&outline, NULL, &result->rows);
    outline_free(&outline);
    free(sorted);
    return true;
}

bool result_evaluate(Result *result, const Report *report, Text more, Error *error) {
    Buffer for_facts = {0}, for_rows = {0};
    bool fine =
        query_split_filter(report->query.view, report->filter, &for_facts, &for_rows, error) &&
        query_split_filter(report->query.view, more, &for_facts, &for_rows, error);
    if (fine)
        result->table = query_open(&report->query, buffer_text(&for_facts), NULL, error);
    fine = fine && result->table && arrange(result, buffer_text(&for_rows), report->sort, error) &&
           choose_columns(result, report->columns, error);
    if (fine) {
        want_tested_columns(result, report->filter);
        want_tested_columns(result, text_of(report->fail_if));
    }
    buffer_free(&for_facts);
    buffer_free(&for_rows);
    return fine;
}
