#include "table/compare_cells.h"

#include "base/sampling.h"
#include "table/repeats.h"

#include <math.h>

static Cell side_cell(const Table *table, Row row, Side side, size_t column) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? CELL_UNKNOWN : table_cell(table->sides[side], own, column);
}

static CellStyle side_style(const Table *table, Row row, size_t column) {
    Side side = compare_present_side(table, row);
    return table_style(table->sides[side], table->pairs[row].rows[side], column);
}

/* A side's value for arithmetic. */
static Cell operand(const Table *table, Row row, Side side, size_t column) {
    if (table->pairs[row].rows[side] != NO_ROW)
        return side_cell(table, row, side, column);
    return side_style(table, row, column).absent_is_zero ? cell_integer(0) : CELL_UNKNOWN;
}

static Spread side_spread(const Table *table, Row row, Side side, size_t column) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? spread_of_one(operand(table, row, side, column))
                         : repeats_spread(table->sides[side], own, column);
}

Spread compare_spread(const Table *comparison, Row row, Side side, const char *measure) {
    return side_spread(comparison, row, side, table_column(comparison->sides[side], measure));
}

static double highest_in_row(const Table *table, Row row, size_t column) {
    return fmax(cell_number(side_spread(table, row, SIDE_A, column).high),
                cell_number(side_spread(table, row, SIDE_B, column).high));
}

/* Rows that are alike share one scale, so that a small one draws no long range. */
static double ranges_scale(Table *table, Row row, size_t column) {
    Comparison *comparison = table->data;
    if (table->sides[SIDE_B]->rows_are_unlike)
        return highest_in_row(table, row, column);
    if (comparison->highest == 0)
        for (Row other = 0; other < table->row_count; other++)
            comparison->highest = fmax(comparison->highest, highest_in_row(table, other, column));
    return comparison->highest;
}

static Cell ranges(Table *table, Row row, ColumnOrigin origin) {
    Spread a = side_spread(table, row, SIDE_A, origin.column),
           b = side_spread(table, row, SIDE_B, origin.column);
    Buffer out = {0};
    if (origin.part == PART_RANGES_DRAWN) {
        spread_add_pair(&out, a, b, ranges_scale(table, row, origin.column));
    } else if (!cell_equal(a.low, a.high) || !cell_equal(b.low, b.high)) {
        spread_add_range(&out, a, side_style(table, row, origin.column).unit);
        buffer_add_string(&out, " → ");
        spread_add_range(&out, b, side_style(table, row, origin.column).unit);
    }
    Interner *drawings = &((Comparison *)table->data)->drawings;
    Text kept = interner_text(drawings, interner_add(drawings, buffer_text(&out)));
    buffer_free(&out);
    return cell_text(kept);
}

Cell compare_delta(const Table *table, Row row, size_t column) {
    Cell a = operand(table, row, SIDE_A, column), b = operand(table, row, SIDE_B, column);
    if (!cell_is_number(a) || !cell_is_number(b))
        return CELL_UNKNOWN;
    int64_t difference;
    if (a.type == CELL_INTEGER && b.type == CELL_INTEGER &&
        !__builtin_sub_overflow(b.integer, a.integer, &difference))
        return cell_integer(difference);
    return cell_real(cell_number(b) - cell_number(a));
}

static Time sampled_time(const Table *table, RowPair pair, Side side, size_t column) {
    Table *own = table->sides[side];
    double count =
        pair.rows[side] == NO_ROW ? 0 : cell_number(table_cell(own, pair.rows[side], column));
    return (Time){(uint64_t)count, count * own->columns[column].sample_weight};
}

static bool is_sampled(const Table *table, size_t column) {
    return table->sides[SIDE_A]->columns[column].sample_weight > 0 &&
           table->sides[SIDE_B]->columns[column].sample_weight > 0;
}

/* The change in time, or 0 if that is within sampling error. */
static double sampled_gap(const Table *table, RowPair pair, size_t column) {
    Time a = sampled_time(table, pair, SIDE_A, column),
         b = sampled_time(table, pair, SIDE_B, column);
    return time_differs(a, b) ? b.weight - a.weight : 0;
}

