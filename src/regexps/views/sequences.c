/* Opcode sequences: as a tree of what ran next, and ranked as V8's own script does. */
#include "regexps/analysis/sequences.h"
#include "base/number.h"
#include "base/sort.h"
#include "regexps/views/disassembly.h"
#include "regexps/views/rows.h"

enum { LENGTH, SEQUENCE, COUNT, OF_PARENT, PERCENT, BAR, LOOPS, LOOP_PERCENT, SHARED_COLUMNS };
enum { LOOPS_BELOW = SHARED_COLUMNS, LOOPS_BELOW_PERCENT };
enum { SAVED = SHARED_COLUMNS };

#define SEQUENCE_COLUMNS(length_rank, loop_rank)                                                   \
    [LENGTH] = {.name = "length",                                                                  \
                .heading = "Length",                                                               \
                .help = "Opcodes in the sequence",                                                 \
                .unit = UNIT_PLAIN,                                                                \
                .role = ROLE_KEY,                                                                  \
                .rank = (length_rank)},                                                            \
    [SEQUENCE] = {.name = "sequence",                                                              \
                  .heading = "Sequence",                                                           \
                  .help = "The opcodes, joined by -->",                                            \
                  .unit = UNIT_TEXT,                                                               \
                  .role = ROLE_KEY,                                                                \
                  .rank = 1,                                                                       \
                  .width = 30},                                                                    \
    [COUNT] = {.name = "count",                                                                    \
               .heading = "Count",                                                                 \
               .help = "Times that it ran",                                                        \
               .unit = UNIT_COUNT,                                                                 \
               .role = ROLE_TALLY,                                                                 \
               .rank = 1},                                                                         \
    [PERCENT] = STEP_SHARE_COLUMN(1), [BAR] = STEP_BAR_COLUMN(5),                                  \
    [LOOPS] = {.name = "loops",                                                                    \
               .heading = "Looped",                                                                \
               .help = "Times that the next step was its first instruction again",                 \
               .unit = UNIT_COUNT,                                                                 \
               .role = ROLE_TALLY,                                                                 \
               .rank = 6},                                                                         \
    [LOOP_PERCENT] = {.name = "loop_percent",                                                      \
                      .heading = "Repeats",                                                        \
                      .help = "Those times as a share of its count",                               \
                      .unit = UNIT_PERCENT,                                                        \
                      .role = ROLE_RATE,                                                           \
                      .rank = (loop_rank)}

static const Column tree_columns[] = {
    SEQUENCE_COLUMNS(0, 7),
    [LOOPS_BELOW] =
        {.name = "loops_below",
         .heading = "Into loops",
         .help = "Times that it came back to its first instruction, at this length or a longer one",
         .unit = UNIT_COUNT,
         .role = ROLE_SHARE},
    [LOOPS_BELOW_PERCENT] =
        {.name = "loops_below_percent",
         .heading = "In a loop",
         .help = "How often it came back to its first instruction, within --length steps",
         .unit = UNIT_PERCENT,
         .role = ROLE_RATE,
         .rank = 1},
    [OF_PARENT] = {.name = "parent_percent",
                   .heading = "Of parent",
                   .help = "How often its last opcode followed the ones before",
                   .unit = UNIT_PERCENT,
                   .role = ROLE_RATE,
                   .rank = 2},
};

static const Column ranking_columns[] = {
    SEQUENCE_COLUMNS(4, 2),
    [OF_PARENT] = {.role = ROLE_RATE, .unit = UNIT_PERCENT, .shown = SHOWN_NOWHERE},
    [SAVED] =
        {.name = "dispatches_saved",
         .heading = "Saves",
         .help = "The most dispatches that fusing it, in this order, into one bytecode would save",
         .unit = UNIT_COUNT,
         .role = ROLE_TALLY,
         .rank = 3},
};

typedef struct {
    Study *study;
    Sequences sequences;
    uint32_t *ids; /* by row */
    Text *names;   /* by row, joined when first asked for */
} Data;

static const Sequence *sequence_at(const Table *table, Row row) {
    const Data *data = table->data;
    return &data->sequences.items[data->ids[row]];
}

