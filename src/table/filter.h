/* The filter language: terms that must all hold. Parse, bind to a table, then test its rows.
 * A zeroed Filter keeps everything. It owns its terms, until filter_free. */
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

typedef struct {
    Text source; /* as typed */
    Text column; /* empty for any text column */
    Test test;
    Text value;
    bool negated, quoted;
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

/* Adds the expression's terms. */
bool filter_parse(Filter *filter, Text expression, Error *error);
/* Adds one term that looks for a regex in any text column, spaces and all. */
bool filter_parse_search(Filter *filter, Text pattern, Error *error);
void filter_free(Filter *filter);

/* Adds a term that holds for exactly this value, after a space if `out` is not empty. */
void filter_add_equal(Buffer *out, const char *column, Cell value);

bool filter_bind(Filter *filter, Table *table, Error *error);
bool filter_matches(Filter *filter, Row row);
/* Whether each row matches; the caller frees the result. NULL with `error` set if a regex was
 * stopped, and without if cancelled. */
bool *filter_rows(Filter *filter, const Cancel *cancel, Error *error);

#endif
