#include "report/readable.h"

#include "base/display.h"
#include "report/privacy.h"

/* A page wraps long cells, so none counts as wider than this. */
enum { WRAPPED_WIDTH = 30 };

void readable_set_cell(Buffer *cell, const Export *export, Row row, size_t column) {
    Table *table = export->table;
    buffer_clear(cell);
    if (table->parents && !export->chosen && column == table->label_column) {
        table_add_readable(table, row, column, cell);
        return;
    }
    CellStyle style = table_style(table, row, column);
    if (table->parents && !export->chosen && style.blank)
        return;
    Buffer storage = {0};
    bool is_asked_for = export->chosen && column_is_private(&table->columns[column]);
    Cell value =
        is_asked_for ? table_cell(table, row, column) : privacy_cell(table, row, column, &storage);
    cell_add_readable(cell, value, style.unit, table->columns[column].is_signed);
    buffer_free(&storage);
}

void readable_set_heading(Buffer *heading, const Column *column) {
    buffer_set(heading, text_of(column->group ? column->group : column->heading));
    if (column->group)
        buffer_printf(heading, " (%s)", column->heading);
}

/* 0 if no row has a value. A heading wraps at its spaces. */
static size_t width_of(const Export *export, size_t column) {
    size_t width = 0;
    Buffer cell = {0};
    for (size_t i = 0; i < export->rows.count && width < WRAPPED_WIDTH; i++) {
        if (table_cell(export->table, export->rows.rows[i], column).type == CELL_NULL)
            continue;
        readable_set_cell(&cell, export, export->rows.rows[i], column);
        width = MAX(width, MAX(display_width_up_to(buffer_text(&cell), WRAPPED_WIDTH), 1));
    }
    buffer_free(&cell);
    const Column *declared = &export->table->columns[column];
    return width ? MAX(width, strlen(declared->group ? declared->group : declared->heading)) + 3
                 : 0;
}

/* There is no detail pane, so the place and what the filters test always show. A comparison's marks
 * are told by its `change` column, in words. */
static unsigned rank_of(const Export *export, size_t column) {
    const Column *declared = &export->table->columns[column];
    if (declared->shown == SHOWN_NOWHERE || unit_is_bar(declared->unit) ||
        (export->table->pairs && declared->shown == SHOWN_ON_SCREEN))
        return 0;
    ARRAY_EACH(wanted, *export->wanted)
        if (*wanted == column && column_is_measure(declared))
            return 1;
    Text name = text_of(declared->name);
    bool is_place = declared->rank && (text_is(name, "file") || text_is(name, "line"));
    return is_place || (export->table->pairs && text_is(name, "change")) ? 1 : declared->rank;
}

/* As on the screen, the highest ranks give way first. A rank comes whole, and so do both sides of a
 * measure. */
IdArray readable_columns(const Export *export, size_t page_width) {
    const Table *table = export->table;
    bool *fits = MEMORY_NEW(bool, table->column_count);
    size_t used = 0;
    unsigned last_rank = 1;
    for (unsigned rank = 1; rank <= UINT8_MAX && used <= page_width; rank++) {
        for (size_t column = 0; column < table->column_count; column++) {
            if (rank_of(export, column) != rank)
                continue;
            size_t width = width_of(export, column);
            fits[column] = width || table->columns[column].rank == 1;
            used += width;
        }
        last_rank = used <= page_width ? rank : last_rank;
    }
    IdArray columns = {0};
    for (uint32_t column = 0; column < table->column_count; column++)
        if (fits[column] && rank_of(export, column) <= last_rank)
            ARRAY_PUSH(columns, column);
    free(fits);
    return columns;
}
