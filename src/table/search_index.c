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

static void add_word(Vocabulary *vocabulary, Text text) {
    if (text.data)
        ARRAY_PUSH(vocabulary->words, text_pool_add(&vocabulary->pool, text));
}

static void add_row(Vocabulary *vocabulary, Table *table, Row row) {
    for (size_t column = 0; column < table->column_count; column++) {
        if (!unit_is_text(table->columns[column].unit) || !table->columns[column].name)
            continue;
        Cell cell = table_cell(table, row, column);
        if (cell.type == CELL_TEXT)
            add_word(vocabulary, cell.text);
    }
    Text texts[TABLE_EXTRA_TEXTS];
    size_t count = table->ops->texts ? table->ops->texts(table, row, texts) : 0;
    for (size_t i = 0; i < count; i++)
        add_word(vocabulary, texts[i]);
    ARRAY_PUSH(vocabulary->starts, (uint32_t)vocabulary->words.count);
}

const Vocabulary *vocabulary_through(Table *table, Row row) {
    if (!table->vocabulary) {
        table->vocabulary = MEMORY_NEW(Vocabulary, 1);
        ARRAY_PUSH(table->vocabulary->starts, 0);
    }
    Vocabulary *vocabulary = table->vocabulary;
    while (vocabulary->starts.count <= (size_t)row + 1)
        add_row(vocabulary, table, (Row)vocabulary->starts.count - 1);
    return vocabulary;
}

void vocabulary_prepare(Table *table, const Cancel *cancel) {
    Row row = table->vocabulary ? (Row)table->vocabulary->starts.count - 1 : 0;
    for (; row < table->row_count && !cancel_at_step(cancel, row); row++)
        vocabulary_through(table, row);
}

void vocabulary_free(Vocabulary *vocabulary) {
    if (!vocabulary)
        return;
    ARRAY_FREE(vocabulary->pool.texts);
    ARRAY_FREE(vocabulary->words);
    ARRAY_FREE(vocabulary->starts);
    free(vocabulary);
}