static Text name_of(Table *table, Row row) {
    Data *data = table->data;
    if (!data->names[row].data) {
        Buffer name = {0};
        sequence_add_name(data->study, &data->sequences, data->ids[row], &name);
        data->names[row] = arena_keep(&table->arena, &name);
    }
    return data->names[row];
}

static uint64_t dispatches_saved(const Sequence *sequence) {
    return sequence->separate * (sequence->length - 1);
}

static Cell cell(Table *table, Row row, size_t column) {
    const Sequences *all = &((const Data *)table->data)->sequences;
    const Sequence *sequence = sequence_at(table, row);
    switch (column) {
    case LENGTH: return cell_count(sequence->length);
    case SEQUENCE: return cell_text(name_of(table, row));
    case COUNT: return cell_count(sequence->count);
    case OF_PARENT:
        return sequence->parent == NO_ID
                   ? CELL_UNKNOWN
                   : cell_percent(sequence->count, all->items[sequence->parent].count);
    case LOOPS: return cell_count(sequence->loops);
    case LOOP_PERCENT: return cell_percent(sequence->loops, sequence->count);
    case LOOPS_BELOW: /* or SAVED */
        return cell_count(table->parents ? sequence->loops_below : dispatches_saved(sequence));
    case LOOPS_BELOW_PERCENT: return cell_percent(sequence->loops_below, sequence->count);
    default: return cell_percent(sequence->count, all->steps);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Sequence *sequence = sequence_at(table, row);
    style->blank = column == OF_PARENT && sequence->parent == NO_ID;
    if (column == LOOPS || column == LOOP_PERCENT)
        style->tone = sequence->loops ? TONE_ACCENT : TONE_DIM;
    if (column == LOOPS_BELOW_PERCENT)
        style->tone = sequence->loops_below ? TONE_ACCENT : TONE_DIM;
    if (column == PERCENT || column == BAR)
        style->tone = tone_of_heat(cell_number(cell(table, row, PERCENT)));
}

static void label(Table *table, Row row, Buffer *out) {
    const Data *data = table->data;
    const Sequence *sequence = sequence_at(table, row);
    if (table->parents)
        buffer_add(out, run_text(data->study->run, sequence->opcode));
    else
        disassembly_add_sequence(out, name_of(table, row), sequence->length > 1);
    if (table->parents ? sequence->iterations > 0 : sequence->loops * 2 > sequence->count)
        buffer_add_string(out, " ↺");
}

static void describe(Table *table, Row row, Detail *detail) {
    const Sequence *sequence = sequence_at(table, row);
    Buffer words = {0};
    disassembly_add_sequence(&words, name_of(table, row), false);
    detail->complete = true;
    detail_add(detail, TONE_STRONG, "", buffer_text(&words));
    buffer_free(&words);
    if (table->parents) {
        detail_add_count(detail, "Ran", sequence->count);
        detail_add_count(detail, "Came back at once", sequence->loops);
        detail_add_count(detail, "Came back further on", sequence->loops_below - sequence->loops);
        if (sequence->iterations)
            detail_printf(detail, TONE_ACCENT, "A cycle: %s iteration%s, %s step%s.",
                          COUNTED(sequence->iterations),
                          COUNTED(sequence->iterations * sequence->length));
        return;
    }
    detail_add_count(detail, sequence->length > 1 ? "Ran, in any rotation" : "Ran",
                     sequence->count);
    detail_add_count(detail, "Repeated at once", sequence->loops);
    if (sequence->length > 1) {
        detail_add_count(detail, "Ran in this order, without overlap", sequence->separate);
        detail_add_count(detail, "Most dispatches saved if fused", dispatches_saved(sequence));
    }
}

static bool closes_cycle(Table *table, Row row) {
    return sequence_at(table, row)->iterations > 0;
}

static void links(Table *table, Row row, Links *links) {
    links_add(links, sequence_link(&links->arena, table->parents ? "in order" : "rotated",
                                   name_of(table, row)));
}

static void rule(Table *table, Row row, Buffer *out) {
    (void)table;
    (void)row;
    buffer_add_string(out, "regexps/sequence");
}

/* In the tree the parents are paired already. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Data *data = table->data;
    buffer_add(out, table->parents ? run_text(data->study->run, sequence_at(table, row)->opcode)
                                   : name_of(table, row));
    return round == 0;
}

static Data *build(Table *table, const Scope *scope, SequenceStyle sequence_style) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .links = links,
                                 .rule = rule,
                                 .closes_cycle = closes_cycle,
                                 .key = key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data =
        (Data){scope->study, .sequences = sequences_count(scope, sequence_style, &table->arena)};
    data->ids = ARENA_NEW(&table->arena, uint32_t, data->sequences.count);
    for (uint32_t id = 0; id < data->sequences.count; id++)
        if (data->sequences.items[id].count)
            data->ids[table->row_count++] = id;
    data->names = ARENA_NEW(&table->arena, Text, table->row_count);
    table->ops = &ops;
    table->data = data;
    table->label_column = SEQUENCE;
    table->summary = arena_printf(&table->arena, "%s step%s", COUNTED(data->sequences.steps));
    table->if_empty = TEXT("No steps were traced here; a listing alone has no sequences.");
    if (data->sequences.too_many)
        table->refusal = arena_printf(
            &table->arena, "the trace is past the limit of %s different sequences; lower --length",
            GROUPED(SEQUENCES_MOST));
    view_rank_by(table, COUNT);
    return data;
}

static void build_tree(Table *table, const Scope *scope) {
    const Data *data = build(table, scope, SEQUENCES_IN_ORDER);
    Row *parents = ARENA_NEW(&table->arena, Row, table->row_count);
    for (Row row = 0; row < table->row_count; row++)
        parents[row] = data->sequences.items[row].parent; /* every node has a count, and so a row */
    table->parents = parents;
    if (scope->browsing) {
        view_show_if(table, LOOPS, false);
        view_show_if(table, LOOP_PERCENT, false);
        view_show_if(table, PERCENT, !scope->comparing);
        table->columns[LOOPS_BELOW_PERCENT].has_gauge = true;
    }
    ARRAY(uint64_t) keys = {0};
    for (Row row = 0; row < table->row_count; row++) {
        const Sequence *sequence = sequence_at(table, row);
        if (sequence->iterations) {
            ARRAY_PUSH(table->stops, row);
            ARRAY_PUSH(keys, ~(sequence->iterations * sequence->length));
        }
    }
    sort_by_keys(table->stops.items, keys.items, keys.count);
    ARRAY_FREE(keys);
    table->hottest = table->stops.count ? table->stops.items[0] : NO_ROW;
}

