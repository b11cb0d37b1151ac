#include "table/repeats_columns.h"

enum { MOST_PER_COLUMN = 5 };

typedef struct {
    Table *table;
    const Table *repeat;
    FigureOrigin *origins;
} Builder;

static void add(Builder *builder, Column column, Figure figure, size_t source) {
    Table *table = builder->table;
    builder->origins[table->column_count] = (FigureOrigin){figure, source};
    table->columns[table->column_count++] = column;
}

static void add_end(Builder *builder, Column column, Figure figure, size_t source) {
    Arena *arena = &builder->table->arena;
    const char *end = figure == FIGURE_LOW ? "low" : "high";
    column.name = arena_printf(arena, "%s_%s", column.name, end).data;
    column.heading = arena_printf(arena, "%s %s", column.heading, end).data;
    column.help = arena_printf(arena, "The %sest value in the repeats", end).data;
    column.role = ROLE_RATE;
    column.rank = 0;
    add(builder, column, figure, source);
}

/* Rows that are ranked share a scale. Others are of different things, and each has its own. */
static bool is_ranked(const Table *repeat) {
    return repeat->order.column != NO_COLUMN || repeat->hottest != NO_ROW;
}

static void add_ranges(Builder *builder, Column column, size_t source) {
    add_end(builder, column, FIGURE_LOW, source);
    add_end(builder, column, FIGURE_HIGH, source);
    bool is_main = source == builder->repeat->main_column;
    Column drawn = {.heading = "Range",
                    .role = ROLE_DESCRIPTION,
                    .shown = SHOWN_ON_SCREEN,
                    .rank = column.rank && is_main ? (uint8_t)(column.rank + 3) : 0,
                    .width = UINT8_MAX};
    add(builder, drawn, FIGURE_RANGE, source);
    drawn.heading = "";
    drawn.rank = (uint8_t)(column.rank + 2);
    /* Every measure has one, since the two sides of a comparison can differ in their main one. */
    drawn.shown = is_main ? SHOWN_ON_SCREEN : SHOWN_NOWHERE;
    add(builder, drawn, is_ranked(builder->repeat) ? FIGURE_BAR : FIGURE_SPARKLINE, source);
}

static void add_view_column(Builder *builder, size_t source) {
    Table *table = builder->table;
    const Table *repeat = builder->repeat;
    Column column = repeat->columns[source];
    if (unit_is_bar(column.unit))
        return;
    if (source == repeat->label_column)
        table->label_column = table->column_count;
    if (source == repeat->main_column)
        table->main_column = table->column_count;
    if (source == repeat->order.column)
        table->order = (SortOrder){table->column_count, repeat->order.descending};
    bool has_range = column_is_measure(&column) && unit_is_number(column.unit) &&
                     column.shown == SHOWN_EVERYWHERE;
    add(builder, column, has_range ? FIGURE_MEDIAN : FIGURE_TYPICAL, source);
    if (has_range)
        add_ranges(builder, column, source);
}

const FigureOrigin *repeats_columns_make(Table *merged, const Table *repeat) {
    static const Column holding = {.name = "repeats",
                                   .heading = "Repeats",
                                   .help = "How many of the repeats have this row",
                                   .unit = UNIT_COUNT,
                                   .role = ROLE_SHARE};
    size_t most = repeat->column_count * MOST_PER_COLUMN + 1;
    Builder builder = {merged, repeat, ARENA_NEW(&merged->arena, FigureOrigin, most)};
    merged->columns = ARENA_NEW(&merged->arena, Column, most);
    for (size_t source = 0; source < repeat->column_count; source++)
        add_view_column(&builder, source);
    add(&builder, holding, FIGURE_HOLDING, repeat->label_column);
    return builder.origins;
}
