#include "app/layout_needs.h"

#include "app/layout_cells.h"
#include "base/display.h"

enum { TEXT_USUAL_LEAST = 12, SIDE_NAME_LEAST = 8, NAME_LEAST = 16, CHANGE_BAR_LEAST = 7 };

bool layout_is_of_main_measure(const Table *table, size_t column) {
    return table->main_column != NO_COLUMN &&
           table->columns[column].group == table->columns[table->main_column].group;
}

/* Whether all rows have the same text, such as the function in a list of its remarks. */
static bool says_nothing_new(const Fitting *fitting, size_t column) {
    enum { ROWS_LEAST = 8 };
    const Table *table = fitting->table;
    return table->row_count >= ROWS_LEAST && table->columns[column].role == ROLE_KEY &&
           unit_is_text(table->columns[column].unit) && column != table->label_column &&
           !fitting->columns[column].varies;
}

size_t layout_count_column(const Table *table) {
    for (size_t column = 0; column < table->column_count; column++)
        if (table->columns[column].role == ROLE_TALLY && table->columns[column].rank)
            return column;
    return NO_COLUMN;
}

/* A narrow half keeps a source's line numbers, but has no room for a listing's addresses. */
static unsigned rank_in_half(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    size_t count = layout_count_column(fitting->table);
    if (column == count || column == fitting->table->label_column)
        return 1;
    if (fitting->room == ROOM_NARROW_HALF)
        return declared->role == ROLE_KEY && !fitting->table->margin_width ? declared->rank : 0;
    if (declared->unit == UNIT_BAR)
        return COMFORT_RANK;
    return count != NO_COLUMN && declared->role == ROLE_SHARE ? 0 : declared->rank;
}

/* Samples that are the main measure lead. Of the lesser measures, those that changed come before
 * the shares, which always do, and the rest are left out. */
static unsigned rank_in_comparison(const Fitting *fitting, size_t column) {
    const Table *table = fitting->table;
    const Column *declared = &table->columns[column];
    unsigned rank = declared->rank;
    if (layout_is_of_main_measure(table, column)) {
        const Column *main = &table->columns[table->main_column];
        if (main->sample_weight > 0)
            rank -= MIN(rank, MAX(main->rank, 1U)) - 1;
        return declared->unit == UNIT_CHANGE_BAR ? MIN(rank, COMFORT_RANK) : rank;
    }
    if (declared->has_gauge)
        return rank;
    if (!fitting->columns[column].has_changes)
        return 0;
    if (declared->role == ROLE_SHARE)
        return rank + COMFORT_RANK;
    bool comes_early = is_difference(declared) && declared->role != ROLE_RATE;
    return comes_early ? MAX(rank, 2 * COMFORT_RANK) - COMFORT_RANK : rank;
}

bool layout_is_change_in_words(const Table *table, size_t column) {
    return table->pairs && text_is(text_of(table->columns[column].name), "change");
}

unsigned fitting_rank(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    if (!declared->rank || !can_show(fitting->table, column) ||
        layout_is_change_in_words(fitting->table, column))
        return 0;
    if (fitting->room != ROOM_WHOLE)
        return rank_in_half(fitting, column);
    if (says_nothing_new(fitting, column))
        return declared->rank + SPARE_RANK;
    if (declared->unit == UNIT_BAR)
        return fitting->bar_column == NO_COLUMN ? MIN(declared->rank, COMFORT_RANK) : 0;
    return declared->group ? rank_in_comparison(fitting, column) : declared->rank;
}

size_t fitting_full_width(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    if (unit_is_bar(declared->unit))
        return BAR_MOST;
    size_t heading = display_width(text_of(declared->heading)) + (column == fitting->sorted);
    /* A difference often stands alone under the name of its measure. */
    if (declared->group && declared->is_signed &&
        (declared->rank > COMFORT_RANK || !layout_is_of_main_measure(fitting->table, column)))
        heading = MAX(heading, strlen(declared->group));
    /* The two sides share that name, so each needs half of its width. */
    if (declared->group && !declared->is_signed)
        heading = MAX(heading, (strlen(declared->group) + 1 - COLUMN_GAP) / 2);
    const ColumnWidth *own = &fitting->columns[column];
    bool may_cut = !fitting->is_generous && !fitting->table->label_is_sentence &&
                   declared->unit != UNIT_SYMBOL && unit_is_text(declared->unit) &&
                   !(declared->choices && declared->width) &&
                   column != fitting->table->label_column;
    size_t usual = MIN(own->natural, MAX(own->common, SIDE_NAME_LEAST) + 1);
    size_t full = MAX(MAX(may_cut ? usual : own->natural, heading), 1);
    /* A few long descriptions should not push the label far from its numbers. */
    if (declared->role == ROLE_DESCRIPTION && declared->unit == UNIT_TEXT && declared->width &&
        column < fitting->table->label_column && !fitting->is_scrolled)
        return MIN(full, MAX(declared->width, fitting->width / 8));
    /* A label that wraps needs the room more than the text beside it. */
    if (fitting->table->label_is_sentence && column != fitting->table->label_column &&
        unit_is_text(declared->unit))
        return MIN(full, MAX(declared->width, fitting->width / 5));
    return full;
}

size_t fitting_least_width(const Fitting *fitting, size_t column) {
    const Column *declared = &fitting->table->columns[column];
    if (unit_is_bar(declared->unit))
        return declared->unit == UNIT_BAR ? BAR_LEAST : CHANGE_BAR_LEAST;
    size_t full = fitting_full_width(fitting, column),
           useful = declared->width ? declared->width : TEXT_USUAL_LEAST;
    if (fitting->room != ROOM_WHOLE)
        useful = MIN(useful, fitting->width / 2);
    if (declared->unit == UNIT_SYMBOL)
        useful = MAX(useful, NAME_LEAST);
    /* The heading of a side is a run's name, which can be cut. */
    if (declared->group && !declared->is_signed && !unit_is_text(declared->unit))
        useful = MAX(fitting->columns[column].natural, SIDE_NAME_LEAST);
    else if (!unit_is_text(declared->unit) ||
             (fitting->table->label_is_sentence && column != fitting->table->label_column))
        return full;
    return MIN(full, useful);
}
