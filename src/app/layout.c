#include "app/layout.h"

#include "base/display.h"

enum {
    SAMPLE_ROWS = 150,
    TEXT_USUAL_LEAST = 12,
    TEXT_LEAST = 4,
    SIDE_NAME_LEAST = 8,
    TEXT_MOST = 400,
    BAR_LEAST = 9,
    BAR_MOST = 21,
    COMFORT_RANK = 3, /* columns of a higher rank come only after the main text has room */
    INDENT_STEP = 2,
    FOLD_MARK_WIDTH = 2,
};

size_t layout_gap(const Table *table, size_t column) {
    const char *heading = table->columns[column].heading;
    return heading && !*heading ? 1 : COLUMN_GAP;
}

/* A deep tree indents by one cell a level, and then no further. */
size_t layout_indent(const Table *table, Row row, size_t label_width) {
    enum { FULL_LEVELS = 8 };
    if (!table->parents)
        return 0;
    size_t depth = table_depth(table, row);
    size_t indent = MIN(depth, FULL_LEVELS) * (INDENT_STEP - 1) + depth;
    return MIN(indent, MAX(label_width / 3, 12)) + FOLD_MARK_WIDTH;
}

static bool can_show(const Table *table, size_t column) {
    return table->columns[column].shown != SHOWN_NOWHERE;
}

static void measure_row(Layout *layout, Table *table, Row row, const bool *wanted, Buffer *text) {
    if (table_style(table, row, table->label_column).spans_row)
        return;
    for (size_t column = 0; column < table->column_count; column++) {
        if (!wanted[column])
            continue;
        ColumnWidth *own = &layout->columns.items[column];
        bool is_label = column == table->label_column;
        own->has_values |= is_label || table_cell(table, row, column).type != CELL_NULL;
        if (unit_is_bar(table->columns[column].unit))
            continue;
        buffer_clear(text);
        table_add_readable(table, row, column, text);
        size_t width = display_width_up_to(buffer_text(text), TEXT_MOST) +
                       (is_label ? layout_indent(table, row, TEXT_MOST / 8) : 0);
        own->natural = MAX(own->natural, width);
    }
}

static void measure(Layout *layout, const Listing *listing, const bool *wanted, size_t top,
                    size_t height) {
    Buffer text = {0};
    size_t count = listing->visible.count;
    for (size_t i = top; i < MIN(count, top + height); i++)
        measure_row(layout, listing->table, listing->visible.items[i], wanted, &text);
    /* Rows from all over the list, so that the widths rarely change later. */
    for (size_t i = 0; layout->generation != listing->generation && i < count;
         i += i < SAMPLE_ROWS ? 1 : 1 + count / SAMPLE_ROWS)
        measure_row(layout, listing->table, listing->visible.items[i], wanted, &text);
    layout->generation = listing->generation;
    buffer_free(&text);
}

typedef struct {
    const Table *table;
    ColumnWidth *columns;
    size_t sorted;
    size_t width, used;
} Fitting;

static size_t full_width(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    if (unit_is_bar(declared->unit))
        return BAR_MOST;
    size_t heading = display_width(text_of(declared->heading)) + (column == fitting->sorted);
    /* A difference often stands alone under the name of its measure. */
    if (declared->group && declared->is_signed && declared->rank > COMFORT_RANK)
        heading = MAX(heading, strlen(declared->group));
    return MAX(MAX(fitting->columns[column].natural, heading), 1);
}

static size_t least_width(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    if (unit_is_bar(declared->unit))
        return BAR_LEAST;
    size_t full = full_width(fitting, column),
           useful = declared->width ? declared->width : TEXT_USUAL_LEAST;
    if (declared->group && !declared->is_signed && !unit_is_text(declared->unit))
        useful =
            MAX(fitting->columns[column].natural, SIDE_NAME_LEAST); /* a run's name can be cut */
    else if (!unit_is_text(declared->unit))
        return full;
    return MIN(full, useful);
}

static size_t room(const Fitting *fitting) {
    return fitting->width + COLUMN_GAP - MIN(fitting->used, fitting->width + COLUMN_GAP);
}

/* The two sides of a measure come together or not at all. */
static void admit(Fitting *fitting, size_t column, bool always) {
    const Column *declared = fitting->table->columns;
    size_t end = column + 1, needed = 0;
    if (declared[column].group && !declared[column].is_signed &&
        end < fitting->table->column_count && declared[end].group == declared[column].group &&
        !declared[end].is_signed && !unit_is_bar(declared[end].unit))
        end++;
    for (size_t i = column; i < end; i++)
        needed +=
            fitting->columns[i].width ? 0 : least_width(fitting, i) + layout_gap(fitting->table, i);
    if (!always && needed > room(fitting))
        return;
    for (size_t i = column; i < end; i++)
        fitting->columns[i].width = MAX(fitting->columns[i].width, least_width(fitting, i));
    fitting->used += needed;
}

/* Hands out the room a few cells at a time, more to the columns that need more to be useful. */
static void widen(Fitting *fitting, unsigned highest_rank, size_t most, bool bars) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t column = 0; column < fitting->table->column_count && room(fitting); column++) {
            const Column *declared = &fitting->table->columns[column];
            size_t *width = &fitting->columns[column].width;
            if (*width && *width < MIN(full_width(fitting, column), most) &&
                declared->rank <= highest_rank && unit_is_bar(declared->unit) == bars) {
                size_t share = MAX(declared->width * declared->width / 150U, 1);
                share =
                    MIN(share, MIN(room(fitting), MIN(full_width(fitting, column), most) - *width));
                *width += share;
                fitting->used += share;
                grew = true;
            }
        }
    }
}

