/* The filter language: terms that must all hold, alternatives and groups. Parse, bind to a table,
 * then test its rows. A zeroed Filter keeps everything. It owns its terms, until filter_free. */
#ifndef OPTSCOPE_TABLE_FILTER_H
#define OPTSCOPE_TABLE_FILTER_H

#include "base/cancel.h"
#include "base/regex.h"
#include "table/search_index.h"

typedef enum {
    TEST_MATCHES,
    TEST_EQUAL,
    TEST_UNEQUAL,
    TEST_LESS,
    TEST_AT_MOST,
    TEST_GREATER,
    TEST_AT_LEAST,
} Test;

typedef enum { MATCH_UNTRIED, MATCH_NO, MATCH_YES } KnownMatch;

typedef enum { TERM_TEST, TERM_AND, TERM_OR, TERM_OPEN, TERM_CLOSE } TermKind;

/* A test, or one of the signs between tests. */
typedef struct {
    TermKind kind;
    Text source; /* as typed */
    Text column; /* empty for any text column */
    Test test;
    Text value;
    bool negated, quoted;
    bool starts_expression;
    bool is_search; /* a regex, whatever it spells */
    Regex *regex;
    TextPool *pool;       /* the texts of its column that it has met */
    ARRAY(uint8_t) known; /* a KnownMatch for each of those, or for each of the search index's */

    /* Set by filter_bind. */
    NamedColumns columns;
    Cell operand;
} Term;

typedef struct {
    ARRAY(Term) terms;
    Table *table;
    Arena arena;
    Error failure; /* set when a regex was stopped */
} Filter;

/* Adds an expression that must hold as well as any earlier ones. */
bool filter_parse(Filter *filter, Text expression, Error *error);
/* Adds one term that looks for a regex in any text column, spaces and all. */
bool filter_parse_search(Filter *filter, Text pattern, Error *error);
void filter_free(Filter *filter);

/* Settles what depends on the columns: a bare boolean column, a heading of two words, and whether
 * `and` and `or` join tests. Binding does this; before it, call it for each set of columns. */
void filter_interpret(Filter *filter, const Column *columns, size_t count);
/* What the term would be between two tests of columns: TERM_TEST unless it is `and` or the like. */
TermKind term_as_connector(const Term *term);
/* An unquoted regex for any text column. */
static inline bool term_is_bare(const Term *term) {
    return term->kind == TERM_TEST && !term->column.length && !term->quoted;
}
/* Whether a test of a column, or a group, ends just before this term; and starts just after it. */
bool filter_tests_before(const Filter *filter, size_t term);
bool filter_tests_after(const Filter *filter, size_t term);
/* The index after this term, or after the group that it opens. */
size_t filter_skip(const Filter *filter, size_t term);

/* Adds an expression such that all in `out` must hold: in parentheses, if it may have an `or`. */
void filter_add_all(Buffer *out, Text expression);
/* Adds a term that holds for exactly this value, after a space if `out` is not empty. */
void filter_add_equal(Buffer *out, const char *column, Cell value);

bool filter_bind(Filter *filter, Table *table, Error *error);
bool filter_matches(Filter *filter, Row row);
/* Whether each row matches; the caller frees the result. NULL with `error` set if a regex was
 * stopped, and without if cancelled. */
bool *filter_rows(Filter *filter, const Cancel *cancel, Error *error);

#endif