/* From 0 to 1/4, so that it orders only the rows that are otherwise as important. */
static double heat(const Table *table, Row row) {
    size_t column = ((const Comparison *)table->data)->heat;
    if (column == NO_COLUMN)
        return 0;
    return fmax(cell_number(side_cell(table, row, SIDE_A, column)),
                cell_number(side_cell(table, row, SIDE_B, column))) /
           400;
}

static Cell delta_percent(const Table *table, Row row, size_t column) {
    Cell difference = compare_delta(table, row, column);
    double base = fabs(cell_number(operand(table, row, SIDE_A, column)));
    if (difference.type == CELL_NULL || (base == 0 && cell_number(difference) != 0))
        return CELL_UNKNOWN;
    return cell_real(base == 0 ? 0 : cell_number(difference) * 100 / base);
}

static Cell bar(const Table *table, Row row, size_t column) {
    const Comparison *comparison = table->data;
    double difference = cell_number(compare_delta(table, row, column)),
           scale = comparison->largest_delta;
    if (table->sides[SIDE_B]->rows_are_unlike)
        scale = fmax(fabs(cell_number(operand(table, row, SIDE_A, column))), fabs(difference));
    return cell_real(scale > 0 ? difference * 100 / scale : 0);
}

static Cell importance(const Table *table, Row row, size_t column) {
    if (column == NO_COLUMN || compare_change(table, row) == CHANGE_SAME)
        return cell_real(0);
    Cell a = side_cell(table, row, SIDE_A, column), b = side_cell(table, row, SIDE_B, column);
    /* A verdict that turned comes before one that appeared or went. */
    if (a.type == CELL_TEXT || b.type == CELL_TEXT)
        return cell_real(1 + !cell_equal(a, b) + (a.type == b.type && !cell_equal(a, b)));
    Side side = compare_present_side(table, row);
    Table *own = table->sides[side];
    double interest =
        own->ops->interest ? own->ops->interest(own, table->pairs[row].rows[side]) : 0;
    return cell_real(1 + fabs(cell_number(compare_delta(table, row, column))) + interest / 2);
}

Cell compare_cell(Table *table, Row row, size_t column) {
    static const char *const marks[] = {" ", "~", "+", "-"};
    ColumnOrigin origin = ((const Comparison *)table->data)->origins[column];
    switch (origin.part) {
    case PART_A:
    case PART_B: return side_cell(table, row, (Side)origin.part, origin.column);
    case PART_EITHER: return side_cell(table, row, compare_present_side(table, row), origin.column);
    case PART_DELTA: return compare_delta(table, row, origin.column);
    case PART_DELTA_PERCENT: return delta_percent(table, row, origin.column);
    case PART_BAR: return bar(table, row, origin.column);
    case PART_RANGES:
    case PART_RANGES_DRAWN: return ranges(table, row, origin);
    case PART_MARK: return cell_string(marks[compare_change(table, row)]);
    case PART_CHANGE: return cell_string(change_name(compare_change(table, row)));
    case PART_IMPORTANCE:
        return cell_real(importance(table, row, origin.column).real + heat(table, row));
    }
    return CELL_UNKNOWN;
}

/* Where the two rows disagree on what is better, B's has the say, unless it has no opinion. */
static Direction better_direction(const Table *table, Row row, size_t column) {
    Direction better = side_style(table, row, column).better;
    Row in_a = table->pairs[row].rows[SIDE_A];
    return better == BETTER_NEITHER && in_a != NO_ROW
               ? table_style(table->sides[SIDE_A], in_a, column).better
               : better;
}

