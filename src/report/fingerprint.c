#include "report/fingerprint.h"

#include "report/privacy.h"
#include "report/statement.h"

typedef struct {
    uint64_t hash;
    uint32_t line, column;
    Row row;
} PlacedRow;

static bool is_in_number(char c) {
    return char_is_digit(c) || c == ',' || c == '.';
}

/* "cost=35 at f2:10" becomes "cost= at f2:". Digits within a name belong to it. */
static void add_without_numbers(Buffer *out, Text text) {
    while (text.length) {
        buffer_add(out, text_take_while(&text, char_is_not_word));
        if (!text_take_while(&text, is_in_number).length)
            buffer_add(out, text_take_while(&text, char_is_word));
    }
}

static void add_source_line(Buffer *out, SourcePlace place) {
    if (!place.file || !place.line || place.line > place.file->line_count)
        return;
    Text line = place.file->lines[place.line - 1];
    for (size_t i = 0; i < line.length; i++)
        if (!char_is_blank(line.data[i]))
            buffer_add_char(out, line.data[i]);
}

/* Paths hold the build's folder, which can differ from one upload to the next. */
static void add_keys(Buffer *out, Table *table, Row row) {
    Buffer storage = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        if (table->columns[column].role != ROLE_KEY ||
            table_style(table, row, column).unit == UNIT_PATH)
            continue;
        Cell cell = privacy_cell(table, row, column, &storage);
        buffer_add_char(out, '\0');
        if (cell.type == CELL_TEXT)
            add_without_numbers(out, cell.text);
    }
    buffer_free(&storage);
}

static uint64_t hash_of(const Statement *statement, Row row, Buffer *identity) {
    buffer_set(identity, buffer_text(&statement->path));
    buffer_add_char(identity, '\0');
    table_add_rule(statement->table, row, identity);
    buffer_add_char(identity, '\0');
    add_source_line(identity, statement->place);
    add_keys(identity, statement->table, row);
    return text_hash(buffer_text(identity));
}

static int by_hash_and_place(const void *first, const void *second) {
    const PlacedRow *a = first, *b = second;
    if (a->hash != b->hash)
        return ORDER(a->hash, b->hash);
    if (a->line != b->line)
        return ORDER(a->line, b->line);
    return a->column != b->column ? ORDER(a->column, b->column) : ORDER(a->row, b->row);
}

Fingerprint *fingerprints_make(const Export *export) {
    ARRAY(PlacedRow) placed = {0};
    Statement statement = {.table = export->table};
    Buffer identity = {0};
    for (size_t i = 0; i < export->rows.count; i++) {
        Row row = export->rows.rows[i];
        statement_locate(&statement, row);
        if (statement.path.length)
            ARRAY_PUSH(placed, (PlacedRow){hash_of(&statement, row, &identity),
                                           statement.place.line, statement.place.column, row});
    }
    buffer_free(&identity);
    statement_free(&statement);

    ARRAY_SORT(placed, by_hash_and_place);
    Fingerprint *fingerprints = MEMORY_NEW(Fingerprint, export->table->row_count);
    Fingerprint last = {0};
    ARRAY_EACH(entry, placed) {
        last = (Fingerprint){entry->hash, entry->hash == last.hash ? last.occurrence + 1 : 1};
        fingerprints[entry->row] = last;
    }
    ARRAY_FREE(placed);
    return fingerprints;
}
