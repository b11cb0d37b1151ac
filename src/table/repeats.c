#include "table/repeats.h"

#include "base/intern.h"
#include "base/sort.h"
#include "table/repeats_columns.h"

#include <math.h>

typedef struct {
    Table **tables;
    size_t count;
    const FigureOrigin *origins;
    Row **rows_of;     /* by repeat: its row to ours */
    Row *own_rows;     /* `count` for each of our rows: the repeat's row, or NO_ROW */
    uint32_t *typical; /* by row: the repeat that stands for it */
    Text **drawings;   /* by column and row; each is made when first asked for */
    Cell *values;      /* room for one of each repeat */
    double most;       /* of the main measure */
} Repeats;

/* A row of one repeat. */
typedef struct {
    Table *table;
    Row row;
} OwnRow;

static OwnRow own_row(const Repeats *repeats, Row row, size_t repeat) {
    return (OwnRow){repeats->tables[repeat], repeats->own_rows[row * repeats->count + repeat]};
}

static OwnRow typical_row(const Table *table, Row row) {
    const Repeats *repeats = table->data;
    return own_row(repeats, row, repeats->typical[row]);
}

/* They last until the next call. */
static Cell *values_of(const Table *table, Row row, size_t source) {
    const Repeats *repeats = table->data;
    OwnRow typical = typical_row(table, row);
    for (size_t i = 0; i < repeats->count; i++) {
        OwnRow own = own_row(repeats, row, i);
        repeats->values[i] = CELL_UNKNOWN;
        if (own.row != NO_ROW)
            repeats->values[i] = table_cell(own.table, own.row, source);
        else if (table_style(typical.table, typical.row, source).absent_is_zero &&
                 table_cell(typical.table, typical.row, source).type != CELL_NULL)
            repeats->values[i] = cell_integer(0);
    }
    return repeats->values;
}

static Spread spread_at(const Table *table, Row row, size_t source) {
    return spread_of(values_of(table, row, source), repeats_count(table));
}

static Text drawing(Table *table, Row row, size_t column) {
    Repeats *repeats = table->data;
    FigureOrigin origin = repeats->origins[column];
    if (!repeats->drawings[column])
        repeats->drawings[column] = ARENA_NEW(&table->arena, Text, table->row_count);
    Text *kept = &repeats->drawings[column][row];
    if (kept->data)
        return *kept;
    Spread spread = spread_at(table, row, origin.column);
    OwnRow typical = typical_row(table, row);
    bool varies = !cell_equal(spread.low, spread.high);
    Buffer out = {0};
    if (origin.figure == FIGURE_BAR)
        spread_add_bar(&out, spread, repeats->most);
    else if (varies && origin.figure == FIGURE_SPARKLINE)
        spread_add_sparkline(&out, values_of(table, row, origin.column), repeats->count);
    else if (varies)
        spread_add_range(&out, spread, table_style(typical.table, typical.row, origin.column).unit);
    return *kept = arena_keep(&table->arena, &out);
}

