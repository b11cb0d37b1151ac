/* The text format: aligned columns under a header. */
#include "base/display.h"
#include "report/runner.h"
#include "report/writers.h"

/* A longer cell pushes the rest of its own line along, instead of widening every line. */
enum { ALIGNED_WIDTH_MOST = 160, COLUMN_GAP = 2 };

void export_add_text_cell(Buffer *out, Table *table, Row row, size_t column) {
    Cell cell = table_cell(table, row, column);
    Unit unit = cell_is_number(cell) ? table_style(table, row, column).unit : UNIT_TEXT;
    if (cell.type == CELL_TEXT)
        display_add(out, cell.text);
    else if (cell.type == CELL_NULL)
        buffer_add_char(out, '-');
    else if (cell.type == CELL_REAL)
        buffer_printf(out, "%.*f", unit == UNIT_SECONDS ? 6 : 2, cell.real);
    else if (unit == UNIT_HEX)
        buffer_printf(out, "0x%llx", (unsigned long long)cell.integer);
    else
        cell_add_exact(out, cell);
}

/* Line 0 is the header. */
static void set_text_field(Buffer *field, const Export *export, size_t line, size_t column) {
    buffer_clear(field);
    Cell cell = line ? table_cell(export->table, export->rows.rows[line - 1], column)
                     : cell_string(export->table->columns[column].name);
    if (cell.type == CELL_TEXT)
        display_add_cut(field, cell.text, export->cuts_long_text ? ALIGNED_WIDTH_MOST : SIZE_MAX,
                        CUT_END);
    else
        export_add_text_cell(field, export->table, export->rows.rows[line - 1], column);
}

void export_write_text(FILE *out, const Export *export, const IdArray *columns) {
    size_t *widths = MEMORY_NEW(size_t, columns->count);
    Buffer field = {0}, text = {0};
    for (size_t line = 0; line <= export->rows.count; line++) {
        for (size_t i = 0; i < columns->count; i++) {
            set_text_field(&field, export, line, columns->items[i]);
            size_t width = display_width(buffer_text(&field));
            widths[i] = width <= ALIGNED_WIDTH_MOST ? MAX(widths[i], width) : widths[i];
        }
    }
    for (size_t line = 0; line <= export->rows.count && !ferror(out); line++) {
        for (size_t i = 0; i < columns->count; i++) {
            set_text_field(&field, export, line, columns->items[i]);
            size_t padding = widths[i] - display_width_up_to(buffer_text(&field), widths[i]);
            bool right = unit_is_number(export->table->columns[columns->items[i]].unit);
            buffer_repeat(&text, " ", right ? padding : 0);
            buffer_add(&text, buffer_text(&field));
            buffer_repeat(&text, " ", (right ? 0 : padding) + COLUMN_GAP);
        }
        buffer_clear(&field);
        runner_add_defused(&field, text_trim_end(buffer_text(&text)));
        buffer_add_char(&field, '\n');
        export_flush(out, &field);
        buffer_clear(&text);
    }
    buffer_free(&field);
    buffer_free(&text);
    free(widths);
}
