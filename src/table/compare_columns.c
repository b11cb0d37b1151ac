#include "table/compare_columns.h"

#include "base/display.h"
#include "table/compare.h"
#include "table/repeats.h"

enum { MOST_PER_COLUMN = 5, ADDED_COLUMNS = 3, NAME_WIDTH = 22 };

typedef struct {
    Table *table;
    ColumnOrigin *origins;
    const Text *names;
} Builder;

static Column *add(Builder *builder, Column column, Part part, size_t source) {
    Table *table = builder->table;
    builder->origins[table->column_count] = (ColumnOrigin){part, source};
    table->columns[table->column_count] = column;
    return &table->columns[table->column_count++];
}

static Column *add_part(Builder *builder, Column column, Part part, size_t source, int rank) {
    static const struct {
        const char *suffix, *heading;
    } parts[] = {
        [PART_A] = {"_a", "A"},
        [PART_B] = {"_b", "B"},
        [PART_DELTA] = {"_delta", "Change"},
        [PART_DELTA_PERCENT] = {"_delta_percent", "%"},
    };
    column.name =
        arena_printf(&builder->table->arena, "%s%s", column.name, parts[part].suffix).data;
    column.group = column.heading;
    column.heading = parts[part].heading;
    column.is_signed = part_is_difference(part);
    column.rank = column.rank ? (uint8_t)rank : 0;
    column.has_gauge &= part_is_side(part);
    if (part == PART_DELTA_PERCENT)
        column.unit = UNIT_PERCENT;
    return add(builder, column, part, source);
}

/* A narrow column shows only the start of a name, so words that both start with are left out. */
static Text distinct_part(const Text *names, Side side) {
    enum { SHORT_NAME = 10 };
    size_t skipped = 0;
    bool by_dash = false;
    Text a = names[SIDE_A], b = names[SIDE_B];
    for (size_t at = 0; at + 1 < MIN(a.length, b.length) && a.data[at] == b.data[at]; at++) {
        bool is_dash = a.data[at] == '-' || a.data[at] == '_';
        by_dash |= is_dash;
        skipped = is_dash || (a.data[at] == '.' && !by_dash) ? at + 1 : skipped;
    }
    return MAX(a.length, b.length) <= SHORT_NAME || text_equal(a, b)
               ? names[side]
               : text_from(names[side], skipped);
}

static const char *named_heading(Builder *builder, Side side) {
    Buffer heading = {0};
    buffer_add_string(&heading, side == SIDE_A ? "A " : "B ");
    display_add_cut(&heading, distinct_part(builder->names, side), NAME_WIDTH, CUT_END);
    return arena_keep(&builder->table->arena, &heading).data;
}

/* A median is followed by its lowest and its highest value, so `m_low` becomes `m_a_low`. */
static void add_range_ends(Builder *builder, const Column *median, size_t source) {
    Table *table = builder->table;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        for (size_t end = source + 1; end <= source + 2; end++) {
            Column column = table->sides[SIDE_B]->columns[end];
            const char *suffix = column.name + strlen(median->name);
            column.name =
                arena_printf(&table->arena, "%s_%c%s", median->name, "ab"[side], suffix).data;
            column.heading = arena_printf(&table->arena, "%c %s", "AB"[side], suffix + 1).data;
            column.group = median->heading;
            add(builder, column, (Part)side, end);
        }
    }
}

static void add_ranges(Builder *builder, const Column *median, size_t source, bool is_main) {
    Column drawn = {.heading = "A▀ B▄",
                    .role = ROLE_DESCRIPTION,
                    .shown = SHOWN_ON_SCREEN,
                    .rank = median->rank,
                    .width = UINT8_MAX,
                    .group = median->heading,
                    .is_signed = true};
    if (is_main)
        add(builder, drawn, PART_RANGES_DRAWN, source);
    drawn.heading = "Ranges";
    drawn.rank = median->rank ? (uint8_t)(median->rank + (is_main ? 4 : 14)) : 0;
    add(builder, drawn, PART_RANGES, source);
    add_range_ends(builder, median, source);
}

/* The main measure shows in full. Of the others a narrow screen shows the difference, and of
 * shares both sides, since runs differ in length. */
