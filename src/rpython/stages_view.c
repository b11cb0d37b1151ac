/* RPython's totals after each backendopt stage, and what each stage changed. */
#include "rpython/stages_chart.h"
#include "rpython/views.h"

enum { INPUT, STAGE, HEADING, FIRST_SIZE };

#define SIZE_COLUMN(size, title, words, priority)                                                  \
    {                                                                                              \
        .name = (size), .heading = (title), .help = (words), .unit = UNIT_COUNT,                   \
        .role = ROLE_MEASURE, .rank = (priority)                                                   \
    }
#define STEP_COLUMN(size, priority)                                                                \
    {                                                                                              \
        .name = size "_step", .heading = "Step",                                                   \
        .help = "The change in " size " from the stage before", .unit = UNIT_COUNT,                \
        .role = ROLE_RATE, .rank = (priority), .is_signed = true                                   \
    }

static const Column columns[] = {
    {.name = "input",
     .heading = "Input",
     .help = "The log",
     .unit = UNIT_PATH,
     .role = ROLE_KEY,
     .rank = 2},
    {.name = "stage",
     .heading = "#",
     .help = "The stage's place in its log, from 1",
     .unit = UNIT_PLAIN,
     .role = ROLE_KEY,
     .rank = 1},
    {.name = "heading",
     .heading = "Stage",
     .help = "What had just been done",
     .unit = UNIT_TEXT,
     .role = ROLE_KEY,
     .rank = 1,
     .width = 20},
    SIZE_COLUMN("graphs", "Graphs", "Flow graphs reachable from the entry point", 2),
    STEP_COLUMN("graphs", 4),
    SIZE_COLUMN("blocks", "Blocks", "Their basic blocks", 3),
    STEP_COLUMN("blocks", 5),
    SIZE_COLUMN("operations", "Ops", "Their operations", 1),
    STEP_COLUMN("operations", 2),
    SIZE_COLUMN("mallocs", "Mallocs", "Their allocations", 2),
    STEP_COLUMN("mallocs", 4),
};

typedef struct {
    const Stage *stage;
    uint32_t ordinal, number, occurrence;
} Entry;

typedef struct {
    const Run *run;
    Entry *entries;
} Data;

static Cell step_of(const Data *data, const Entry *entry, size_t kind) {
    /* A full translation runs the optimizer again, on other graphs. */
    if (entry->number == 1 || text_starts(run_text(data->run, entry->stage->heading), "before"))
        return CELL_UNKNOWN;
    int64_t now = entry->stage->sizes[kind], before = entry[-1].stage->sizes[kind];
    return now < 0 || before < 0 ? CELL_UNKNOWN : cell_integer(now - before);
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Entry *entry = &data->entries[row];
    switch (column) {
    case INPUT: return cell_text(run_input_path(data->run, entry->stage->input));
    case STAGE: return cell_count(entry->number);
    case HEADING: return cell_text(run_text(data->run, entry->stage->heading));
    default: break;
    }
    size_t kind = (column - FIRST_SIZE) / 2;
    return table->columns[column].is_signed ? step_of(data, entry, kind)
                                            : cell_if_known(entry->stage->sizes[kind]);
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (table->columns[column].is_signed) {
        style->blank = cell_number(cell(table, row, column)) == 0;
        style->tone = TONE_ACCENT;
    }
}

static void describe(Table *table, Row row, Detail *detail) {
    (void)table;
    (void)row;
    detail_printf(detail, TONE_DIM,
                  "Inlining lowers graphs and raises operations; neither is good or bad alone.");
}

/* "after inlining" is "after-inlining". */
static void rule(Table *table, Row row, Buffer *out) {
    for (Text rest = cell(table, row, HEADING).text; rest.length;) {
        buffer_add(out, text_take_field(&rest, " "));
        buffer_add_string(out, rest.length ? "-" : "");
    }
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Entry *entry = &((const Data *)table->data)->entries[row];
    buffer_printf(out, "%u %u ", entry->ordinal, entry->occurrence);
    table_key_add(out, cell(table, row, HEADING));
    return round == 0;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .rule = rule,
                                 .picture = stages_chart_draw,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){run, ARENA_NEW(&table->arena, Entry, run_graphs(run)->stages.count)};
    InputOrder inputs = {0};
    KeySet headings = {0};
    IdArray occurrences = {0};
    uint32_t number = 0;
    ARRAY_EACH(stage, run_graphs(run)->stages) {
        if (cancel_at_step(scope->cancel, table->row_count))
            break;
        number = table->row_count && stage[-1].input == stage->input ? number + 1 : 1;
        const uint32_t heading[] = {stage->input, stage->heading};
        uint32_t id = KEYSET_ADD(&headings, heading);
        ARRAY_COVER(occurrences, id);
        data->entries[table->row_count++] =
            (Entry){stage, input_order_add(&inputs, table, run, stage->input), number,
                    ++occurrences.items[id]};
    }
    keyset_free(&headings);
    ARRAY_FREE(occurrences);
    for (size_t column = FIRST_SIZE + 1; scope->comparing && column < table->column_count;
         column += 2)
        table->columns[column].shown = SHOWN_NOWHERE;
    view_show_if(table, INPUT, inputs.count > 1);
    table->ops = &ops;
    table->data = data;
    table->label_column = HEADING;
    table->picture_lines = table->row_count > 1 ? STAGES_CHART_LINES : 0;
    table->main_column = FIRST_SIZE + 2 * SIZE_OPERATIONS;
}

static bool has_data(const Run *run) {
    return run_graphs(run)->stages.count > 0;
}

const View stages_view = {
    .name = "stages",
    .title = "Graph stages",
    .help = "The size of an RPython program after each backend optimization.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_data,
    .how_to_capture =
        "No RPython statistics are loaded. To capture them:\n"
        "  rpython --translation-backendopt-print_statistics target.py > console.log 2>&1",
    .build = build,
};
