#include "report/export.h"

#include "base/number.h"
#include "report/writers.h"

const ExportFormat export_formats[] = {
    {.name = "text", .write = export_write_text},
    {.name = "csv", .write = export_write_csv},
    {.name = "json", .write = export_write_json},
    {.name = "markdown", .extension = "md", .write = export_write_markdown},
    {.name = "html", .extension = "htm", .write = export_write_html},
    {.name = "diagnostics",
     .extension = "err",
     .write = export_write_diagnostics,
     .needs_places = true},
    {.name = "sarif", .write = export_write_sarif, .needs_places = true},
    {0},
};

const ExportFormat *export_format_find(Text name) {
    for (const ExportFormat *format = export_formats; format->name; format++)
        if (text_is(name, format->name))
            return format;
    return NULL;
}

const ExportFormat *export_format_of_path(Text path) {
    if (text_ends(path, ".sarif.json"))
        text_take_end(&path, ".json");
    Text extension = text_take_end_while(&path, char_is_letter);
    for (const ExportFormat *format = export_formats; format->name; format++)
        if (text_is(extension, format->name) ||
            (format->extension && text_is(extension, format->extension)))
            return format;
    return EXPORT_TEXT;
}

typedef enum { COLUMNS_KEYS_AND_MEASURES, COLUMNS_DESCRIPTIONS } ColumnSet;

static void add_columns(IdArray *columns, const Table *table, ColumnSet set) {
    for (uint32_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        if (column->shown == SHOWN_EVERYWHERE &&
            (column->role == ROLE_DESCRIPTION) == (set == COLUMNS_DESCRIPTIONS))
            ARRAY_PUSH(*columns, i);
    }
}

/* The caller frees the array. */
static IdArray exported_columns(const Table *table) {
    IdArray columns = {0};
    add_columns(&columns, table, COLUMNS_KEYS_AND_MEASURES);
    add_columns(&columns, table, COLUMNS_DESCRIPTIONS);
    return columns;
}

void export_warn_of_left_out(const Export *export, size_t count) {
    if (!count)
        return;
    Buffer words = {0};
    buffer_printf(&words,
                  "%s more row%s left out, to stay within GitHub's limits; --filter narrows the "
                  "report, and --format json has every row",
                  COUNTED(count));
    warnings_add(export->warnings, &words);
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
    format->write(out, export, export->chosen ? export->chosen : &columns);
    ARRAY_FREE(columns);
}
