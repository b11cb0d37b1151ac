#include "report/export.h"

#include "report/writers.h"

const ExportFormat export_formats[] = {
    {.name = "text", .write = export_write_text},
    {.name = "csv", .write = export_write_csv},
    {.name = "json", .write = export_write_json},
    {0},
};

const ExportFormat *export_format_find(Text name) {
    for (const ExportFormat *format = export_formats; format->name; format++)
        if (text_is(name, format->name))
            return format;
    return NULL;
}

/* What a row is and its measures, then what describes it. The caller frees the array. */
static IdArray exported_columns(const Table *table) {
    IdArray columns = {0};
    for (size_t describes = 0; describes < 2; describes++)
        for (uint32_t i = 0; i < table->column_count; i++)
            if (table->columns[i].shown == SHOWN_EVERYWHERE &&
                (table->columns[i].role == ROLE_DESCRIPTION) == describes)
                ARRAY_PUSH(columns, i);
    return columns;
}

void export_flush(FILE *out, Buffer *text) {
    fwrite(buffer_string(text), 1, text->length, out);
    buffer_clear(text);
}

void export_add_row(Buffer *out, Table *table, Row row) {
    IdArray columns = exported_columns(table);
    for (size_t i = 0; i < columns.count; i++) {
        buffer_add_string(out, i ? "\t" : "");
        export_add_text_cell(out, table, row, columns.items[i]);
    }
    ARRAY_FREE(columns);
}

void export_write(FILE *out, const Export *export, const ExportFormat *format) {
    IdArray columns = exported_columns(export->table);
    format->write(out, export, &columns);
    ARRAY_FREE(columns);
}