static Cell cell(Table *table, Row row, size_t column) {
    FigureOrigin origin = ((const Repeats *)table->data)->origins[column];
    OwnRow typical = typical_row(table, row);
    switch (origin.figure) {
    case FIGURE_TYPICAL: return table_cell(typical.table, typical.row, origin.column);
    case FIGURE_MEDIAN: return spread_at(table, row, origin.column).median;
    case FIGURE_LOW: return spread_at(table, row, origin.column).low;
    case FIGURE_HIGH: return spread_at(table, row, origin.column).high;
    case FIGURE_HOLDING: return cell_count(repeats_holding(table, row));
    default: return cell_text(drawing(table, row, column));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    FigureOrigin origin = ((const Repeats *)table->data)->origins[column];
    OwnRow typical = typical_row(table, row);
    switch (origin.figure) {
    case FIGURE_RANGE: style->tone = TONE_DIM; break;
    case FIGURE_BAR:
    case FIGURE_SPARKLINE: style->tone = TONE_ACCENT; break;
    case FIGURE_HOLDING:
        style->tone = repeats_holding(table, row) == repeats_count(table) ? TONE_DIM : TONE_PLAIN;
        break;
    default: *style = table_style(typical.table, typical.row, origin.column);
    }
}

static void label(Table *table, Row row, Buffer *out) {
    OwnRow own = typical_row(table, row);
    table_add_readable(own.table, own.row, own.table->label_column, out);
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    OwnRow own = typical_row(table, row);
    return own.table->ops->texts ? own.table->ops->texts(own.table, own.row, found) : 0;
}

static void describe_ranges(Table *table, Row row, Detail *detail) {
    Buffer words = {0};
    buffer_printf(&words, "in %zu of %zu", repeats_holding(table, row), repeats_count(table));
    for (size_t column = 0; column < table->column_count; column++) {
        Spread spread = repeats_spread(table, row, column);
        if (cell_equal(spread.low, spread.high))
            continue;
        buffer_printf(&words, " · %s ", table->columns[column].heading);
        spread_add_range(&words, spread, table_style(table, row, column).unit);
    }
    detail_add(detail, TONE_PLAIN, "Repeats: ", buffer_text(&words));
    buffer_free(&words);
}

/* The ranges follow the row's name, and so stay in sight in a low pane. */
static void describe(Table *table, Row row, Detail *detail) {
    OwnRow own = typical_row(table, row);
    if (own.table->ops->describe)
        own.table->ops->describe(own.table, own.row, detail);
    if (table_style(table, row, table->label_column).spans_row)
        return;
    describe_ranges(table, row, detail);
    Paragraph *paragraphs = detail->paragraphs.items, ranges = ARRAY_LAST(detail->paragraphs);
    size_t name_count = paragraphs[0].label_length ? 0 : 1;
    for (size_t i = detail->paragraphs.count - 1; i > name_count; i--) {
        paragraphs[i] = paragraphs[i - 1];
        paragraphs[i - 1] = ranges;
    }
}

static SourcePlace place(Table *table, Row row) {
    OwnRow own = typical_row(table, row);
    return table_place(own.table, own.row);
}

static void rule(Table *table, Row row, Buffer *out) {
    OwnRow own = typical_row(table, row);
    table_add_rule(own.table, own.row, out);
}

static void links(Table *table, Row row, Links *links) {
    const Repeats *repeats = table->data;
    OwnRow own = typical_row(table, row);
    size_t first = links->list.count;
    if (own.table->ops->links)
        own.table->ops->links(own.table, own.row, links);
    for (size_t i = first; i < links->list.count; i++)
        if (links->list.items[i].kind == LINK_ROW)
            links->list.items[i].row =
                repeats->rows_of[repeats->typical[row]][links->list.items[i].row];
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    OwnRow own = typical_row(table, row);
    return table_key(own.table, own.row, round, out);
}

static void release(Table *table) {
    const Repeats *repeats = table->data;
    for (size_t i = 0; i < repeats->count; i++)
        table_free(repeats->tables[i]);
}

static const TableOps ops = {.cell = cell,
                             .style = style,
                             .label = label,
                             .texts = texts,
                             .describe = describe,
                             .place = place,
                             .rule = rule,
                             .links = links,
                             .key = key,
                             .release = release};

bool table_is_repeats(const Table *table) {
    return table->ops == &ops;
}

size_t repeats_count(const Table *table) {
    return table_is_repeats(table) ? ((const Repeats *)table->data)->count : 1;
}

size_t repeats_holding(const Table *table, Row row) {
    if (!table_is_repeats(table))
        return 1;
    size_t holding = 0;
    for (size_t i = 0; i < repeats_count(table); i++)
        holding += own_row(table->data, row, i).row != NO_ROW;
    return holding;
}

static FigureOrigin origin_of(const Table *table, size_t column) {
    return table_is_repeats(table) ? ((const Repeats *)table->data)->origins[column]
                                   : (FigureOrigin){FIGURE_TYPICAL, column};
}

bool repeats_is_median(const Table *table, size_t column) {
    return origin_of(table, column).figure == FIGURE_MEDIAN;
}

bool repeats_is_range(const Table *table, size_t column) {
    Figure figure = origin_of(table, column).figure;
    return figure != FIGURE_TYPICAL && figure != FIGURE_MEDIAN && figure != FIGURE_HOLDING;
}

Spread repeats_spread(Table *table, Row row, size_t column) {
    return repeats_is_median(table, column) ? spread_at(table, row, origin_of(table, column).column)
                                            : spread_of_one(table_cell(table, row, column));
}

/* The repeats ran one program, so their rows are the same only by the strictest key. Rows that are
 * alike within a repeat are taken in order. */
static void number_rows(Table *table, Repeats *repeats, const Cancel *cancel) {
    Interner keys = {0};
    KeySet rows = {0};
    Buffer text = {0};
    for (size_t i = 0; i < repeats->count; i++) {
        Table *own = repeats->tables[i];
        Row *rows_of = repeats->rows_of[i] = ARENA_NEW(&table->arena, Row, own->row_count);
        IdArray seen = {0};
        for (Row row = 0; row < own->row_count && !cancel_at_step(cancel, row); row++) {
            Row parent = table_parent(own, row);
            buffer_clear(&text);
            table_key_add(&text, cell_count(parent == NO_ROW ? NO_ROW : rows_of[parent]));
            table_key(own, row, 0, &text);
            StringId id = interner_add(&keys, buffer_text(&text));
            ARRAY_COVER(seen, id);
            const uint32_t occurrence[] = {id, seen.items[id]++};
            rows_of[row] = KEYSET_ADD(&rows, occurrence);
        }
        ARRAY_FREE(seen);
    }
    table->row_count = rows.count;
    interner_free(&keys);
    keyset_free(&rows);
    buffer_free(&text);
}

static void list_own_rows(Table *table, Repeats *repeats) {
    repeats->own_rows =
        arena_adopt(&table->arena, array_of_no_ids(table->row_count * repeats->count));
    for (size_t i = 0; i < repeats->count; i++)
        for (Row row = 0; row < repeats->tables[i]->row_count; row++)
            repeats->own_rows[repeats->rows_of[i][row] * repeats->count + i] = row;
}

/* For tables whose own order is a ranking: numbers the rows by their median place in it. */
static void rank_rows(Table *table, Repeats *repeats) {
    uint32_t *order = MEMORY_NEW(uint32_t, table->row_count),
             *ranks = MEMORY_NEW(uint32_t, table->row_count);
    uint64_t *places = MEMORY_NEW(uint64_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        for (size_t i = 0; i < repeats->count; i++)
            repeats->values[i] = cell_count(own_row(repeats, row, i).row);
        order[row] = row;
        places[row] =
            sort_key_of_real(cell_number(spread_of(repeats->values, repeats->count).median));
    }
    sort_by_keys(order, places, table->row_count);
    for (Row rank = 0; rank < table->row_count; rank++)
        ranks[order[rank]] = rank;
    for (size_t i = 0; i < repeats->count; i++)
        for (Row row = 0; row < repeats->tables[i]->row_count; row++)
            repeats->rows_of[i][row] = ranks[repeats->rows_of[i][row]];
    list_own_rows(table, repeats);
    free(order);
    free(ranks);
    free(places);
}

/* The repeat whose main measure is nearest to the median. */
static void choose_typical(Table *table, Repeats *repeats, Row row) {
    uint32_t *typical = &repeats->typical[row];
    while (own_row(repeats, row, *typical).row == NO_ROW)
        ++*typical;
    if (table->main_column == NO_COLUMN)
        return;
    size_t source = repeats->origins[table->main_column].column;
    Spread spread = spread_at(table, row, source);
    repeats->most = fmax(repeats->most, cell_number(spread.high));
    const Cell *values = values_of(table, row, source);
    double least = INFINITY;
    for (uint32_t i = 0; i < repeats->count; i++) {
        double distance = fabs(cell_number(values[i]) - cell_number(spread.median));
        if (own_row(repeats, row, i).row != NO_ROW && cell_is_number(values[i]) &&
            distance < least) {
            least = distance;
            *typical = i;
        }
    }
}

static void adopt_tree(Table *table, const Repeats *repeats) {
    Row *parents = ARENA_NEW(&table->arena, Row, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        OwnRow own = typical_row(table, row);
        Row parent = table_parent(own.table, own.row);
        parents[row] = parent == NO_ROW ? NO_ROW : repeats->rows_of[repeats->typical[row]][parent];
        if (parent != NO_ROW)
            table->parents = parents;
    }
}

static void adopt_landmarks(Table *table, const Repeats *repeats, size_t repeat, bool is_ranking) {
    const Table *own = repeats->tables[repeat];
    const Row *rows_of = repeats->rows_of[repeat];
    ARRAY_EACH(stop, own->stops)
        ARRAY_PUSH(table->stops, rows_of[*stop]);
    if (is_ranking)
        ARRAY_SORT(table->stops, ids_ascending);
    if (own->hottest != NO_ROW)
        table->hottest = table->stops.count ? table->stops.items[0] : rows_of[own->hottest];
    if (own->first_cursor != NO_ROW)
        table->first_cursor = rows_of[own->first_cursor];
    table->stops_follow_rows = own->stops_follow_rows;
}

static void adopt_notes(Table *table, const Repeats *repeats, const Table *fullest) {
    enum { HOLDING_RANK = 4 };
    table->children_are_detail = fullest->children_are_detail;
    table->unfolded_depth = fullest->unfolded_depth;
    table->noise_hidden = fullest->noise_hidden;
    table->if_empty = fullest->if_empty;
    table->empty_is_an_answer = fullest->empty_is_an_answer;
    for (size_t i = 0; i < repeats->count; i++) {
        const Table *own = repeats->tables[i];
        if (own->missing_evidence)
            table->missing_evidence = own->missing_evidence;
        if (own->refusal.length)
            table->refusal = own->refusal;
        if (own->row_count < table->row_count)
            table->columns[table->column_count - 1].rank = HOLDING_RANK;
        for (size_t column = 0; column < table->column_count; column++)
            if (repeats->origins[column].figure == FIGURE_TYPICAL)
                table->columns[column].has_other_values |=
                    own->columns[repeats->origins[column].column].has_other_values;
    }
    table->summary = arena_printf(&table->arena, "medians of %zu repeat%s%s", repeats->count,
                                  repeats->count == 1 ? "" : "s",
                                  repeats->count < REPEATS_ENOUGH ? ", too few to tell noise" : "");
}

Table *repeats_merge(Table *const *tables, size_t count, const Cancel *cancel) {
    Table *table = table_new(NULL, 0);
    Repeats *repeats = table->data = ARENA_NEW(&table->arena, Repeats, 1);
    table->ops = &ops;
    *repeats = (Repeats){.tables = ARENA_NEW(&table->arena, Table *, count),
                         .count = count,
                         .rows_of = ARENA_NEW(&table->arena, Row *, count),
                         .values = ARENA_NEW(&table->arena, Cell, count)};
    size_t fullest = 0;
    for (size_t i = 0; i < count; i++) {
        repeats->tables[i] = tables[i];
        fullest = tables[i]->row_count > tables[fullest]->row_count ? i : fullest;
    }
    const Table *model = tables[fullest];
    repeats->origins = repeats_columns_make(table, model);
    repeats->drawings = ARENA_NEW(&table->arena, Text *, table->column_count);
    number_rows(table, repeats, cancel);
    if (cancel_requested(cancel))
        return table;
    list_own_rows(table, repeats);
    bool is_ranking =
        model->hottest != NO_ROW && !model->parents && model->order.column == NO_COLUMN;
    if (is_ranking)
        rank_rows(table, repeats);
    repeats->typical = ARENA_NEW(&table->arena, uint32_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        if (cancel_at_step(cancel, row))
            return table;
        choose_typical(table, repeats, row);
    }
    adopt_tree(table, repeats);
    adopt_landmarks(table, repeats, fullest, is_ranking);
    adopt_notes(table, repeats, model);
    return table;
}
