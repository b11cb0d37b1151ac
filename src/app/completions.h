/* What could end a filter that is being typed: the names of columns, or a column's values.
 * A zeroed Completions is empty; end with completions_free. */
#ifndef OPTSCOPE_APP_COMPLETIONS_H
#define OPTSCOPE_APP_COMPLETIONS_H

#include "core/query.h"

typedef struct {
    size_t start;      /* each word replaces what was typed from here on */
    ARRAY(Text) words; /* the likeliest first */
    Arena arena;
} Completions;

/* `table` is the query's. A column that only its facts have is looked up there, which
 * takes time. */
Completions completions_for_filter(const Query *query, Table *table, Text typed,
                                   const Cancel *cancel);
Text completions_shared_start(const Completions *completions);
void completions_free(Completions *completions);

#endif
