/* The words of a filter that are regexes unless the columns make them something else. */
#include "base/spelling.h"
#include "table/filter.h"

TermKind term_as_connector(const Term *term) {
    if (!term_is_bare(term) || term->negated)
        return TERM_TEST;
    if (text_is(term->value, "&&") || spelling_is_same(term->value, TEXT("and")))
        return TERM_AND;
    if (text_is(term->value, "||") || spelling_is_same(term->value, TEXT("or")))
        return TERM_OR;
    return TERM_TEST;
}

bool filter_tests_before(const Filter *filter, size_t term) {
    if (!term || filter->terms.items[term].starts_expression)
        return false;
    const Term *before = &filter->terms.items[term - 1];
    return before->kind == TERM_CLOSE || before->column.length;
}

bool filter_tests_after(const Filter *filter, size_t term) {
    if (term + 1 >= filter->terms.count)
        return false;
    const Term *after = &filter->terms.items[term + 1];
    return !after->starts_expression && (after->kind == TERM_OPEN || after->column.length);
}

size_t filter_skip(const Filter *filter, size_t term) {
    size_t depth = 0;
    do {
        TermKind kind = filter->terms.items[term++].kind;
        depth += kind == TERM_OPEN;
        depth -= kind == TERM_CLOSE && depth;
    } while (depth && term < filter->terms.count);
    return term;
}

static void drop_regex(Term *term) {
    regex_free(term->regex);
    term->regex = NULL;
}

/* `Stack bytes>100` was parsed as a regex and a comparison. */
static void join_headings(Filter *filter, const Column *columns, size_t count) {
    for (size_t i = filter->terms.count; i-- > 1;) {
        Term *word = &filter->terms.items[i - 1], *test = word + 1;
        if (!term_is_bare(word) || !test->column.length || test->starts_expression)
            continue;
        Text name = arena_printf(&filter->arena, "%.*s %.*s", TEXT_ARGS(word->value),
                                 TEXT_ARGS(test->column));
        if (column_names_resolve(columns, count, name).main == NO_COLUMN)
            continue;
        test->column = name;
        test->negated ^= word->negated;
        test->starts_expression = word->starts_expression;
        test->source = (Text){word->source.data, (size_t)(test->source.data - word->source.data) +
                                                     test->source.length};
        drop_regex(word);
        memmove(word, test, (filter->terms.count-- - i) * sizeof *word);
    }
}

static void find_flags(Filter *filter, const Column *columns, size_t count) {
    ARRAY_EACH(term, filter->terms) {
        if (!term_is_bare(term) || term->is_search)
            continue;
        size_t column = column_names_resolve(columns, count, term->value).main;
        if (column == NO_COLUMN || columns[column].unit != UNIT_FLAG)
            continue;
        drop_regex(term);
        term->column = term->value;
        term->test = TEST_EQUAL;
        term->value = TEXT("true");
    }
}

void filter_interpret(Filter *filter, const Column *columns, size_t count) {
    join_headings(filter, columns, count);
    find_flags(filter, columns, count);
    for (size_t i = 0; i < filter->terms.count; i++) {
        Term *term = &filter->terms.items[i];
        if (term_is_bare(term) && filter_tests_before(filter, i) && filter_tests_after(filter, i))
            term->kind = term_as_connector(term);
    }
}
