/* All the text of a table's rows as numbers. Texts repeat a great deal, so a search tests each
 * different one once and then only looks at numbers. It is made as far as it is needed, and
 * belongs to the table. */
#ifndef OPTSCOPE_TABLE_SEARCH_INDEX_H
#define OPTSCOPE_TABLE_SEARCH_INDEX_H

#include "base/cancel.h"
#include "table/table.h"

enum { TEXT_POOL_RECENT = 1 << 14 };

/* Numbers texts by their address, which is quick; the same text can get several numbers.
 * Zero it; its owner frees `texts`. */
typedef struct {
    ARRAY(Text) texts;
    uint32_t recent[TEXT_POOL_RECENT];
} TextPool;

uint32_t text_pool_add(TextPool *pool, Text text);

typedef struct SearchIndex {
    TextPool pool;
    IdArray words;  /* the numbers of each row's texts */
    IdArray starts; /* by row, and one more */
} SearchIndex;

/* The index, made at least as far as that row. */
const SearchIndex *search_index_through(Table *table, Row row);
/* Makes all of it ahead of need, or as much as there is time for. */
void search_index_prepare(Table *table, const Cancel *cancel);
bool search_index_is_complete(const Table *table);
void search_index_free(SearchIndex *search_index);

#endif
