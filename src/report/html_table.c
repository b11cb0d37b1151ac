#include "report/html_table.h"

#include "base/demangle.h"
#include "base/number.h"
#include "report/html_text.h"
#include "report/readable.h"
#include "table/order.h"

#include <math.h>

/* In characters: what a laptop's window holds, and a name that leaves room for the figures. */
enum { PAGE_WIDTH = 130, SYMBOL_WIDTH = 100 };
/* A browser takes seconds to lay out many more rows. */
enum { ROWS_MOST = 2500 };
/* For a table that is not the report's own. */
enum { SOME_ROWS_BYTES = 60000 };

typedef struct {
    const Export *export;
    IdArray columns;
    size_t bar_source; /* the column whose values the bars draw, or NO_COLUMN */
    size_t bar_after;  /* the column that they follow */
    double largest;
} Layout;

static bool has_values(const Export *export, size_t column) {
    for (size_t i = 0; i < export->rows.count; i++)
        if (table_cell(export->table, export->rows.rows[i], column).type != CELL_NULL)
            return true;
    return false;
}

/* Does nothing if the column is there already, or is empty. */
static void add_missing_column(IdArray *columns, const Export *export, size_t wanted,
                               size_t position) {
    ARRAY_EACH(column, *columns)
        if (*column == wanted)
            return;
    if (wanted == NO_COLUMN || !has_values(export, wanted))
        return;
    ARRAY_PUSH(*columns, 0);
    memmove(columns->items + position + 1, columns->items + position,
            (columns->count - 1 - position) * sizeof *columns->items);
    columns->items[position] = (uint32_t)wanted;
}

/* The screen may name a row's function or pattern in a heading or a label. Here it needs
 * a column. */
static size_t find_owner_column(const Table *table) {
    size_t owner = column_find(table->columns, table->column_count, TEXT("function"));
    return owner == NO_COLUMN ? column_find(table->columns, table->column_count, TEXT("pattern"))
                              : owner;
}

static size_t find_bar_source(const Table *table) {
    for (size_t column = 0; column < table->column_count; column++)
        if (unit_is_bar(table->columns[column].unit) && table->columns[column].rank)
            return column;
    size_t main = table->main_column;
    bool is_amount = main != NO_COLUMN && unit_is_number(table->columns[main].unit);
    return is_amount && !table->pairs && !table->rows_are_unlike ? main : NO_COLUMN;
}

static Layout lay_out(const Export *export) {
    Table *table = export->table;
    Layout layout = {export, .bar_source = NO_COLUMN, .bar_after = NO_COLUMN};
    if (export->chosen) {
        ARRAY_EACH(column, *export->chosen)
            ARRAY_PUSH(layout.columns, *column);
        return layout;
    }
    layout.columns = readable_columns(export, PAGE_WIDTH);
    if (!table->pairs)
        add_missing_column(&layout.columns, export, table->main_column, layout.columns.count);
    if (export->rows.count > 1)
        layout.bar_source = find_bar_source(table);
    for (size_t i = 0; layout.bar_source != NO_COLUMN && i < export->rows.count; i++)
        layout.largest =
            fmax(layout.largest,
                 fabs(cell_number(table_cell(table, export->rows.rows[i], layout.bar_source))));
    ARRAY_EACH(column, layout.columns)
        if (layout.largest > 0 && *column <= layout.bar_source)
            layout.bar_after = *column;
    add_missing_column(&layout.columns, export, find_owner_column(table), 0);
    return layout;
}

static void add_headings(Buffer *out, const Layout *layout) {
    Buffer heading = {0};
    buffer_add_string(out, "<thead><tr>");
    ARRAY_EACH(column, layout->columns) {
        const Column *declared = &layout->export->table->columns[*column];
        readable_set_heading(&heading, declared);
        buffer_printf(out, "<th%s title=\"", unit_is_number(declared->unit) ? " class=\"n\"" : "");
        html_add_text(out, text_of(declared->help));
        buffer_add_string(out, "\">");
        html_add_text(out, buffer_text(&heading));
        buffer_add_string(out, *column == layout->bar_after ? "<th>" : "");
    }
    buffer_add_string(out, "</thead>\n");
    buffer_free(&heading);
}

static void add_bar_cell(Buffer *out, const Layout *layout, Row row) {
    Table *table = layout->export->table;
    CellStyle style = table_style(table, row, layout->bar_source);
    double value = style.blank ? 0 : cell_number(table_cell(table, row, layout->bar_source));
    buffer_add_string(out, "<td>");
    if (style.unit == UNIT_CHANGE_BAR)
        html_add_change_bar(out, value, style.tone);
    else
        html_add_bar(out, value * 100 / layout->largest, style.tone);
}

