#include "table/compare.h"

#include "base/number.h"
#include "table/compare_cells.h"
#include "table/pairing.h"
#include "table/repeats.h"

#include <assert.h>
#include <math.h>

const char *change_name(Change change) {
    static const char *const names[] = {"same", "changed", "added", "removed"};
    return names[change];
}

Change compare_change(const Table *comparison, Row row) {
    return ((const Comparison *)comparison->data)->changes[row];
}

static void label(Table *table, Row row, Buffer *out) {
    Side side = compare_present_side(table, row);
    table_add_readable(table->sides[side], table->pairs[row].rows[side],
                       table->sides[side]->label_column, out);
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    Side side = compare_present_side(table, row);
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
        comparison->changes[row] = compare_find_change(table, pair);
        if (comparison->changes[row] != CHANGE_SAME && b->main_column != NO_COLUMN)
            comparison->largest_delta =
                fmax(comparison->largest_delta,
                     fabs(cell_number(compare_delta(table, row, b->main_column))));
        Side side = compare_present_side(table, row);
        Row parent = table_parent(table->sides[side], pair.rows[side]);
        if (parents)
            parents[row] = parent == NO_ROW ? NO_ROW : comparison->rows_of[side][parent];
    }
    table->parents = parents;
}

/* The summary counts neither the details of a row nor the heading of a group. */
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
        Side side = compare_present_side(table, row);
        double own = compare_cell(table, row, table->order.column).real;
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
    static const TableOps ops = {.cell = compare_cell,
                                 .style = compare_style,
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
