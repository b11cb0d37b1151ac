#include "report/result.h"

#include "table/order.h"

void result_free(Result *result) {
    table_free(result->table);
    free(result->matched);
    ARRAY_FREE(result->rows);
}

static bool arrange(Result *result, Text rows_filter, Text sort, Error *error) {
    Table *table = result->table;
    SortOrder order = table->order;
    if (sort.length && !order_parse(table, sort, &order, error))
        return false;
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
    fine = fine && result->table && arrange(result, buffer_text(&for_rows), report->sort, error);
    buffer_free(&for_facts);
    buffer_free(&for_rows);
    return fine;
}
