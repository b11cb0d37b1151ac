#include "table/search_index.h"

uint32_t text_pool_add(TextPool *pool, Text text) {
    uint64_t address = (uintptr_t)text.data;
    uint32_t *recent = &pool->recent[(address * 0x9e3779b97f4a7c15U >> 40) % TEXT_POOL_RECENT];
    if (*recent >= pool->texts.count || pool->texts.items[*recent].data != text.data ||
        pool->texts.items[*recent].length != text.length) {
        *recent = (uint32_t)pool->texts.count;
        ARRAY_PUSH(pool->texts, text);
    }
    return *recent;
}

static void add_word(SearchIndex *search_index, Text text) {
    if (text.data)
        ARRAY_PUSH(search_index->words, text_pool_add(&search_index->pool, text));
}

static void add_row(SearchIndex *search_index, Table *table, Row row) {
    for (size_t column = 0; column < table->column_count; column++) {
        if (!unit_is_text(table->columns[column].unit) || !table->columns[column].name)
            continue;
        Cell cell = table_cell(table, row, column);
        if (cell.type == CELL_TEXT)
            add_word(search_index, cell.text);
    }
    Text texts[TABLE_EXTRA_TEXTS];
    size_t count = table->ops->texts ? table->ops->texts(table, row, texts) : 0;
    for (size_t i = 0; i < count; i++)
        add_word(search_index, texts[i]);
    ARRAY_PUSH(search_index->starts, (uint32_t)search_index->words.count);
}

const SearchIndex *search_index_through(Table *table, Row row) {
    if (!table->search_index) {
        table->search_index = MEMORY_NEW(SearchIndex, 1);
        ARRAY_PUSH(table->search_index->starts, 0);
    }
    SearchIndex *search_index = table->search_index;
    while (search_index->starts.count <= (size_t)row + 1)
        add_row(search_index, table, (Row)search_index->starts.count - 1);
    return search_index;
}

void search_index_prepare(Table *table, const Cancel *cancel) {
    Row row = table->search_index ? (Row)table->search_index->starts.count - 1 : 0;
    for (; row < table->row_count && !cancel_at_step(cancel, row); row++)
        search_index_through(table, row);
}

bool search_index_is_complete(const Table *table) {
    return !table->row_count ||
           (table->search_index && table->search_index->starts.count > table->row_count);
}

void search_index_free(SearchIndex *search_index) {
    if (!search_index)
        return;
    ARRAY_FREE(search_index->pool.texts);
    ARRAY_FREE(search_index->words);
    ARRAY_FREE(search_index->starts);
    free(search_index);
}
