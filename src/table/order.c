#include "table/order.h"

#include "base/sort.h"
#include "table/search_index.h"

#include <assert.h>

SortOrder order_by(const Table *table, size_t column) {
    const Column *declared = &table->columns[column];
    return (SortOrder){column, column_is_measure(declared) && !unit_is_text(declared->unit)};
}

bool order_parse(const Table *table, Text text, SortOrder *order, Error *error) {
    Text name = text_take_field(&text, ":");
    size_t column = table_resolve(table, name).main;
    if (column == NO_COLUMN) {
        column_names_refuse(table->columns, table->column_count, name, " to sort by", error);
        return false;
    }
    *order = order_by(table, column);
    if (text.length)
        order->descending = text_is(text, "desc");
    return !text.length || text_is(text, "desc") || text_is(text, "asc") ||
           FAIL(error, "sort by COLUMN:asc or COLUMN:desc, not ':%.*s'", TEXT_ARGS(text));
}

static uint64_t key_of(Cell cell, TextPool *pool) {
    if (cell.type == CELL_TEXT)
        return text_pool_add(pool, cell.text);
    return cell.type == CELL_BOOLEAN ? cell.boolean : sort_key_of_real(cell_number(cell));
}

static bool rank_texts(const TextPool *pool, uint64_t *keys, size_t count, const Cancel *cancel) {
    uint32_t *ranks = sort_rank_texts(pool->texts.items, pool->texts.count, cancel);
    if (!ranks)
        return false;
    for (size_t i = 0; i < count; i++)
        keys[i] = ranks[keys[i]];
    free(ranks);
    return true;
}

static bool sort_rows(Table *table, SortOrder order, Row *rows, const Cancel *cancel) {
    uint64_t *keys = MEMORY_NEW(uint64_t, table->row_count);
    TextPool *pool = MEMORY_NEW(TextPool, 1);
    IdArray nulls = {0};
    size_t known = 0;
    Row row = 0;
    for (; row < table->row_count && !cancel_at_step(cancel, row); row++) {
        Cell cell = table_cell(table, row, order.column);
        if (cell.type == CELL_NULL) {
            ARRAY_PUSH(nulls, row);
            continue;
        }
        rows[known] = row;
        keys[known++] = key_of(cell, pool);
    }
    bool finished =
        row == table->row_count && (!pool->texts.count || rank_texts(pool, keys, known, cancel));
    if (finished) {
        for (size_t i = 0; order.descending && i < known; i++)
            keys[i] = ~keys[i];
        sort_by_keys(rows, keys, known);
        ARRAY_EACH(null, nulls)
            rows[known++] = *null;
    }
    ARRAY_FREE(nulls);
    ARRAY_FREE(pool->texts);
    free(pool);
    free(keys);
    return finished;
}

Row *order_rows(Table *table, SortOrder order, const Cancel *cancel) {
    assert(order.column == NO_COLUMN || order.column < table->column_count);
    Row *rows = MEMORY_NEW(Row, table->row_count);
    if (order.column == NO_COLUMN) {
        for (Row row = 0; row < table->row_count; row++)
            rows[row] = order.descending ? table->row_count - 1 - row : row;
    } else if (!sort_rows(table, order, rows, cancel)) {
        free(rows);
        return NULL;
    }
    return rows;
}
