#include "tui/list_pane.h"

#include "app/diff.h"
#include "table/compare.h"
#include "table/loop_margin.h"
#include "tui/draw.h"
#include "tui/list_cell.h"

size_t list_pane_heading_lines(const Table *table) {
    if (table->caption.length)
        return 0;
    return table->pairs ? 2 : 1;
}

/* Arrows and brackets tie rows to their neighbours, so they need every row, in its own order. */
static bool has_margin(const Listing *listing) {
    const Table *table = listing->table;
    SortOrder order = listing_order(listing);
    bool whole = order.column == NO_COLUMN && !order.descending &&
                 listing->outline.count == table->row_count;
    return whole && table->row_count && table->ops->margin && table->margin_width;
}

static bool has_cycles(const Listing *listing) {
    const Table *own = table_of_view(listing->table);
    return own->parents && own->ops->closes_cycle && listing->outline.starts;
}

size_t list_pane_margin_width(const Listing *listing) {
    enum { CYCLE_WIDTH = 2 };
    if (has_cycles(listing))
        return CYCLE_WIDTH;
    return has_margin(listing) ? listing->table->margin_width + 1 : 0;
}

/* A line from each row that closes a cycle back up to its root. */
static const char *cycle_line(const Listing *listing, size_t position) {
    enum { ROWS_AHEAD_MOST = 2000 };
    Table *table = listing->table;
    const Row *rows = listing->visible.items;
    size_t end = MIN(listing->visible.count, position + ROWS_AHEAD_MOST);
    bool goes_on = false;
    for (size_t i = position + 1; i < end && !goes_on && table_parent(table, rows[i]) != NO_ROW;
         i++)
        goes_on = table_closes_cycle(table, rows[i]);
    if (table_parent(table, rows[position]) == NO_ROW)
        return goes_on ? "┌►" : "";
    if (table_closes_cycle(table, rows[position]))
        return goes_on ? "├─" : "└─";
    return goes_on ? "│" : "";
}

size_t list_pane_lead_width(const ListPane *pane, const Listing *listing) {
    return MAX(list_pane_margin_width(listing), pane->least_margin) +
           (pane->mark || pane->opposite ? 2 : 0);
}

static size_t strip_width(const ListPane *pane, const Listing *listing) {
    return pane->layout.room == ROOM_NARROW_HALF ? 0 : heat_strip_width(listing);
}

static size_t bar_width(const ListPane *pane, size_t column) {
    return column == pane->layout.bar_column && pane->layout.bar_width ? pane->layout.bar_width + 1
                                                                       : 0;
}

static Pen take_column(Pen *line, const ListPane *pane, const Table *table, size_t column) {
    Pen cell = pen_take(line, pane->layout.columns.items[column].width);
    if (pane->layout.columns.items[column].width)
        pen_take(line, bar_width(pane, column) + layout_gap(table, column));
    return cell;
}

/* Where the column is, on the first line of the rows. */
static Pen find_column(const ListPane *pane, const Listing *listing, size_t column) {
    Pen line = pen_at(pane->rows, 0);
    pen_take(&line, list_pane_lead_width(pane, listing));
    for (size_t i = 0; i < column; i++)
        take_column(&line, pane, listing->table, i);
    return take_column(&line, pane, listing->table, column);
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
        if (table->columns[column].has_gauge && heading.length + GAUGE_WIDTH < pen_room(&cell))
            cell.end -= GAUGE_WIDTH + 1;
        Tone tone = column == order.column ? TONE_ACCENT : TONE_STRONG;
        (list_cell_is_right_aligned(&table->columns[column]) ? pen_write_right : pen_write)(
            &cell, tone, buffer_text(&heading));
    }
    buffer_free(&heading);
}

static void draw_fold_mark(Pen *cell, const Listing *listing, Row row, size_t label_width) {
    Pen indent = pen_take(cell, layout_indent(listing->table, row, label_width));
    if (listing_has_children(listing, row))
        pen_write_right(&indent, TONE_DIM, listing->unfolded[row] ? TEXT("▾ ") : TEXT("▸ "));
}

static void draw_heading_lines(const ListPane *pane, const Listing *listing) {
    for (size_t i = 0; i < pane->headings.height; i++) {
        Pen line = pen_on_band(pane->headings, i, EMPHASIS_HEADING);
        pen_take(&line, list_pane_lead_width(pane, listing));
        if (i + 1 < pane->headings.height)
            draw_groups(pane, listing->table, line);
        else
            draw_headings(pane, listing, line);
    }
}

static bool labels_differ(const DrawnRow *drawn) {
    Buffer own = {0}, other = {0};
    table_add_shape(drawn->table, drawn->row, &own);
    table_add_shape(drawn->pane->opposite->table, drawn->partner, &other);
    bool differ = diff_lines_differ(buffer_text(&own), buffer_text(&other));
    buffer_free(&own);
    buffer_free(&other);
    return differ;
}

