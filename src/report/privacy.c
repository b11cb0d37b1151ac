#include "report/privacy.h"

Cell privacy_cell(Table *table, Row row, size_t column, Buffer *storage) {
    Cell cell = table_cell(table, row, column);
    if (cell.type != CELL_TEXT)
        return cell;
    if (column_is_private(&table->columns[column])) {
        buffer_clear(storage);
        table->columns[column].add_stand_in(storage, cell.text);
        return cell_string(buffer_string(storage));
    }
    Text for_others = table_style(table, row, column).for_others;
    return for_others.data ? cell_text(for_others) : cell;
}

Text privacy_paragraph(const Paragraph *paragraph) {
    return paragraph->for_others.data ? paragraph->for_others : paragraph->text;
}
