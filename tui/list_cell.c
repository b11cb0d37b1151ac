#include "tui/list_cell.h"

#include "app/diff.h"
#include "app/page.h"
#include "base/demangle.h"
#include "base/path.h"

double list_cell_weighed_count(Table *table, Row row) {
    size_t column = layout_count_column(table);
    if (column == NO_COLUMN)
        return 0;
    double count = cell_number(table_cell(table, row, column));
    return table->columns[column].sample_weight > 0 ? count * table->columns[column].sample_weight
                                                    : count;
}

void list_cell_draw_bar(const DrawnRow *drawn, size_t column, Pen cell) {
    CellStyle style = table_style(drawn->table, drawn->row, column);
    Cell value = table_cell(drawn->table, drawn->row, column);
    double largest = drawn->pane->layout.columns.items[column].largest;
    if (drawn->pane->bar_scale > 0) {
        value = cell_real(list_cell_weighed_count(drawn->table, drawn->row));
        largest = drawn->pane->bar_scale;
    }
    Tone tone = style.tone == TONE_PLAIN || style.tone == TONE_STRONG ? TONE_ACCENT : style.tone;
    if (value.type == CELL_NULL || style.blank)
        return;
    if (style.unit == UNIT_CHANGE_BAR)
        pen_change_bar(&cell, tone, cell_number(value));
    else if (largest > 0)
        pen_bar(&cell, tone, cell_number(value) * 100 / largest);
}

size_t list_cell_label_lines(Table *table, Row row, size_t width) {
    Buffer label = {0};
    table_add_readable(table, row, table->label_column, &label);
    size_t lines = 0;
    for (Text rest = buffer_text(&label); rest.length && lines <= WRAPPED_LINES_MOST; lines++)
        page_take_line(&rest, width);
    buffer_free(&label);
    return MAX(lines, 1);
}

static Text wrapped_line(Text label, size_t line, size_t width) {
    for (size_t i = 0; i < line; i++)
        page_take_line(&label, width);
    return line + 1 < WRAPPED_LINES_MOST ? page_take_line(&label, width) : label;
}

/* A path loses whole folders, as long as its name fits. */
static void add_shortened_path(Buffer *out, Text path, size_t width) {
    size_t parts = 0;
    bool fits = display_width_up_to(path, width + 1) <= width;
    while (!fits && display_width_up_to(path_ending(path, parts + 1), width) + 2 <= width)
        parts++;
    Text name = path_ending(path, MAX(parts, 1));
    buffer_add_string(out, parts ? "…/" : "");
    display_add_cut(out, fits ? path : name, width, CUT_START);
}

/* In an outline of a source file or a listing, a label that holds the row's own line is source
 * code. */
static bool ink_source(const DrawnRow *drawn, Text label, Ink *inks) {
    Table *table = drawn->table;
    if ((!table->parents && !table->margin_width) || table->order.column != NO_COLUMN)
        return false;
    SourcePlace place = table_place(table, drawn->row);
    if (!place.file || !place.line || place.line > place.file->line_count)
        return false;
    Buffer line = {0};
    display_expand_tabs(&line, text_head(place.file->lines[place.line - 1], label.length));
    Text code = text_head(text_trim(buffer_text(&line)), 20);
    size_t start = code.length ? text_search(label, code) : TEXT_NOT_FOUND;
    buffer_free(&line);
    if (start == TEXT_NOT_FOUND)
        return false;
    syntax_ink(drawn->pane->highlighter, place.file, place.line, text_from(label, start),
               inks + start);
    return true;
}

/* A word that the row's shape lacks, such as an address or a register's name, is no change. */
static void unmark_shapeless_words(const DrawnRow *drawn, Text label, Ink *inks) {
    Buffer shape = {0};
    table_add_shape(drawn->table, drawn->row, &shape);
    for (Text rest = label; rest.length;) {
        size_t start = label.length - rest.length;
        text_take_while(&rest, char_is_not_word);
        Text word = text_take_while(&rest, char_is_word);
        if (!word.length || text_search(buffer_text(&shape), word) == TEXT_NOT_FOUND)
            inks_set_emphasis(inks, start, label.length - rest.length, EMPHASIS_NONE);
    }
    buffer_free(&shape);
}

static void mark_changed_words(const DrawnRow *drawn, Text label, Ink *inks) {
    Table *opposite = drawn->pane->opposite->table;
    Buffer other = {0};
    table_add_readable(opposite, drawn->partner, opposite->label_column, &other);
    diff_mark_words(inks, label, buffer_text(&other));
    buffer_free(&other);
    if (drawn->table->ops->shape)
        unmark_shapeless_words(drawn, label, inks);
}

static void write_text(const DrawnRow *drawn, size_t column, Pen cell, Tone tone, Text text) {
    text = text_head(text, 8 * pen_room(&cell));
    Ink *inks = MEMORY_NEW(Ink, text.length + 1);
    bool is_label = column == drawn->table->label_column;
    if (!drawn->recedes && !(is_label && ink_source(drawn, text, inks)))
        inks_tone_marks(inks, text);
    if (is_label && drawn->differs)
        mark_changed_words(drawn, text, inks);
    inks_mark_matches(inks, text, drawn->pane->found);
    pen_write_inked(&cell, tone, text, inks);
    free(inks);
}

/* A row that spans the columns is a heading or a line of source. */
static bool can_shorten(const DrawnRow *drawn, size_t column) {
    Table *table = drawn->table;
    return column == table->label_column && table_of_view(table)->ops->shorten &&
           !table_style(table, drawn->row, column).spans_row;
}

static Text fit_text(const DrawnRow *drawn, size_t column, Unit unit, Text text, size_t width,
                     Buffer *shortened) {
    if (drawn->table->wraps_label && column == drawn->table->label_column)
        return wrapped_line(text, drawn->line, width);
    if (can_shorten(drawn, column) && display_width_up_to(text, width + 1) > width)
        table_of_view(drawn->table)->ops->shorten(text, width, shortened);
    else if (unit == UNIT_SYMBOL)
        symbol_add_shortened(shortened, text, width);
    else if (unit == UNIT_PATH)
        add_shortened_path(shortened, text, width);
    else
        return text;
    return buffer_text(shortened);
}

void list_cell_draw(const DrawnRow *drawn, size_t column, Pen cell) {
    Table *table = drawn->table;
    const Column *declared = &table->columns[column];
    CellStyle style = table_style(table, drawn->row, column);
    Cell value = table_cell(table, drawn->row, column);
    if (unit_is_bar(style.unit)) {
        list_cell_draw_bar(drawn, column, cell);
        return;
    }
    bool is_difference = declared->is_signed && cell_is_number(value);
    if (drawn->recedes && is_difference && cell_number(value) == 0)
        return;
    if ((value.type == CELL_NULL && column != table->label_column) ||
        (drawn->recedes && !is_difference))
        style.tone = TONE_DIM;
    if (declared->has_gauge && pen_room(&cell) > GAUGE_WIDTH) {
        Pen gauge = cell;
        cell.end -= GAUGE_WIDTH + 1;
        gauge.column = cell.end + 1;
        pen_bar(&gauge, style.tone, cell_number(value));
    }
    Buffer text = {0}, shortened = {0};
    table_add_readable(table, drawn->row, column, &text);
    if (list_cell_is_right_aligned(declared))
        pen_write_right(&cell, style.tone, buffer_text(&text));
    else
        write_text(
            drawn, column, cell, style.tone,
            fit_text(drawn, column, style.unit, buffer_text(&text), pen_room(&cell), &shortened));
    buffer_free(&text);
    buffer_free(&shortened);
}
