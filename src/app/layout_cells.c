#include "app/layout_cells.h"

#include "base/display.h"

#include <math.h>

enum { SAMPLE_ROWS = 150 };

static void note_change(Layout *layout, Table *table, Row row, size_t column) {
    if (layout->columns.items[column].has_changes || !is_side_b(table, column) ||
        cell_equal(table_cell(table, row, column), table_cell(table, row, column - 1)))
        return;
    for (size_t other = 0; other < table->column_count; other++)
        if (table->columns[other].group == table->columns[column].group &&
            !is_difference(&table->columns[other]))
            layout->columns.items[other].has_changes = true;
}

/* What one pass over rows needs for each column. */
typedef struct {
    bool is_wanted;
    uint32_t cells, by_width[TEXT_MOST + 1];
} Sample;

static size_t common_width(const Sample *sample) {
    size_t width = TEXT_MOST;
    for (uint32_t wider = 0; width && (wider += sample->by_width[width]) <= sample->cells / 10;)
        width--;
    return width;
}

static void note_text(ColumnWidth *own, Text text) {
    if (!own->first_text)
        own->first_text = text_hash(text);
    own->varies = own->varies || own->first_text != text_hash(text);
}

static bool is_value(const Column *column, Cell cell) {
    bool is_zero = cell_is_number(cell) && cell_number(cell) == 0;
    return cell.type != CELL_NULL && !(is_zero && column_is_measure(column));
}

static void measure_row(Layout *layout, Table *table, Row row, Sample *samples, Buffer *text) {
    if (row == NO_ROW || table_style(table, row, table->label_column).spans_row)
        return;
    for (size_t column = 0; column < table->column_count; column++) {
        if (!samples[column].is_wanted)
            continue;
        ColumnWidth *own = &layout->columns.items[column];
        bool is_label = column == table->label_column;
        Cell cell = table_cell(table, row, column);
        own->has_values |= is_label || is_value(&table->columns[column], cell);
        own->largest = fmax(own->largest, cell_number(cell));
        own->has_changes |= is_difference(&table->columns[column]) && cell_number(cell) != 0;
        note_change(layout, table, row, column);
        if (unit_is_bar(table->columns[column].unit))
            continue;
        buffer_clear(text);
        table_add_readable(table, row, column, text);
        size_t width = display_width_up_to(buffer_text(text), TEXT_MOST) +
                       (is_label ? layout_indent(table, row, TEXT_MOST / 8) : 0);
        width += table->columns[column].has_gauge ? GAUGE_WIDTH + 1 : 0;
        own->natural = MAX(own->natural, width);
        note_text(own, buffer_text(text));
        samples[column].cells += width > 0;
        samples[column].by_width[MIN(width, TEXT_MOST)]++;
    }
}

/* The largest row is rarely among those that are sampled, unless the list is sorted by size. */
static void find_largest(Layout *layout, const Listing *listing) {
    enum { ROWS_MOST = 20000 };
    Table *table = listing->table;
    for (size_t column = 0; column < table->column_count; column++) {
        double *largest = &layout->columns.items[column].largest;
        for (Row row = 0;
             table->columns[column].unit == UNIT_BAR && row < MIN(table->row_count, ROWS_MOST);
             row++)
            *largest = fmax(*largest, cell_number(table_cell(table, row, column)));
    }
}

static void measure(Layout *layout, const Listing *listing, Sample *samples, size_t height) {
    Buffer text = {0};
    size_t count = listing->visible.count, cursor = listing->cursor;
    for (size_t i = cursor - MIN(cursor, height); i < MIN(count, cursor + height); i++)
        measure_row(layout, listing->table, listing->visible.items[i], samples, &text);
    /* Rows from all over the list, so that the widths rarely change later. */
    for (size_t i = 0; layout->generation != listing->generation && i < count;
         i += i < SAMPLE_ROWS ? 1 : 1 + count / SAMPLE_ROWS)
        measure_row(layout, listing->table, listing->visible.items[i], samples, &text);
    buffer_free(&text);
}

void layout_measure_cells(Layout *layout, const Listing *listing, size_t height) {
    const Table *table = listing->table;
    bool is_new = layout->generation != listing->generation;
    if (is_new)
        layout->columns.count = 0;
    ARRAY_COVER(layout->columns, table->column_count);
    Sample *samples = MEMORY_NEW(Sample, table->column_count);
    for (size_t column = 0; column < table->column_count; column++)
        samples[column].is_wanted =
            can_show(table, column) && (table->columns[column].rank || layout->scrolled ||
                                        column == listing_order(listing).column);
    measure(layout, listing, samples, height);
    for (size_t column = 0; is_new && column < table->column_count; column++)
        layout->columns.items[column].common = common_width(&samples[column]);
    free(samples);
    if (is_new)
        find_largest(layout, listing);
}
