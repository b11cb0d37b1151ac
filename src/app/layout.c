#include "app/layout.h"

#include "app/layout_cells.h"
#include "app/layout_needs.h"
#include "table/repeats.h"

enum {
    TEXT_LEAST = 4,
    NAME_WIDTH = 22,
    COMFORT_WIDTH = 40,
    SENTENCE_WIDTH = 80,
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
        needed += fitting->columns[i].width
                      ? 0
                      : fitting_least_width(fitting, i) + layout_gap(fitting->table, i);
    if (!always && needed > room(fitting))
        return;
    for (size_t i = column; i < end; i++)
        fitting->columns[i].width = MAX(fitting->columns[i].width, fitting_least_width(fitting, i));
    fitting->used += needed;
}

/* Hands out the room a few cells at a time, more to the columns that need more to be useful. */
static void widen(Fitting *fitting, unsigned highest_rank, size_t most, bool bars) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t column = 0; column < fitting->table->column_count && room(fitting); column++) {
            const Column *declared = &fitting->table->columns[column];
            size_t *width = &fitting->columns[column].width;
            if (*width && *width < MIN(fitting_full_width(fitting, column), most) &&
                declared->rank <= highest_rank && unit_is_bar(declared->unit) == bars) {
                size_t share = MAX(declared->width * declared->width / 150U, 1);
                share = MIN(share, MIN(room(fitting),
                                       MIN(fitting_full_width(fitting, column), most) - *width));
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

static bool has_text_to_spare(const Fitting *fitting) {
    return fitting->used <= fitting->width + COLUMN_GAP &&
           fitting->columns[fitting->table->label_column].width >= COMFORT_WIDTH;
}

/* Within a rank, the main measure comes first, and so does a bar unless the label can
 * pay for it. */
static unsigned turn_of(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    if (declared->unit == UNIT_BAR)
        return has_text_to_spare(fitting) ? 2 : 0;
    return declared->group && layout_is_of_main_measure(fitting->table, column) ? 0 : 1;
}

/* Side A of a measure counts as having values if either side has. */
static bool has_values(const Fitting *fitting, size_t column) {
    bool is_side_a =
        column + 1 < fitting->table->column_count && is_side_b(fitting->table, column + 1);
    return fitting->columns[column].has_values ||
           (is_side_a && fitting->columns[column + 1].has_values);
}

static void admit_rank(Fitting *fitting, unsigned rank) {
    const Table *table = fitting->table;
    for (unsigned turn = 0; turn < 3; turn++) {
        for (size_t column = 0; column < table->column_count; column++) {
            Unit unit = table->columns[column].unit;
            if (fitting_rank(fitting, column) != rank || turn_of(fitting, column) != turn ||
                (unit == UNIT_CHANGE_BAR && !fitting->columns[table->main_column].width))
                continue;
            if (rank == 1 || (has_values(fitting, column) && !is_side_b(table, column)))
                admit(fitting, column,
                      rank == 1 || (unit == UNIT_BAR && has_text_to_spare(fitting)));
        }
    }
}

static void widen_names(Fitting *fitting) {
    for (size_t column = 0; column < fitting->table->column_count; column++) {
        size_t *width = &fitting->columns[column].width;
        size_t wanted = MIN(fitting_full_width(fitting, column), NAME_WIDTH);
        if (!*width || *width >= wanted || fitting->table->columns[column].unit != UNIT_SYMBOL)
            continue;
        size_t more = MIN(wanted - *width, room(fitting));
        *width += more;
        fitting->used += more;
    }
}

static bool declares_bar(const Table *table) {
    for (size_t column = 0; column < table->column_count; column++)
        if (unit_is_bar(table->columns[column].unit))
            return true;
    return false;
}

static void admit_bar(Fitting *fitting) {
    if (fitting->bar_column == NO_COLUMN || fitting->bar_width || room(fitting) <= BAR_LEAST)
        return;
    fitting->bar_width = BAR_LEAST;
    fitting->used += BAR_LEAST + 1;
}

static void fit_by_rank(Fitting *fitting) {
    const Table *table = fitting->table;
    unsigned last_rank = COMFORT_RANK;
    for (size_t column = 0; column < table->column_count; column++)
        last_rank = MAX(last_rank, fitting_rank(fitting, column));
    if (fitting->sorted != NO_COLUMN && can_show(table, fitting->sorted))
        admit(fitting, fitting->sorted, true);
    for (unsigned rank = 1; rank <= last_rank; rank++) {
        if (rank == NAME_RANK && declares_bar(table))
            admit_bar(fitting);
        if (rank == SPARE_RANK)
            widen(fitting, UINT8_MAX, SENTENCE_WIDTH, false);
        admit_rank(fitting, rank);
        if (rank == NAME_RANK)
            widen_names(fitting);
        if (rank == COMFORT_RANK) {
            size_t comfort = table->label_is_sentence ? SENTENCE_WIDTH : COMFORT_WIDTH;
            widen(fitting, NAME_RANK, MAX(comfort, fitting->width * 2 / 5), false);
            admit_bar(fitting);
        }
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
    fitting->is_generous = true;
    admit(fitting, table->label_column, true);
    for (size_t turn = 0, passed = 0; turn < 2 * count; turn++) {
        size_t column = turn < count ? turn : turn - count;
        bool is_its_turn = (table->columns[column].rank > 0) == (turn < count);
        if (!is_its_turn || !scrolls(table, column) || ++passed < scrolled)
            continue;
        size_t width = MIN(fitting_full_width(fitting, column), fitting->width / 2);
        if (passed > scrolled && width + COLUMN_GAP > room(fitting))
            return;
        fitting->columns[column].width = MAX(width, fitting_least_width(fitting, column));
        fitting->used += fitting->columns[column].width + layout_gap(table, column);
    }
}

/* A ranking's bar shows what it is sorted by. A declared bar follows its measure, perhaps after a
 * share. Repeats have drawings of their own. */
static size_t find_bar_column(const Layout *layout, const Listing *listing) {
    const Table *table = listing->table;
    size_t sorted = listing_order(listing).column;
    if (sorted == NO_COLUMN || table->order.column == NO_COLUMN || table->pairs ||
        table_is_repeats(table) || layout->scrolled)
        return NO_COLUMN;
    bool is_measure =
        column_is_measure(&table->columns[sorted]) && layout->columns.items[sorted].largest > 0;
    size_t next = sorted + 1;
    next += next < table->column_count && table->columns[next].unit == UNIT_PERCENT;
    bool has_bar = next < table->column_count && unit_is_bar(table->columns[next].unit);
    return is_measure && !has_bar ? sorted : NO_COLUMN;
}

static Fitting start_fitting(Layout *layout, const Listing *listing, size_t width) {
    for (size_t column = 0; column < listing->table->column_count; column++)
        layout->columns.items[column].width = 0;
    return (Fitting){.table = listing->table,
                     .columns = layout->columns.items,
                     .sorted = listing_order(listing).column,
                     .width = width,
                     .room = layout->room,
                     .is_scrolled = layout->scrolled > 0,
                     .bar_column = find_bar_column(layout, listing)};
}

static size_t wanted_width(const Fitting *fitting) {
    enum { LAST_RANK = 5, TEXT_ENOUGH = 56 };
    size_t width = fitting->bar_column == NO_COLUMN ? 0 : BAR_MOST / 2;
    size_t enough = fitting->table->label_is_sentence ? SENTENCE_WIDTH : TEXT_ENOUGH;
    for (size_t column = 0; column < fitting->table->column_count; column++) {
        unsigned rank = fitting_rank(fitting, column);
        if (!rank || rank > LAST_RANK || !fitting->columns[column].has_values)
            continue;
        bool is_bar = unit_is_bar(fitting->table->columns[column].unit);
        width += layout_gap(fitting->table, column);
        width += is_bar ? BAR_MOST / 2 : MIN(fitting_full_width(fitting, column), enough);
    }
    return width;
}

void layout_measure(Layout *layout, const Listing *listing, size_t height) {
    layout_measure_cells(layout, listing, height);
    if (layout->generation == listing->generation)
        return;
    Fitting fitting = start_fitting(layout, listing, TEXT_MOST / 2);
    fitting.is_generous = true;
    layout->wanted_width = wanted_width(&fitting);
    layout->generation = listing->generation;
}

void layout_share(Layout *a, Layout *b) {
    for (size_t column = 0; column < MIN(a->columns.count, b->columns.count); column++) {
        ColumnWidth *own = &a->columns.items[column], *other = &b->columns.items[column];
        own->natural = other->natural = MAX(own->natural, other->natural);
        own->common = other->common = MAX(own->common, other->common);
        own->has_values = other->has_values = own->has_values || other->has_values;
    }
}

void layout_fit(Layout *layout, const Listing *listing, size_t width) {
    Fitting fitting = start_fitting(layout, listing, width);
    if (layout->scrolled)
        fit_in_order(&fitting, layout->scrolled);
    else
        fit_by_rank(&fitting);
    squeeze(&fitting);
    widen(&fitting, UINT8_MAX, TEXT_MOST, false);
    fitting.is_generous = true;
    widen(&fitting, UINT8_MAX, TEXT_MOST, false);
    widen(&fitting, UINT8_MAX, BAR_MOST, true);
    layout->bar_column = fitting.bar_column;
    layout->bar_width = fitting.bar_width ? MIN(fitting.bar_width + room(&fitting), BAR_MOST) : 0;
}

bool layout_scroll(Layout *layout, const Table *table, bool right) {
    size_t count = 0, first = NO_COLUMN;
    for (size_t column = 0; column < table->column_count; column++) {
        count += scrolls(table, column);
        if (first == NO_COLUMN && scrolls(table, column) && table->columns[column].rank)
            first = column;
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
        const ColumnWidth *own = &layout->columns.items[column];
        if (scrolls(table, column) && column_is_measure(declared) && declared->rank &&
            own->has_values && !own->width && !layout_is_change_in_words(table, column))
            return true;
    }
    return false;
}

void layout_free(Layout *layout) {
    ARRAY_FREE(layout->columns);
}
