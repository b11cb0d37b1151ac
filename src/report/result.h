/* A report's table, and its rows after filtering and sorting. Zero it; end with result_free. */
#ifndef OPTSCOPE_REPORT_RESULT_H
#define OPTSCOPE_REPORT_RESULT_H

#include "report/report.h"

typedef struct {
    Table *table;
    bool *matched;
    IdArray rows; /* with the ancestors of those that matched */
    SortOrder order;
    bool is_sorted_on_request; /* not as the view opens */
    IdArray chosen;            /* the report's columns; none if it names none */
    IdArray wanted;            /* those, and the columns that its filter and its gate test */
} Result;

/* `more` is a second filter that must hold too. */
bool result_evaluate(Result *result, const Report *report, Text more, Error *error);
void result_free(Result *result);

#endif
