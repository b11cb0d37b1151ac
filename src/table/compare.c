#include "table/compare.h"

#include "base/number.h"
#include "base/sampling.h"
#include "table/compare_columns.h"
#include "table/pairing.h"
#include "table/repeats.h"

#include <assert.h>
#include <math.h>

typedef struct {
    const ColumnOrigin *origins;
    Change *changes;
    Row *rows_of[SIDE_COUNT]; /* a side's row to ours */
    double largest_delta;
    double highest;    /* of the main measure in any repeat; 0 until ranges are drawn */
    Interner drawings; /* keeps the text of ranges in place */
    size_t heat;       /* the sides' share of the time, or NO_COLUMN */
} Comparison;

const char *change_name(Change change) {
    static const char *const names[] = {"same", "changed", "added", "removed"};
    return names[change];
}

Change compare_change(const Table *comparison, Row row) {
    return ((const Comparison *)comparison->data)->changes[row];
}

static Side present_side(const Table *table, Row row) {
    return table->pairs[row].rows[SIDE_B] == NO_ROW ? SIDE_A : SIDE_B;
}

static Cell side_cell(const Table *table, Row row, Side side, size_t column) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? CELL_UNKNOWN : table_cell(table->sides[side], own, column);
}

static CellStyle side_style(const Table *table, Row row, size_t column) {
    Side side = present_side(table, row);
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

static Cell delta(const Table *table, Row row, size_t column) {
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
    Cell difference = delta(table, row, column);
    double base = fabs(cell_number(operand(table, row, SIDE_A, column)));
    if (difference.type == CELL_NULL || (base == 0 && cell_number(difference) != 0))
        return CELL_UNKNOWN;
    return cell_real(base == 0 ? 0 : cell_number(difference) * 100 / base);
}

static Cell bar(const Table *table, Row row, size_t column) {
    const Comparison *comparison = table->data;
    double difference = cell_number(delta(table, row, column)), scale = comparison->largest_delta;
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
    Side side = present_side(table, row);
    Table *own = table->sides[side];
    double interest =
        own->ops->interest ? own->ops->interest(own, table->pairs[row].rows[side]) : 0;
    return cell_real(1 + fabs(cell_number(delta(table, row, column))) + interest / 2);
}

static Cell cell(Table *table, Row row, size_t column) {
    static const char *const marks[] = {" ", "~", "+", "-"};
    ColumnOrigin origin = ((const Comparison *)table->data)->origins[column];
    switch (origin.part) {
    case PART_A:
    case PART_B: return side_cell(table, row, (Side)origin.part, origin.column);
    case PART_EITHER: return side_cell(table, row, present_side(table, row), origin.column);
    case PART_DELTA: return delta(table, row, origin.column);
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

static void style(Table *table, Row row, size_t column, CellStyle *style) {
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

static void label(Table *table, Row row, Buffer *out) {
    Side side = present_side(table, row);
    table_add_readable(table->sides[side], table->pairs[row].rows[side],
                       table->sides[side]->label_column, out);
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    Side side = present_side(table, row);
    Table *own = table->sides[side];
    return own->ops->texts ? own->ops->texts(own, table->pairs[row].rows[side], found) : 0;
}

static void add_side_links(Table *table, Row row, Side side, Links *links) {
    Table *own = table->sides[side];
    size_t first = links->list.count;
    if (own->ops->links && table->pairs[row].rows[side] != NO_ROW)
        own->ops->links(own, table->pairs[row].rows[side], links);
    for (size_t i = first; i < links->list.count; i++) {
        Link *link = &links->list.items[i];
        link->side = side;
        if (link->kind == LINK_ROW)
            link->row = ((const Comparison *)table->data)->rows_of[side][link->row];
        if (link->one_sided) {
            Text offer = link->offer.length ? link->offer : link->title;
            link->offer = arena_printf(&links->arena, "%c: %.*s", "AB"[side], TEXT_ARGS(offer));
            link->title =
                arena_printf(&links->arena, "%c: %.*s", "AB"[side], TEXT_ARGS(link->title));
        }
    }
}

/* Makes A's link part of the first like it among B's `count`, if there is one. */
static bool join_link(const Link *from_a, Link *of_b, size_t count) {
    for (Link *link = of_b; link < of_b + count && !from_a->one_sided; link++) {
        if (link->kind != from_a->kind || link->one_sided || link->has_selection_a ||
            (link->kind == LINK_ROW ? link->row != from_a->row
                                    : strcmp(link->view, from_a->view) != 0))
            continue;
        link->selection_a = from_a->selection;
        link->has_selection_a = true;
        return true;
    }
    return false;
}

static void links(Table *table, Row row, Links *links) {
    add_side_links(table, row, SIDE_B, links);
    size_t of_b = links->list.count, kept = of_b;
    add_side_links(table, row, SIDE_A, links);
    for (size_t i = of_b; i < links->list.count; i++)
        if (!join_link(&links->list.items[i], links->list.items, of_b))
            links->list.items[kept++] = links->list.items[i];
    links->list.count = kept;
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

static Change find_change(const Table *table, RowPair pair) {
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

static void pair_rows(Table *table, Comparison *comparison, const Cancel *cancel) {
    Table *a = table->sides[SIDE_A], *b = table->sides[SIDE_B];
    if (a->ops && a->ops->complete)
        a->ops->complete(a, b, cancel);
    table->pairs = arena_adopt(&table->arena, pairing_find(a, b, &table->row_count, cancel));
    comparison->changes = ARENA_NEW(&table->arena, Change, table->row_count);
    for (size_t side = 0; side < SIDE_COUNT; side++)
        comparison->rows_of[side] = ARENA_NEW(&table->arena, Row, table->sides[side]->row_count);
    Row *parents =
        a->parents || b->parents ? ARENA_NEW(&table->arena, Row, table->row_count) : NULL;
    for (Row row = 0; row < table->row_count && !cancel_at_step(cancel, row); row++) {
        RowPair pair = table->pairs[row];
        for (size_t side = 0; side < SIDE_COUNT; side++)
            if (pair.rows[side] != NO_ROW)
                comparison->rows_of[side][pair.rows[side]] = row;
        comparison->changes[row] = find_change(table, pair);
        if (comparison->changes[row] != CHANGE_SAME && b->main_column != NO_COLUMN)
            comparison->largest_delta = fmax(comparison->largest_delta,
                                             fabs(cell_number(delta(table, row, b->main_column))));
        Side side = present_side(table, row);
        Row parent = table_parent(table->sides[side], pair.rows[side]);
        if (parents)
            parents[row] = parent == NO_ROW ? NO_ROW : comparison->rows_of[side][parent];
    }
    table->parents = parents;
}

/* Not so the details of a row, nor the heading of a group. */
static bool is_counted(Table *table, Row row) {
    if (table_parent(table, row) != NO_ROW)
        return !table->children_are_detail;
    return !table->parents || !table_style(table, row, table->label_column).spans_row;
}

static void add_repeats(Buffer *words, const Table *table) {
    size_t a = repeats_count(table->sides[SIDE_A]), b = repeats_count(table->sides[SIDE_B]);
    buffer_separate(words, "; ");
    buffer_printf(words, "%zu against %zu repeats%s", a, b,
                  spread_odds(a, b) < REPEATS_ODDS_LEAST ? ", too few to tell noise" : "");
}

void compare_add_counts(Buffer *out, const uint64_t counts[static CHANGE_KINDS]) {
    static const Change order[] = {CHANGE_CHANGED, CHANGE_ADDED, CHANGE_REMOVED, CHANGE_SAME};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        Change change = order[i];
        if (counts[change]) {
            buffer_separate(out, ", ");
            buffer_printf(out, "%s %s", GROUPED(counts[change]), change_name(change));
        }
    }
}

static Text summarise(Table *table) {
    uint64_t counts[CHANGE_KINDS] = {0};
    for (Row row = 0; row < table->row_count; row++)
        if (is_counted(table, row))
            counts[compare_change(table, row)]++;
    Buffer words = {0};
    compare_add_counts(&words, counts);
    if (table_is_repeats(table->sides[SIDE_B]))
        add_repeats(&words, table);
    return arena_keep(&table->arena, &words);
}

/* The most important change that is not routine, or NO_ROW if the view does not tell. */
static Row first_of_interest(Table *table) {
    const Table *b = table->sides[SIDE_B];
    Row first = NO_ROW;
    double most = 0;
    for (Row row = 0; b->ops->interest && row < table->row_count; row++) {
        if (compare_change(table, row) == CHANGE_SAME)
            continue;
        Side side = present_side(table, row);
        double own = cell(table, row, table->order.column).real;
        if (own > most && b->ops->interest(table->sides[side], table->pairs[row].rows[side]) > 0) {
            most = own;
            first = row;
        }
    }
    return first;
}

static double hottest_count(Table *side) {
    for (size_t column = 0; side->hottest != NO_ROW && column < side->column_count; column++)
        if (side->columns[column].role == ROLE_TALLY)
            return cell_number(table_cell(side, side->hottest, column));
    return 0;
}

/* Two listings of code open where the slower one would. */
static void open_at_hotter_side(Table *table) {
    Side side =
        hottest_count(table->sides[SIDE_A]) > hottest_count(table->sides[SIDE_B]) ? SIDE_A : SIDE_B;
    const Table *own = table->sides[side];
    const Row *rows = ((const Comparison *)table->data)->rows_of[side];
    if (own->hottest != NO_ROW)
        table->hottest = rows[own->hottest];
    if (own->first_cursor != NO_ROW)
        table->first_cursor = rows[own->first_cursor];
}

static void release(Table *table) {
    interner_free(&((Comparison *)table->data)->drawings);
}

Table *compare_tables(Table *a, Table *b, const Text names[static SIDE_COUNT],
                      const Cancel *cancel) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .texts = texts,
                                 .links = links,
                                 .release = release};
    assert(a->column_count == b->column_count);
    Table *table = table_new(NULL, 0);
    Comparison *comparison = ARENA_NEW(&table->arena, Comparison, 1);
    table->ops = &ops;
    table->data = comparison;
    table->sides[SIDE_A] = a;
    table->sides[SIDE_B] = b;
    comparison->origins = compare_columns_make(table, names);
    comparison->heat = NO_COLUMN;
    for (size_t column = 0; column < b->column_count; column++)
        if (b->columns[column].is_heat && b->columns[column].rank)
            comparison->heat = column;
    pair_rows(table, comparison, cancel);
    table->children_are_detail = b->children_are_detail;
    table->unfolded_depth = b->unfolded_depth;
    table->noise_hidden = a->noise_hidden + b->noise_hidden;
    table->if_empty = b->if_empty;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (table->sides[side]->caveat.length)
            table->caveat = arena_printf(&table->arena, "%c: %s", side == SIDE_A ? 'A' : 'B',
                                         table->sides[side]->caveat.data);
    table->refusal = a->refusal.length ? a->refusal : b->refusal;
    table->summary = summarise(table);
    if (b->margin_width && !cancel_requested(cancel))
        open_at_hotter_side(table);
    else if (table->row_count > 1 && !is_counted(table, 0) && table_parent(table, 1) == 0)
        table->first_cursor = 1;
    else if (table->order.column != NO_COLUMN && !cancel_requested(cancel))
        table->first_cursor = first_of_interest(table);
    return table;
}