static void draw_lead(const DrawnRow *drawn, const Listing *listing, Pen line) {
    const ListPane *pane = drawn->pane;
    Pen mark = pen_take(&line, pane->mark || pane->opposite ? 2 : 0);
    if (pane->mark) {
        pen_printf(&mark, TONE_ACCENT, "%c", pane->mark(pane->context, drawn->table, drawn->row));
    } else if (pane->opposite && (drawn->partner == NO_ROW || drawn->differs)) {
        mark.emphasis = EMPHASIS_CHANGED;
        pen_printf(&mark, TONE_STRONG, "%c", drawn->partner == NO_ROW ? "-+"[pane->side] : '~');
    }
    if (has_cycles(listing)) {
        pen_write(&line, TONE_ACCENT, text_of(cycle_line(listing, drawn->position)));
    } else if (has_margin(listing)) {
        Buffer margin = {0};
        Row cursor = listing_row(listing);
        drawn->table->ops->margin(drawn->table, drawn->row, cursor == NO_ROW ? drawn->row : cursor,
                                  &margin);
        /* In a half that lacks the cursor's row, no jump is selected. */
        size_t width = drawn->table->margin_width - (cursor == NO_ROW ? MARGIN_ARROW_WIDTH : 0);
        pen_write(&line, TONE_ACCENT, display_head(buffer_text(&margin), width));
        buffer_free(&margin);
    }
}

static void draw_line(const DrawnRow *drawn, const Listing *listing, Pen line) {
    const ListPane *pane = drawn->pane;
    Table *table = drawn->table;
    Pen lead = pen_take(&line, list_pane_lead_width(pane, listing));
    if (!drawn->line)
        draw_lead(drawn, listing, lead);
    bool spans = table_style(table, drawn->row, table->label_column).spans_row;
    for (size_t column = 0; column < table->column_count; column++) {
        Pen bar = line, cell = take_column(&line, pane, table, column);
        bool is_label = column == table->label_column;
        if (!pen_room(&cell) || (spans && column > table->label_column) ||
            (drawn->line && !is_label))
            continue;
        if (is_label) {
            draw_fold_mark(&cell, listing, drawn->row, pen_room(&cell));
            cell.end = spans ? line.end : cell.end;
        }
        list_cell_draw(drawn, column, cell);
        if (bar_width(pane, column)) {
            pen_take(&bar, pen_room(&cell) + 1);
            list_cell_draw_bar(drawn, column, pen_take(&bar, pane->layout.bar_width));
        }
    }
}

static size_t label_lines(const ListPane *pane, Table *table, Row row) {
    return list_cell_label_lines(table, row, pane->layout.columns.items[table->label_column].width);
}

static size_t lines_at(const ListPane *pane, const Listing *listing, size_t position) {
    if (!listing->table->wraps_label)
        return 1;
    size_t lines = label_lines(pane, listing->table, listing->visible.items[position]);
    return MIN(lines, WRAPPED_LINES_MOST);
}

static bool recedes(Table *table, Row row) {
    return table->pairs && compare_change(table, row) == CHANGE_SAME &&
           !table_style(table, row, table->label_column).spans_row;
}

static void draw_row(ListPane *pane, const Listing *listing, size_t position) {
    DrawnRow drawn = {.pane = pane,
                      .table = listing->table,
                      .position = position,
                      .row = listing->visible.items[position],
                      .partner = pane->opposite ? pane->opposite->visible.items[position] : NO_ROW};
    drawn.differs = drawn.row != NO_ROW && drawn.partner != NO_ROW && labels_differ(&drawn);
    bool is_cursor = position == listing->cursor;
    drawn.recedes = drawn.row != NO_ROW && !is_cursor && recedes(drawn.table, drawn.row);
    for (size_t lines = lines_at(pane, listing, position);
         drawn.line < lines && pane->positions.count < pane->rows.height; drawn.line++) {
        Pen line = pen_on_band(pane->rows, pane->positions.count,
                               is_cursor ? pane->cursor_look : EMPHASIS_NONE);
        ARRAY_PUSH(pane->positions, (uint32_t)position);
        if (drawn.row != NO_ROW)
            draw_line(&drawn, listing, line);
    }
}

/* The earliest top from which the rows through `last` fit. */
static size_t top_for(const ListPane *pane, const Listing *listing, size_t last, size_t height) {
    size_t top = last, used = lines_at(pane, listing, last);
    while (top && (used += lines_at(pane, listing, top - 1)) <= height)
        top--;
    return top;
}

