#include "tui/list_pane.h"

#include "base/demangle.h"

size_t list_pane_heading_lines(const Table *table) {
    return table->pairs ? 2 : 1;
}

static bool is_right_aligned(Unit unit) {
    return unit_is_number(unit) && !unit_is_bar(unit);
}

/* Arrows and brackets tie rows to their neighbours, so they need every row, in its own order. */
static size_t margin_width(const Listing *listing) {
    const Table *table = listing->table;
    SortOrder order = listing_order(listing);
    bool whole = order.column == NO_COLUMN && !order.descending &&
                 listing->outline.count == table->row_count;
    return whole && table->ops->margin && table->margin_width ? table->margin_width + 1 : 0;
}

static size_t lead_width(const ListPane *pane, const Listing *listing) {
    return margin_width(listing) + (pane->mark ? 2 : 0);
}

static Pen take_column(Pen *line, const ListPane *pane, const Table *table, size_t column) {
    Pen cell = pen_take(line, pane->layout.columns.items[column].width);
    if (pane->layout.columns.items[column].width)
        pen_take(line, layout_gap(table, column));
    return cell;
}

static void draw_groups(const ListPane *pane, const Table *table, Pen line) {
    for (size_t column = 0; column < table->column_count;) {
        const char *group = table->columns[column].group;
        Pen span = take_column(&line, pane, table, column++);
        for (; group && column < table->column_count && table->columns[column].group == group;
             column++) {
            Pen next = take_column(&line, pane, table, column);
            span.column = pen_room(&span) ? span.column : next.column;
            span.end = pen_room(&next) ? next.end : MAX(span.end, span.column);
        }
        if (!group)
            continue;
        pen_write(&span, TONE_STRONG, text_of(group));
        pen_take(&span, 1);
        pen_fill(&span, TONE_DIM, "─");
    }
}

static void draw_headings(const ListPane *pane, const Listing *listing, Pen line) {
    const Table *table = listing->table;
    SortOrder order = listing_order(listing);
    Buffer heading = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        Pen cell = take_column(&line, pane, table, column);
        if (!pen_room(&cell))
            continue;
        if (column == table->label_column && table->parents)
            pen_take(&cell, 2);
        buffer_set(&heading, text_of(table->columns[column].heading));
        if (column == order.column)
            buffer_add_string(&heading, order.descending ? "▼" : "▲");
        Tone tone = column == order.column ? TONE_ACCENT : TONE_STRONG;
        (is_right_aligned(table->columns[column].unit) ? pen_write_right : pen_write)(
            &cell, tone, buffer_text(&heading));
    }
    buffer_free(&heading);
}

static void draw_fold_mark(Pen *cell, const Listing *listing, Row row, size_t label_width) {
    Pen indent = pen_take(cell, layout_indent(listing->table, row, label_width));
    if (listing_has_children(listing, row))
        pen_write_right(&indent, TONE_DIM, listing->unfolded[row] ? TEXT("▾ ") : TEXT("▸ "));
}

static void draw_cell(Pen *cell, Table *table, Row row, size_t column, Buffer *text) {
    CellStyle style = table_style(table, row, column);
    Cell value = table_cell(table, row, column);
    if (unit_is_bar(style.unit)) {
        /* Reversed, a bar would show what it leaves empty. */
        cell->emphasis = EMPHASIS_NONE;
        Pen background = *cell;
        pen_fill(&background, TONE_PLAIN, " ");
        if (value.type != CELL_NULL && !style.blank)
            (style.unit == UNIT_BAR ? pen_bar : pen_change_bar)(
                cell, style.tone ? style.tone : TONE_ACCENT, cell_number(value));
        return;
    }
    buffer_clear(text);
    table_add_readable(table, row, column, text);
    if (value.type == CELL_NULL && column != table->label_column)
        style.tone = TONE_DIM;
    if (is_right_aligned(table->columns[column].unit)) {
        pen_write_right(cell, style.tone, buffer_text(text));
    } else if (style.unit == UNIT_SYMBOL) {
        Buffer shortened = {0};
        symbol_add_shortened(&shortened, buffer_text(text), pen_room(cell));
        pen_write(cell, style.tone, buffer_text(&shortened));
        buffer_free(&shortened);
    } else {
        pen_write_cut(cell, style.tone, buffer_text(text),
                      style.unit == UNIT_PATH ? CUT_START : CUT_END);
    }
}

