/* How a query applies filters: to the facts before grouping, and to the rows after it. */
#include "core/query.h"

static bool has_column(const View *view, Text name) {
    return view && column_names_resolve(view->columns, view->column_count, name).main != NO_COLUMN;
}

bool query_split_filter(const View *view, Text filter, Buffer *for_facts, Buffer *for_rows,
                        Error *error) {
    Filter parsed = {0};
    bool valid = filter_parse(&parsed, filter, error);
    ARRAY_EACH(term, parsed.terms) {
        bool narrows = !has_column(view, term->column) && has_column(view->facts, term->column);
        Buffer *part = narrows ? for_facts : for_rows;
        buffer_separate(part, " ");
        buffer_add(part, term->source);
    }
    filter_free(&parsed);
    return valid;
}

bool *query_match_all(Table *table, const Text *filters, size_t count, const Cancel *cancel,
                      Error *error) {
    Filter filter = {0};
    bool valid = true;
    *error = (Error){0};
    for (size_t i = 0; i < count && valid; i++)
        valid = filter_parse(&filter, filters[i], error);
    bool *matched =
        valid && filter_bind(&filter, table, error) ? filter_rows(&filter, cancel, error) : NULL;
    filter_free(&filter);
    return matched;
}

bool *query_match_rows(Table *table, Text rows_filter, const Cancel *cancel, Error *error) {
    return query_match_all(table, &rows_filter, 1, cancel, error);
}
