/* From a view's name, a selection and a filter to a table: the one way in for the browser and
 * for reports. */
#ifndef OPTSCOPE_CORE_QUERY_H
#define OPTSCOPE_CORE_QUERY_H

#include "core/view.h"
#include "table/filter.h"

typedef struct {
    Study *study;
    Selection selection;
    Text name; /* heads the side; the study's name if empty */
} QuerySide;

/* Borrows everything it points to. Two sides make a comparison. */
typedef struct {
    const View *view;
    QuerySide sides[SIDE_COUNT];
    size_t side_count;
    bool hide_noise, browsing;
    bool leads_with_time; /* for a person: a comparison is ranked by the change in time, if known */
} Query;

/* Sorts a filter's terms into those that narrow the facts before grouping, since only the facts
 * have their column, and those for the table's own rows. */
bool query_split_filter(const View *view, Text filter, Buffer *for_facts, Buffer *for_rows,
                        Error *error);

/* The caller frees the table. NULL with `error` set on failure, and without if cancelled. */
Table *query_open(const Query *query, Text facts_filter, const Cancel *cancel, Error *error);

/* Whether each row matches; the caller frees the result. Fails as query_open does. */
bool *query_match_rows(Table *table, Text rows_filter, const Cancel *cancel, Error *error);
/* The same for several filters, which must all hold. */
bool *query_match_all(Table *table, const Text *filters, size_t count, const Cancel *cancel,
                      Error *error);

/* For messages: "the input", "run A" or "run B". */
const char *query_side_name(const Query *query, size_t side);

#endif
