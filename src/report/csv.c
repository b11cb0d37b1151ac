/* CSV as in RFC 4180, with no text that a spreadsheet would take for a formula. */
#include "base/display.h"
#include "base/utf8.h"
#include "report/writers.h"

static bool is_white(char c) {
    return char_is_blank(c) || c == '\r' || c == '\n';
}

static bool could_be_formula(Text text) {
    bool starts_white = text_take_while(&text, is_white).length > 0;
    return (text.length && text.data[0] && strchr("=+-@", text.data[0])) ||
           (starts_white && !text.length);
}

static void add_csv_text(Buffer *out, Text text) {
    bool quoted = !text.length; /* which tells it from null */
    for (size_t i = 0; i < text.length; i++)
        quoted |= text.data[i] == '"' || text.data[i] == ',' || text.data[i] == ';' ||
                  (text.data[i] != ' ' && is_white(text.data[i]));
    buffer_add_string(out, quoted ? "\"" : "");
    buffer_add_string(
        out,
        could_be_formula(text) || text_starts(text, "\t") || text_starts(text, "\r") ? "'" : "");
    while (text.length) {
        uint32_t character = utf8_take(&text);
        if (character == '"')
            buffer_add_string(out, "\"\"");
        else if (!display_is_control(character) || character == '\n' || character == '\t')
            utf8_add(out, character);
        else if (character < 0xa0)
            buffer_printf(out, "\\x%02x", character);
        else
            buffer_printf(out, character > 0xffff ? "\\U%08x" : "\\u%04x", character);
    }
    buffer_add_string(out, quoted ? "\"" : "");
}

void export_write_csv(FILE *out, const Export *export, const IdArray *columns) {
    Buffer text = {0};
    for (size_t line = 0; line <= export->rows.count && !ferror(out); line++) {
        for (size_t i = 0; i < columns->count; i++) {
            Cell cell =
                line ? table_cell(export->table, export->rows.rows[line - 1], columns->items[i])
                     : cell_string(export->table->columns[columns->items[i]].name);
            buffer_add_string(&text, i ? "," : "");
            if (cell.type == CELL_TEXT)
                add_csv_text(&text, cell.text);
            else
                cell_add_exact(&text, cell);
        }
        buffer_add_string(&text, "\r\n");
        export_flush(out, &text);
    }
    buffer_free(&text);
}