/* Numbers must be whole, so text gives way when even the essential columns do not fit. */
static void squeeze(Fitting *fitting) {
    while (fitting->used > fitting->width + COLUMN_GAP) {
        size_t *widest = NULL;
        for (size_t column = 0; column < fitting->table->column_count; column++) {
            size_t *width = &fitting->columns[column].width;
            if (unit_is_text(fitting->table->columns[column].unit) &&
                *width > (widest ? *widest : TEXT_LEAST))
                widest = width;
        }
        if (!widest)
            return;
        --*widest;
        fitting->used--;
    }
}

static bool is_side_b(const Table *table, size_t column) {
    const Column *declared = &table->columns[column];
    return declared->group && declared->name && text_ends(text_of(declared->name), "_b");
}

static void fit_by_rank(Fitting *fitting) {
    enum { COMFORT_WIDTH = 40 };
    const Table *table = fitting->table;
    unsigned last_rank = 0;
    for (size_t column = 0; column < table->column_count; column++)
        last_rank = MAX(last_rank, table->columns[column].rank);
    if (fitting->sorted != NO_COLUMN && can_show(table, fitting->sorted))
        admit(fitting, fitting->sorted, true);
    for (unsigned rank = 1; rank <= last_rank; rank++) {
        for (size_t column = 0; column < table->column_count; column++) {
            bool worthwhile = rank == 1 || fitting->columns[column].has_values;
            if (table->columns[column].rank == rank && can_show(table, column) && worthwhile &&
                (rank == 1 || !is_side_b(table, column)))
                admit(fitting, column, rank == 1);
        }
        if (rank == COMFORT_RANK && rank < last_rank)
            widen(fitting, 1, MAX(COMFORT_WIDTH, fitting->width * 2 / 5), false);
    }
}

static bool scrolls(const Table *table, size_t column) {
    return column != table->label_column && table->columns[column].shown == SHOWN_EVERYWHERE;
}

/* Scrolled, the label stays and the other columns pass by, each in full: first those that have a
 * place on a wide screen, then the rest. */
static void fit_in_order(Fitting *fitting, size_t scrolled) {
    const Table *table = fitting->table;
    const size_t count = table->column_count;
    admit(fitting, table->label_column, true);
    for (size_t turn = 0, passed = 0; turn < 2 * count; turn++) {
        size_t column = turn < count ? turn : turn - count;
        bool is_its_turn = (table->columns[column].rank > 0) == (turn < count);
        if (!is_its_turn || !scrolls(table, column) || ++passed < scrolled)
            continue;
        size_t width = MIN(full_width(fitting, column), fitting->width / 2);
        if (passed > scrolled && width + COLUMN_GAP > room(fitting))
            return;
        fitting->columns[column].width = MAX(width, least_width(fitting, column));
        fitting->used += fitting->columns[column].width + layout_gap(table, column);
    }
}

void layout_update(Layout *layout, const Listing *listing, size_t top, size_t height,
                   size_t width) {
    const Table *table = listing->table;
    if (layout->generation != listing->generation)
        layout->columns.count = 0;
    ARRAY_COVER(layout->columns, table->column_count);
    Fitting fitting = {table, layout->columns.items, listing_order(listing).column, width, 0};
    bool *wanted = MEMORY_NEW(bool, table->column_count);
    for (size_t column = 0; column < table->column_count; column++) {
        wanted[column] = can_show(table, column) && (table->columns[column].rank ||
                                                     layout->scrolled || column == fitting.sorted);
        fitting.columns[column].width = 0;
    }
    measure(layout, listing, wanted, top, height);
    free(wanted);
    if (layout->scrolled)
        fit_in_order(&fitting, layout->scrolled);
    else
        fit_by_rank(&fitting);
    squeeze(&fitting);
    widen(&fitting, UINT8_MAX, TEXT_MOST, false);
    widen(&fitting, UINT8_MAX, BAR_MOST, true);
}

bool layout_scroll(Layout *layout, const Table *table, bool right) {
    size_t count = 0, first = NO_COLUMN;
    for (size_t column = 0; column < table->column_count; column++) {
        count += scrolls(table, column);
        first = first == NO_COLUMN && scrolls(table, column) && table->columns[column].rank ? column
                                                                                            : first;
    }
    /* The first step would only bring the first column into sight. */
    if (right && !layout->scrolled && count > 1 && first < layout->columns.count &&
        layout->columns.items[first].width)
        layout->scrolled = 1;
    if (right ? layout->scrolled >= count : !layout->scrolled)
        return false;
    layout->scrolled = right ? layout->scrolled + 1 : layout->scrolled - 1;
    return true;
}

bool layout_shows(const Layout *layout, const Listing *listing, size_t column) {
    if (layout->generation != listing->generation)
        return listing->table->columns[column].rank > 0;
    return layout->columns.items[column].width > 0;
}

void layout_add_title(Buffer *out, const Column *column) {
    if (column->group)
        buffer_printf(out, "%s: ", column->group);
    buffer_add_string(out, *column->heading ? column->heading : column->name);
}

bool layout_hides_measures(const Layout *layout, const Table *table) {
    for (size_t column = 0; column < MIN(table->column_count, layout->columns.count); column++) {
        const Column *declared = &table->columns[column];
        if (scrolls(table, column) && column_is_measure(declared) && declared->rank &&
            declared->rank <= COMFORT_RANK && !layout->columns.items[column].width)
            return true;
    }
    return false;
}

void layout_free(Layout *layout) {
    ARRAY_FREE(layout->columns);
}