static Tone tone_of_change(const Table *table, Row row, size_t column) {
    double gap = spread_gap(side_spread(table, row, SIDE_A, column),
                            side_spread(table, row, SIDE_B, column));
    if (is_sampled(table, column))
        gap = sampled_gap(table, table->pairs[row], column);
    if (gap == 0)
        return TONE_DIM;
    Direction better = better_direction(table, row, column);
    const Row *rows = table->pairs[row].rows;
    bool is_single = rows[SIDE_A] == NO_ROW || rows[SIDE_B] == NO_ROW;
    if (better == BETTER_NEITHER || (is_single && table->sides[SIDE_B]->judges_pairs_only))
        return TONE_PLAIN;
    return (gap > 0) == (better == BETTER_HIGHER) ? TONE_GOOD : TONE_BAD;
}

void compare_style(Table *table, Row row, size_t column, CellStyle *style) {
    ColumnOrigin origin = ((const Comparison *)table->data)->origins[column];
    if (part_is_about_row(origin.part)) {
        style->tone = compare_change(table, row) == CHANGE_SAME ? TONE_DIM : TONE_STRONG;
        return;
    }
    if (origin.part == PART_RANGES || origin.part == PART_RANGES_DRAWN) {
        style->tone = tone_of_change(table, row, origin.column);
        return;
    }
    Unit declared = style->unit;
    *style = side_style(table, row, origin.column);
    if (origin.part == PART_DELTA_PERCENT || origin.part == PART_BAR)
        style->unit = declared;
    Row in_a = table->pairs[row].rows[SIDE_A];
    CellStyle of_a =
        in_a == NO_ROW ? *style : table_style(table->sides[SIDE_A], in_a, origin.column);
    if (part_is_difference(origin.part)) {
        style->tone = tone_of_change(table, row, origin.column);
        style->blank &= of_a.blank;
    } else if (origin.part == PART_A) {
        style->tone = of_a.tone;
        style->blank = of_a.blank;
    }
    if (part_is_side(origin.part) && table->pairs[row].rows[origin.part] == NO_ROW)
        style->tone = TONE_DIM;
}

static bool measure_differs(const Table *table, RowPair pair, size_t column) {
    Table *b = table->sides[SIDE_B];
    Spread before = repeats_spread(table->sides[SIDE_A], pair.rows[SIDE_A], column),
           after = repeats_spread(b, pair.rows[SIDE_B], column);
    if (before.median.type == CELL_NULL || after.median.type == CELL_NULL)
        return b->columns[column].null != NULL_IS_UNTOLD && before.median.type != after.median.type;
    if (is_sampled(table, column))
        return sampled_gap(table, pair, column) != 0;
    return repeats_is_median(b, column) ? spread_gap(before, after) != 0
                                        : !cell_equal(before.median, after.median);
}

/* A row that some repeats of its own side lack, or that is only a few samples, may be missing from
 * the other by chance. */
static Change change_of_single(const Table *table, RowPair pair) {
    Side side = pair.rows[SIDE_B] == NO_ROW ? SIDE_A : SIDE_B;
    if (repeats_holding(table->sides[side], pair.rows[side]) < repeats_count(table->sides[side]))
        return CHANGE_SAME;
    size_t main = table->sides[side]->main_column;
    if (main != NO_COLUMN && is_sampled(table, main) && sampled_gap(table, pair, main) == 0)
        return CHANGE_SAME;
    return side == SIDE_B ? CHANGE_ADDED : CHANGE_REMOVED;
}

Change compare_find_change(const Table *table, RowPair pair) {
    Table *a = table->sides[SIDE_A], *b = table->sides[SIDE_B];
    Row in_a = pair.rows[SIDE_A], in_b = pair.rows[SIDE_B];
    if (in_a == NO_ROW || in_b == NO_ROW)
        return change_of_single(table, pair);
    for (size_t column = 0; column < b->column_count; column++) {
        ColumnRole role = b->columns[column].role;
        if ((role == ROLE_TALLY || role == ROLE_MEASURE) && measure_differs(table, pair, column))
            return CHANGE_CHANGED;
    }
    bool differs = b->ops->content && a->ops->content(a, in_a) != b->ops->content(b, in_b);
    return differs ? CHANGE_CHANGED : CHANGE_SAME;
}
