#include "report/export.h"

#include "base/display.h"
#include "base/number.h"
#include "base/utf8.h"

/* A longer cell pushes the rest of its own line along, instead of widening every line. */
enum { ALIGNED_WIDTH_MOST = 160, COLUMN_GAP = 2 };

bool export_format_parse(Text name, ExportFormat *format) {
    static const char *const names[] = {"text", "csv", "json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (text_is(name, names[i])) {
            *format = (ExportFormat)i;
            return true;
        }
    }
    return false;
}

void warnings_add(Warnings *warnings, Buffer *words) {
    ARRAY_PUSH(warnings->list, arena_keep(&warnings->arena, words));
}

void warnings_add_problems(Warnings *warnings, const Run *run, Severity at_least) {
    Buffer words = {0};
    ARRAY_EACH(input, run->inputs) {
        ARRAY_EACH(problem, input->problems) {
            if (problem->severity >= at_least) {
                run_describe_problem(run, input, problem, &words);
                warnings_add(warnings, &words);
            }
        }
        if (input->unlisted_problems && at_least < PROBLEM_FATAL) {
            buffer_printf(&words, "%s: and %s more such warning%s", run_text(run, input->path).data,
                          COUNTED(input->unlisted_problems));
            warnings_add(warnings, &words);
        }
    }
}

void warnings_free(Warnings *warnings) {
    ARRAY_FREE(warnings->list);
    arena_free(&warnings->arena);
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

static void write_line(FILE *out, Buffer *line) {
    fwrite(buffer_string(line), 1, line->length, out);
    buffer_clear(line);
}

static void add_text_cell(Buffer *out, Table *table, Row row, size_t column) {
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

void export_add_row(Buffer *out, Table *table, Row row) {
    IdArray columns = exported_columns(table);
    for (size_t i = 0; i < columns.count; i++) {
        buffer_add_string(out, i ? "\t" : "");
        add_text_cell(out, table, row, columns.items[i]);
    }
    ARRAY_FREE(columns);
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
        add_text_cell(field, export->table, export->rows.rows[line - 1], column);
}

static void write_text(FILE *out, const Export *export, const IdArray *columns) {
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
        buffer_truncate(&text, text_trim_end(buffer_text(&text)).length);
        buffer_add_char(&text, '\n');
        write_line(out, &text);
    }
    buffer_free(&field);
    buffer_free(&text);
    free(widths);
}

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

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
        else if (is_control(character) && character != '\n' && character != '\t')
            buffer_printf(out, "\\x%02x", character);
        else
            utf8_add(out, character);
    }
    buffer_add_string(out, quoted ? "\"" : "");
}

static void write_csv(FILE *out, const Export *export, const IdArray *columns) {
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
        write_line(out, &text);
    }
    buffer_free(&text);
}

static bool is_plain_json(char c) {
    return c >= ' ' && c < 0x7f && c != '"' && c != '\\';
}

static void add_json_string(Buffer *out, Text text) {
    buffer_add_char(out, '"');
    for (;;) {
        buffer_add(out, text_take_while(&text, is_plain_json));
        if (!text.length)
            break;
        uint32_t character = utf8_take(&text);
        if (character == '"' || character == '\\')
            buffer_printf(out, "\\%c", (char)character);
        else if (character == '\n')
            buffer_add_string(out, "\\n");
        else if (is_control(character) || (character >= 0x2028 && character <= 0x202e))
            buffer_printf(out, "\\u%04x", character);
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
            add_json_string(out, cell.text);
        else if (cell.type == CELL_NULL)
            buffer_add_string(out, "null");
        else
            cell_add_exact(out, cell);
    }
    buffer_add_char(out, '}');
}

static void write_json(FILE *out, const Export *export, const IdArray *columns) {
    Buffer text = {0};
    buffer_printf(&text, "{\"schema\": 1, \"view\": \"%s\", \"rows\": [", export->view);
    for (size_t i = 0; i < export->rows.count && !ferror(out); i++) {
        buffer_add_string(&text, i ? ",\n" : "\n");
        add_json_row(&text, export->table, export->rows.rows[i], columns);
        write_line(out, &text);
    }
    buffer_add_string(&text, "\n], \"warnings\": [");
    for (size_t i = 0; i < export->warnings->list.count; i++) {
        buffer_add_string(&text, i ? ",\n" : "\n");
        add_json_string(&text, export->warnings->list.items[i]);
    }
    buffer_add_string(&text, "]}\n");
    write_line(out, &text);
    buffer_free(&text);
}

void export_write(FILE *out, const Export *export, ExportFormat format) {
    static void (*const writers[])(FILE *, const Export *,
                                   const IdArray *) = {write_text, write_csv, write_json};
    IdArray columns = exported_columns(export->table);
    writers[format](out, export, &columns);
    ARRAY_FREE(columns);
}