static void add_measure(Builder *builder, Column column, size_t source, bool is_main) {
    Table *table = builder->table;
    bool is_number = unit_is_number(column.unit), is_share = column.role == ROLE_SHARE;
    int side_rank = column.rank + (is_share ? 0 : 10),
        delta_rank = column.rank + (is_share ? 10 : 3);
    if (is_main || !is_number)
        side_rank = delta_rank = column.rank;
    /* A share of the time moves when other code does, so the samples tell what changed. */
    bool is_sampled = column.sample_weight > 0;
    if (is_sampled && !is_main)
        side_rank = 3;
    if (column.is_heat) {
        side_rank += 6;
        delta_rank = 0;
    }
    if (column.has_gauge) {
        side_rank = column.rank;
        delta_rank = 0;
    }
    if (is_sampled && is_main && repeats_is_median(table->sides[SIDE_B], source))
        column.heading = "Samples/run";
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        Column *added = add_part(builder, column, (Part)side, source, side_rank);
        if (is_main && column.rank == 1)
            added->heading = named_heading(builder, side);
    }
    if (is_main)
        table->main_column = table->column_count - 1;
    if (!is_number)
        return;
    add_part(builder, column, PART_DELTA, source, delta_rank);
    add_part(builder, column, PART_DELTA_PERCENT, source, is_main ? column.rank + 1 : is_sampled);
    if (repeats_is_median(table->sides[SIDE_B], source))
        add_ranges(builder, &column, source, is_main);
    else if (is_main)
        add(builder,
            (Column){.heading = "",
                     .unit = UNIT_CHANGE_BAR,
                     .role = ROLE_RATE,
                     .shown = SHOWN_ON_SCREEN,
                     .rank = (uint8_t)(column.rank + 2),
                     .group = column.heading},
            PART_BAR, source);
}

static void add_view_column(Builder *builder, size_t source) {
    Table *table = builder->table;
    const Table *a = table->sides[SIDE_A], *b = table->sides[SIDE_B];
    if (repeats_is_range(b, source))
        return;
    Column column = b->columns[source];
    column.rank = MAX(column.rank, a->columns[source].rank);
    column.has_other_values |= a->columns[source].has_other_values;
    if (column_is_measure(&column)) {
        if (column.shown == SHOWN_EVERYWHERE)
            add_measure(builder, column, source, source == b->main_column);
        return;
    }
    if (source == b->label_column)
        table->label_column = table->column_count;
    add(builder, column, PART_EITHER, source);
    column.role = ROLE_DESCRIPTION;
    for (Side side = SIDE_A; column.show_both_sides && side < SIDE_COUNT; side++)
        add_part(builder, column, (Part)side, source, 0);
}

const ColumnOrigin *compare_columns_make(Table *comparison, const Text names[static SIDE_COUNT]) {
    static const Column mark = {
        .heading = "", .role = ROLE_DESCRIPTION, .rank = 1, .shown = SHOWN_ON_SCREEN};
    static const Column change = {.name = "change",
                                  .heading = "Row",
                                  .help = "same, changed, added or removed",
                                  .unit = UNIT_TEXT,
                                  .role = ROLE_MEASURE,
                                  .rank = 9,
                                  .choices = CHANGE_NAMES};
    static const Column importance = {
        .unit = UNIT_RATIO, .role = ROLE_RATE, .shown = SHOWN_NOWHERE};
    const Table *b = comparison->sides[SIDE_B];
    size_t most = b->column_count * MOST_PER_COLUMN + ADDED_COLUMNS;
    Builder builder = {comparison, ARENA_NEW(&comparison->arena, ColumnOrigin, most), names};
    comparison->columns = ARENA_NEW(&comparison->arena, Column, most);
    add(&builder, mark, PART_MARK, b->label_column);
    for (size_t source = 0; source < b->column_count; source++)
        add_view_column(&builder, source);
    add(&builder, change, PART_CHANGE, b->label_column);
    add(&builder, importance, PART_IMPORTANCE, b->main_column);
    if (b->order.column != NO_COLUMN && b->main_column != NO_COLUMN)
        comparison->order = (SortOrder){comparison->column_count - 1, true};
    return builder.origins;
}