static void draw_row(const ListPane *pane, const Listing *listing, Row row, Pen line,
                     Buffer *text) {
    Table *table = listing->table;
    Pen margin = pen_take(&line, margin_width(listing));
    if (pen_room(&margin)) {
        buffer_clear(text);
        table->ops->margin(table, row, listing_row(listing), text);
        pen_write(&margin, TONE_ACCENT, buffer_text(text));
    }
    if (row == listing_row(listing)) {
        line.emphasis = pane->dimmed ? EMPHASIS_RESTING : EMPHASIS_SELECTED;
        Pen background = line;
        pen_fill(&background, TONE_PLAIN, " ");
    }
    if (pane->mark)
        pen_printf(&line, TONE_ACCENT, "%c ", pane->mark(pane->context, table, row));
    bool spans = table_style(table, row, table->label_column).spans_row;
    for (size_t column = 0; column < table->column_count; column++) {
        Pen cell = take_column(&line, pane, table, column);
        if (!pen_room(&cell) || (spans && column > table->label_column))
            continue;
        if (column == table->label_column) {
            draw_fold_mark(&cell, listing, row, pen_room(&cell));
            cell.end = spans ? line.end : cell.end;
        }
        draw_cell(&cell, table, row, column, text);
    }
}

/* A short move scrolls as little as it can; a jump lands in the middle. */
static void scroll_to_cursor(ListPane *pane, const Listing *listing, size_t height) {
    size_t cursor = listing->cursor, context = MIN(height / 4, 2);
    if (cursor + 1 < pane->top || cursor > pane->top + height)
        pane->top = cursor - MIN(cursor, height / 2);
    if (cursor < pane->top + context)
        pane->top = cursor - MIN(cursor, context);
    if (cursor + context >= pane->top + height)
        pane->top = cursor + context + 1 - height;
    pane->top = MIN(pane->top, listing->visible.count - MIN(listing->visible.count, height));
}

void list_pane_draw(ListPane *pane, const Listing *listing, Area area) {
    size_t heading_lines = list_pane_heading_lines(listing->table),
           lead = lead_width(pane, listing);
    Area headings = area_take_top(&area, area.height > heading_lines ? heading_lines : 0);
    size_t old_top = pane->top;
    scroll_to_cursor(pane, listing, MAX(area.height, 1));
    int moved = (int)(pane->top - old_top);
    if (margin_width(listing) && moved && (size_t)abs(moved) < area.height / 2 &&
        area.height == pane->rows.height)
        draw_scroll(area, moved);
    pane->rows = area;
    layout_update(&pane->layout, listing, pane->top, area.height,
                  area.width - MIN(lead, area.width));
    for (size_t i = 0; i < headings.height; i++) {
        Pen line = pen_at(headings, i);
        pen_take(&line, lead);
        if (listing->table->caption.length)
            pen_write(&line, TONE_STRONG, listing->table->caption);
        else if (i + 1 < heading_lines)
            draw_groups(pane, listing->table, line);
        else
            draw_headings(pane, listing, line);
    }
    Buffer text = {0};
    for (size_t i = 0; i < area.height && pane->top + i < listing->visible.count; i++)
        draw_row(pane, listing, listing->visible.items[pane->top + i], pen_at(area, i), &text);
    buffer_free(&text);
}

bool list_pane_shows_whole(const ListPane *pane, Table *table, Row row, size_t column) {
    size_t width =
        column < pane->layout.columns.count ? pane->layout.columns.items[column].width : 0;
    Buffer text = {0};
    table_add_readable(table, row, column, &text);
    bool whole = width && display_width_up_to(buffer_text(&text), width + 1) <= width;
    buffer_free(&text);
    return whole;
}

void list_pane_free(ListPane *pane) {
    layout_free(&pane->layout);
}