/* Text that is longer than this may wrap, and is given room for it. */
enum { UNWRAPPED_LENGTH = 32 };

static void open_cell(Buffer *out, Cell value, CellStyle style, size_t length) {
    Buffer classes = {0};
    if (unit_is_number(style.unit))
        buffer_add_string(&classes, "n");
    else if (length > UNWRAPPED_LENGTH)
        buffer_add_string(&classes, "long");
    Tone tone = value.type == CELL_NULL ? TONE_DIM : style.tone;
    if (tone != TONE_PLAIN) {
        buffer_separate(&classes, " ");
        buffer_add_string(&classes, html_tone_class(tone));
    }
    buffer_add_string(out, "<td");
    if (classes.length)
        buffer_printf(out, " class=\"%s\"", buffer_string(&classes));
    if (cell_is_number(value))
        buffer_printf(out, " data-v=\"%.*g\"", value.type == CELL_REAL ? 6 : 17,
                      cell_number(value));
    buffer_add_char(out, '>');
    buffer_free(&classes);
}

static void add_cell(Buffer *out, const Export *export, Row row, size_t column) {
    Table *table = export->table;
    CellStyle style = table_style(table, row, column);
    Cell value = table_cell(table, row, column);
    Buffer whole = {0}, shortened = {0};
    if (!style.blank || value.type != CELL_NULL)
        readable_set_cell(&whole, export, row, column);
    Text words = buffer_text(&whole);
    if (style.unit == UNIT_SYMBOL && !export->chosen) {
        symbol_add_shortened(&shortened, words, SYMBOL_WIDTH);
        words = buffer_text(&shortened);
    }
    open_cell(out, value, style, words.length);
    if (column == table->label_column)
        buffer_repeat(out, "&emsp;", table_depth(table, row));
    html_add_excerpt(out, words, HTML_PROSE_WIDTH);
    buffer_free(&whole);
    buffer_free(&shortened);
}

/* HTML needs no end tags for rows and cells, and without them a page holds more rows. */
static void add_row(Buffer *out, const Layout *layout, Row row) {
    size_t depth = table_depth(layout->export->table, row);
    if (depth)
        buffer_printf(out, "<tr data-depth=\"%zu\">", depth);
    else
        buffer_add_string(out, "<tr>");
    ARRAY_EACH(column, layout->columns) {
        add_cell(out, layout->export, row, *column);
        if (*column == layout->bar_after)
            add_bar_cell(out, layout, row);
    }
    buffer_add_char(out, '\n');
}

size_t html_add_table(Buffer *out, const Export *export, size_t bytes_most) {
    if (!export->rows.count)
        return 0;
    Layout layout = lay_out(export);
    buffer_add_string(out, "<div class=\"rows\" tabindex=\"0\"><table>");
    add_headings(out, &layout);
    buffer_add_string(out, "<tbody>\n");
    size_t added = 0;
    for (; added < MIN(export->rows.count, ROWS_MOST); added++) {
        size_t start = out->length;
        add_row(out, &layout, export->rows.rows[added]);
        if (out->length > bytes_most) {
            buffer_truncate(out, start);
            break;
        }
    }
    buffer_add_string(out, "</tbody></table></div>\n");
    ARRAY_FREE(layout.columns);
    return added;
}

void html_add_one_row(Buffer *out, Table *table, Row row) {
    IdArray wanted = {0};
    html_add_table(out, &(Export){.table = table, .rows = {&row, 1}, .wanted = &wanted},
                   out->length + SOME_ROWS_BYTES);
}

void html_add_some_rows(Buffer *out, Table *table, Row first, size_t rows_most) {
    Row *sorted = order_rows(table, table->order, NULL);
    Outline outline = outline_build(table, sorted, NULL);
    IdArray rows = {0}, wanted = {0};
    outline_flatten(&outline, NULL, &rows);
    size_t start = 0;
    while (first != NO_ROW && rows.items[start] != first)
        start++;
    Export export = {.table = table,
                     .rows = {rows.items + start, MIN(rows.count - start, rows_most)},
                     .wanted = &wanted};
    size_t added = html_add_table(out, &export, out->length + SOME_ROWS_BYTES);
    if (added < rows.count)
        html_add_left_out(out, "%s other row%s left out.", COUNTED(rows.count - added));
    ARRAY_FREE(rows);
    outline_free(&outline);
    free(sorted);
}
