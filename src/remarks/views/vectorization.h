/* For findings that are read from the vectorization view's table. */
#ifndef OPTSCOPE_REMARKS_VIEWS_VECTORIZATION_H
#define OPTSCOPE_REMARKS_VIEWS_VECTORIZATION_H

#include "remarks/analysis/verdicts.h"
#include "table/table.h"

const LoopVerdict *vectorization_loop(const Table *table, Row row);
/* For a row of a comparison that both sides have. */
bool vectorization_pair_is_guess(const Table *comparison, Row row);

#endif
