/* The JSON format: one object, with a line for each row. */
#include "base/display.h"
#include "base/utf8.h"
#include "report/runner.h"
#include "report/writers.h"

static bool is_plain_json(char c) {
    return c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != '#';
}

static void add_json_escape(Buffer *out, uint32_t character) {
    if (character > 0xffff)
        buffer_printf(out, "\\u%04x\\u%04x", 0xd800 + ((character - 0x10000) >> 10),
                      0xdc00 + (character & 0x3ff));
    else
        buffer_printf(out, "\\u%04x", character);
}

void export_add_json_string(Buffer *out, Text text) {
    buffer_add_char(out, '"');
    for (;;) {
        buffer_add(out, text_take_while(&text, is_plain_json));
        if (!text.length)
            break;
        bool is_command = runner_command_starts(text);
        uint32_t character = utf8_take(&text);
        if (character == '"' || character == '\\')
            buffer_printf(out, "\\%c", (char)character);
        else if (character == '\n')
            buffer_add_string(out, "\\n");
        else if (display_is_control(character) || is_command)
            add_json_escape(out, character);
        else
            utf8_add(out, character);
    }
    buffer_add_char(out, '"');
}

static void add_json_row(Buffer *out, Table *table, Row row, const IdArray *columns) {
    for (size_t i = 0; i < columns->count; i++) {
        buffer_add_string(out, i ? ", \"" : "{\"");
        buffer_add_string(out, table->columns[columns->items[i]].name);
        buffer_add_string(out, "\": ");
        Cell cell = table_cell(table, row, columns->items[i]);
        if (cell.type == CELL_TEXT)
            export_add_json_string(out, cell.text);
        else if (cell.type == CELL_NULL)
            buffer_add_string(out, "null");
        else
            cell_add_exact(out, cell);
    }
    buffer_add_char(out, '}');
}

void export_write_json(FILE *out, const Export *export, const IdArray *columns) {
    Buffer text = {0};
    buffer_printf(&text, "{\"schema\": 1, \"view\": \"%s\", \"rows\": [", export->view->name);
    for (size_t i = 0; i < export->rows.count && !ferror(out); i++) {
        buffer_add_string(&text, i ? ",\n" : "\n");
        add_json_row(&text, export->table, export->rows.rows[i], columns);
        export_flush(out, &text);
    }
    buffer_add_string(&text, "\n], \"warnings\": [");
    for (size_t i = 0; i < export->warnings->list.count; i++) {
        buffer_add_string(&text, i ? ",\n" : "\n");
        export_add_json_string(&text, export->warnings->list.items[i]);
    }
    buffer_add_string(&text, "]}\n");
    export_flush(out, &text);
    buffer_free(&text);
}
