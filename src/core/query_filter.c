/* How a query applies filters: to the facts before grouping, and to the rows after it. */
#include "core/query.h"

static NamedColumns resolve(const View *view, Text name) {
    return column_names_resolve(view->columns, view->column_count, name);
}

/* A name of the facts, typed as declared, goes before a heading of the view. */
static bool is_for_facts(const View *view, Text name) {
    if (!view->facts || resolve(view->facts, name).main == NO_COLUMN)
        return false;
    NamedColumns own = resolve(view, name);
    return own.main == NO_COLUMN ||
           (own.by_heading &&
            column_find(view->facts->columns, view->facts->column_count, name) != NO_COLUMN);
}

typedef struct {
    const View *view;
    const Filter *filter;
    Buffer *for_facts, *for_rows;
} Splitter;

/* Keeps the terms from `first` up to `end` together. */
static bool assign(const Splitter *splitter, size_t first, size_t end, Error *error) {
    const Term *terms = splitter->filter->terms.items, *of_facts = NULL, *of_rows = NULL;
    for (const Term *term = terms + first; term < terms + end; term++)
        if (term->kind == TERM_TEST)
            *(is_for_facts(splitter->view, term->column) ? &of_facts : &of_rows) = term;
    if (of_facts && of_rows)
        return FAIL(error,
                    "'%.*s' narrows the %s before they are grouped, so it cannot share an 'or' "
                    "or a '!' with '%.*s'",
                    TEXT_ARGS(of_facts->source), splitter->view->facts->name,
                    TEXT_ARGS(of_rows->source));
    Text start = terms[first].source, last = terms[end - 1].source;
    filter_add_all(of_facts ? splitter->for_facts : splitter->for_rows,
                   (Text){start.data, (size_t)(last.data - start.data) + last.length});
    return true;
}

static bool split(const Splitter *splitter, size_t first, size_t end, Error *error) {
    const Filter *filter = splitter->filter;
    for (size_t i = first; i < end; i = filter_skip(filter, i))
        if (filter->terms.items[i].kind == TERM_OR)
            return assign(splitter, first, end, error);
    bool valid = true;
    for (size_t i = first; i < end && valid; i = filter_skip(filter, i)) {
        const Term *term = &filter->terms.items[i];
        if (term->kind == TERM_OPEN && !term->negated)
            valid = split(splitter, i + 1, filter_skip(filter, i) - 1, error);
        else if (term->kind != TERM_AND)
            valid = assign(splitter, i, filter_skip(filter, i), error);
    }
    return valid;
}

bool query_split_filter(const View *view, Text filter, Buffer *for_facts, Buffer *for_rows,
                        Error *error) {
    Filter parsed = {0};
    bool valid = filter_parse(&parsed, filter, error);
    filter_interpret(&parsed, view->columns, view->column_count);
    if (view->facts)
        filter_interpret(&parsed, view->facts->columns, view->facts->column_count);
    valid = valid &&
            split(&(Splitter){view, &parsed, for_facts, for_rows}, 0, parsed.terms.count, error);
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
