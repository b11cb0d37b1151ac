#include "table/table.h"

#include "table/search_index.h"

#include <assert.h>

Table *table_new(const Column *columns, size_t column_count) {
    Table *table = MEMORY_NEW(Table, 1);
    table->columns = ARENA_NEW(&table->arena, Column, column_count);
    for (size_t i = 0; i < column_count; i++)
        table->columns[i] = columns[i];
    table->column_count = column_count;
    table->main_column = table->order.column = NO_COLUMN;
    table->first_cursor = table->hottest = NO_ROW;
    return table;
}

static void free_one(Table *table) {
    if (!table)
        return;
    if (table->ops && table->ops->release)
        table->ops->release(table);
    search_index_free(table->search_index);
    ARRAY_FREE(table->stops);
    arena_free(&table->arena);
    free(table);
}

void table_free(Table *table) {
    for (size_t side = 0; table && side < SIDE_COUNT; side++)
        free_one(table->sides[side]);
    free_one(table);
}

NamedColumns table_resolve(const Table *table, Text name) {
    return column_names_resolve(table->columns, table->column_count, name);
}

size_t table_column(const Table *table, const char *name) {
    size_t column = column_find(table->columns, table->column_count, text_of(name));
    assert(column != NO_COLUMN);
    return column;
}

Cell table_named_cell(Table *table, Row row, const char *column) {
    return table_cell(table, row, table_column(table, column));
}

CellStyle table_style(Table *table, Row row, size_t column) {
    const Column *declared = &table->columns[column];
    CellStyle style = {.unit = declared->unit,
                       .better = declared->better,
                       .absent_is_zero =
                           declared->role == ROLE_TALLY || declared->role == ROLE_SHARE};
    if (declared->is_heat) {
        double percent = cell_number(table_cell(table, row, column));
        style.tone = percent > 0 ? tone_of_heat(percent) : TONE_DIM;
    }
    if (table->ops->style)
        table->ops->style(table, row, column, &style);
    return style;
}

void table_add_readable(Table *table, Row row, size_t column, Buffer *out) {
    if (column == table->label_column && table->ops->label) {
        table->ops->label(table, row, out);
        return;
    }
    CellStyle style = table_style(table, row, column);
    if (!style.blank)
        cell_add_readable(out, table_cell(table, row, column), style.unit,
                          table->columns[column].is_signed);
}

/* The table that has the row itself: for a comparison, one of its sides. */
static Table *own_table(Table *table, Row *row) {
    if (!table->pairs)
        return table;
    Side side = table->pairs[*row].rows[SIDE_B] == NO_ROW ? SIDE_A : SIDE_B;
    *row = table->pairs[*row].rows[side];
    return table->sides[side];
}

SourcePlace table_place(Table *table, Row row) {
    table = own_table(table, &row);
    return table->ops->place ? table->ops->place(table, row) : (SourcePlace){0};
}

void table_add_rule(Table *table, Row row, Buffer *out) {
    table = own_table(table, &row);
    if (table->ops->rule)
        table->ops->rule(table, row, out);
}

bool table_closes_cycle(Table *table, Row row) {
    table = own_table(table, &row);
    return table->ops->closes_cycle && table->ops->closes_cycle(table, row);
}

bool table_is_routine(Table *table, Row row) {
    table = own_table(table, &row);
    return table->ops->is_routine && table->ops->is_routine(table, row);
}

Detail table_describe(Table *table, Row row) {
    table = own_table(table, &row);
    Detail detail = {.place = table_place(table, row)};
    if (table->ops->describe)
        table->ops->describe(table, row, &detail);
    return detail;
}

void table_key_add(Buffer *key, Cell cell) {
    buffer_add_char(key, (char)('0' + cell.type));
    if (cell.type == CELL_INTEGER)
        buffer_add(key, (Text){(const char *)&cell.integer, sizeof cell.integer});
    else
        cell_add_exact(key, cell);
    buffer_add_char(key, '\0');
}

static void add_key_cells(Table *table, Row row, Identity kind, Buffer *out) {
    for (size_t column = 0; column < table->column_count; column++)
        if (table->columns[column].role == ROLE_KEY &&
            (kind == IDENTITY_EXACT || unit_is_text(table->columns[column].unit)))
            table_key_add(out, table_cell(table, row, column));
}

bool table_key(Table *table, Row row, unsigned round, Buffer *out) {
    if (table->ops->key)
        return table->ops->key(table, row, round, out);
    if (round == 0)
        add_key_cells(table, row, IDENTITY_EXACT, out);
    return round == 0;
}

bool table_no_key(Table *table, Row row, unsigned round, Buffer *out) {
    (void)table;
    (void)row;
    (void)round;
    (void)out;
    return false;
}

uint64_t table_identity(Table *table, Row row, Identity kind) {
    Buffer key = {0};
    add_key_cells(table, row, kind, &key);
    if (table->ops->label)
        table->ops->label(table, row, &key);
    size_t kept = 0;
    Row parent = table_parent(table, row);
    if (parent != NO_ROW)
        table_add_readable(table, parent, table->label_column, &key);
    for (size_t i = 0; kind == IDENTITY_WITHOUT_NUMBERS && i < key.length; i++)
        if (!char_is_digit(key.data[i]))
            key.data[kept++] = key.data[i];
    uint64_t hash =
        text_hash(text_head(buffer_text(&key), kind == IDENTITY_EXACT ? key.length : kept));
    buffer_free(&key);
    return hash;
}

size_t table_depth(const Table *table, Row row) {
    size_t depth = 0;
    while ((row = table_parent(table, row)) != NO_ROW)
        depth++;
    return depth;
}

void table_add_shape(Table *table, Row row, Buffer *out) {
    if (table->ops->shape)
        table->ops->shape(table, row, out);
    else
        table_add_readable(table, row, table->label_column, out);
}