/* Rows are by length and then by count, so that sorting by length gives each length's ranking. */
static void build_ranking(Table *table, const Scope *scope) {
    Data *data = build(table, scope, SEQUENCES_ROTATED);
    uint64_t *keys = MEMORY_NEW(uint64_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++)
        keys[row] = (uint64_t)sequence_at(table, row)->length << 58 |
                    (~sequence_at(table, row)->count & (UINT64_MAX >> 6));
    sort_by_keys(data->ids, keys, table->row_count);
    free(keys);
    table->order = (SortOrder){LENGTH, false};
    for (Row row = 0; row < table->row_count; row++)
        if (!row || sequence_at(table, row)->length != sequence_at(table, row - 1)->length)
            ARRAY_PUSH(table->stops, row);
    table->stops_follow_rows = true;
    table->label_is_sentence = table->wraps_label = true;
    if (scope->browsing)
        view_show_if(table, LOOPS, false);
}

const View tree_view = {
    .name = "tree",
    .title = "Sequences, in execution order",
    .help = "Unfold a sequence to see what ran next. A line leads from a cycle's ↺ back to its "
            "start; H goes to the hottest, and ] "
            "and [ from one to the next.",
    .columns = tree_columns,
    .column_count = COUNT_OF(tree_columns),
    .build = build_tree,
    REGEXP_VIEW,
};

const View sequences_view = {
    .name = "sequences",
    .title = "Sequences, ranked by length",
    .help = "The commonest sequences of each length, rotated to start at their lowest pc. ] and [ "
            "go from length to length.",
    .columns = ranking_columns,
    .column_count = COUNT_OF(ranking_columns),
    .build = build_ranking,
    REGEXP_VIEW,
};