/* A short move scrolls as little as it can; a jump lands above the middle. */
static void scroll_to_cursor(ListPane *pane, const Listing *listing) {
    size_t cursor = listing->cursor, height = pane->rows.height, last = listing->visible.count - 1;
    size_t context = listing->table->wraps_label ? 0 : MIN(height / 4, 2);
    if (cursor + 1 < pane->top || cursor > pane->top + height)
        pane->top = cursor - MIN(cursor, height / 3);
    pane->top = MIN(pane->top, cursor - MIN(cursor, context));
    size_t earliest = top_for(pane, listing, MIN(cursor + context, last), height),
           latest = top_for(pane, listing, last, height);
    pane->top = MIN(MAX(pane->top, earliest), latest);
}

size_t list_pane_fit(ListPane *pane, const Listing *listing, size_t width, size_t most) {
    size_t edges = list_pane_lead_width(pane, listing) + strip_width(pane, listing);
    layout_fit(&pane->layout, listing, width - MIN(edges, width));
    size_t lines = list_pane_heading_lines(listing->table);
    for (size_t i = 0; i < listing->visible.count && lines < most; i++)
        lines += lines_at(pane, listing, i);
    return MIN(lines, most);
}

void list_pane_draw(ListPane *pane, const Listing *listing, Area area) {
    size_t heading_lines = list_pane_heading_lines(listing->table);
    pane->headings = area_take_top(&area, area.height > heading_lines ? heading_lines : 0);
    size_t old_top = pane->top, old_height = pane->rows.height;
    pane->rows = area_take_left(&area, area.width - MIN(area.width, strip_width(pane, listing)));
    pane->positions.count = 0;
    draw_heading_lines(pane, listing);
    if (!listing->visible.count)
        return;
    scroll_to_cursor(pane, listing);
    int moved = (int)(pane->top - old_top);
    if (pane->is_whole_width && has_margin(listing) && moved &&
        (size_t)abs(moved) < area.height / 2 && area.height == old_height)
        draw_scroll(area, moved);
    size_t position = pane->top;
    for (; position < listing->visible.count && pane->positions.count < area.height; position++)
        draw_row(pane, listing, position);
    heat_strip_draw(&pane->strip, listing, pane->top, area);
    pane->page = listing->table->wraps_label ? position - pane->top : area.height;
}

bool list_pane_draw_summary(const ListPane *pane, const Listing *listing) {
    const Table *table = listing->table;
    size_t column = 0;
    while (column < table->column_count &&
           !(table->columns[column].group && pane->layout.columns.items[column].width))
        column++;
    if (pane->headings.height < 2 || column == table->column_count)
        return false;
    Pen line = pen_at(pane->headings, 0), after = line;
    line.end = find_column(pane, listing, column).column;
    for (size_t last = column; last < table->column_count; last++)
        if (table->columns[last].group && pane->layout.columns.items[last].width)
            after.column = find_column(pane, listing, last).end;
    Pen *wider = pen_room(&line) >= pen_room(&after) ? &line : &after;
    if (display_width(table->summary) + COLUMN_GAP > pen_room(wider))
        return false;
    wider->emphasis = EMPHASIS_HEADING;
    (wider == &line ? pen_write : pen_write_right)(wider, TONE_DIM, table->summary);
    return true;
}

bool list_pane_shows_whole(const ListPane *pane, Table *table, Row row, size_t column) {
    size_t width =
        column < pane->layout.columns.count ? pane->layout.columns.items[column].width : 0;
    if (!width)
        return false;
    if (column == table->label_column && table->wraps_label)
        return label_lines(pane, table, row) <= WRAPPED_LINES_MOST;
    if (column == table->label_column)
        width -= MIN(width, layout_indent(table, row, width));
    Buffer text = {0};
    table_add_readable(table, row, column, &text);
    bool whole = display_width_up_to(buffer_text(&text), width + 1) <= width;
    buffer_free(&text);
    return whole;
}

size_t list_pane_column_at(const ListPane *pane, const Listing *listing, size_t place) {
    for (size_t column = 0; column < listing->table->column_count; column++) {
        Pen cell = find_column(pane, listing, column);
        if (place >= cell.column && place < cell.end)
            return column;
    }
    return NO_COLUMN;
}

bool list_pane_is_on_fold_mark(const ListPane *pane, const Listing *listing, Row row,
                               size_t place) {
    Pen label = find_column(pane, listing, listing->table->label_column);
    return listing_has_children(listing, row) && place >= label.column &&
           place < label.column + layout_indent(listing->table, row, pen_room(&label));
}

void list_pane_free(ListPane *pane) {
    layout_free(&pane->layout);
    heat_strip_free(&pane->strip);
    ARRAY_FREE(pane->positions);
}
