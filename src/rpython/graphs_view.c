/* The size of each RPython flow graph, one row for each line of per-graph.txt. */
#include "base/number.h"
#include "rpython/views.h"

enum { INPUT, NAME, BLOCKS, OPERATIONS, BAR, MALLOCS, HASH };

static const Column columns[] = {
    [INPUT] = {.name = "input",
               .heading = "Input",
               .help = "The per-graph.txt",
               .unit = UNIT_PATH,
               .role = ROLE_KEY,
               .rank = 2},
    [NAME] = {.name = "name",
              .heading = "Graph",
              .help = "The function; names can repeat",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .rank = 1,
              .width = 28},
    [BLOCKS] = {.name = "blocks",
                .heading = "Blocks",
                .help = "Basic blocks before optimizing",
                .unit = UNIT_COUNT,
                .role = ROLE_TALLY,
                .rank = 2},
    [OPERATIONS] = {.name = "operations",
                    .heading = "Ops",
                    .help = "Operations before optimizing",
                    .unit = UNIT_COUNT,
                    .role = ROLE_TALLY,
                    .rank = 1},
    [BAR] =
        {.heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = 4, .shown = SHOWN_ON_SCREEN},
    [MALLOCS] = {.name = "mallocs",
                 .heading = "Mallocs",
                 .help = "Allocations before optimizing",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 2},
    [HASH] = {.name = "hash",
              .heading = "Hash",
              .help = "MD5 of the bytecode alone, so unrelated functions can share it",
              .unit = UNIT_TEXT,
              .role = ROLE_DESCRIPTION,
              .rank = 9,
              .width = 32},
};

typedef struct {
    const Run *run;
    InputOrder inputs;
    int64_t most_operations;
} Data;

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Graph *graph = &run_graphs(data->run)->graphs.items[row];
    switch (column) {
    case INPUT: return cell_text(run_input_path(data->run, graph->input));
    case NAME: return cell_text(run_text(data->run, graph->name));
    case BLOCKS: return cell_integer(graph->sizes[SIZE_BLOCKS]);
    case OPERATIONS: return cell_integer(graph->sizes[SIZE_OPERATIONS]);
    case BAR:
        return cell_percent((uint64_t)graph->sizes[SIZE_OPERATIONS],
                            (uint64_t)data->most_operations);
    case MALLOCS: return cell_integer(graph->sizes[SIZE_MALLOCS]);
    default: return cell_text(run_text(data->run, graph->hash));
    }
}

/* __vNN___ varies between runs, and its length changes where the rest of the name is cut. */
static Text stable_name(Text name) {
    for (Text rest = name; text_contains(rest, "__v");) {
        size_t start = name.length - rest.length + text_find(rest, "__v");
        text_take_field(&rest, "__v");
        if (text_take_while(&rest, char_is_digit).length && text_starts(rest, "___"))
            return text_head(name, start);
    }
    return name;
}

/* Names repeat, so those that are alike in more pair first. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    enum { BY_ALL, BY_SIZES, BY_HASH, BY_NAME, ROUND_COUNT };
    const Data *data = table->data;
    table_key_add(
        out, cell_count(data->inputs.ordinals[run_graphs(data->run)->graphs.items[row].input]));
    table_key_add(out, cell_text(stable_name(cell(table, row, NAME).text)));
    if (round == BY_ALL || round == BY_HASH)
        table_key_add(out, cell(table, row, HASH));
    if (round == BY_ALL || round == BY_SIZES) {
        table_key_add(out, cell(table, row, BLOCKS));
        table_key_add(out, cell(table, row, OPERATIONS));
        table_key_add(out, cell(table, row, MALLOCS));
    }
    return round < ROUND_COUNT;
}

static void rule(Table *table, Row row, Buffer *out) {
    (void)table;
    (void)row;
    buffer_add_string(out, "graph");
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell, .rule = rule, .key = key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->run = scope->study->run;
    ARRAY_EACH(graph, run_graphs(data->run)->graphs) {
        if (cancel_at_step(scope->cancel, (size_t)(graph - run_graphs(data->run)->graphs.items)))
            break;
        input_order_add(&data->inputs, table, data->run, graph->input);
        data->most_operations = MAX(data->most_operations, graph->sizes[SIZE_OPERATIONS]);
    }
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)run_graphs(data->run)->graphs.count;
    table->label_column = NAME;
    table->summary =
        arena_printf(&table->arena, "%s graph%s, before optimizing", COUNTED(table->row_count));
    view_show_if(table, INPUT, data->inputs.count > 1);
    view_rank_by(table, OPERATIONS);
}

static bool has_data(const Run *run) {
    return run_graphs(run)->graphs.count > 0;
}

const View graphs_view = {
    .name = "graphs",
    .title = "Graphs",
    .help =
        "Each RPython flow graph before any optimization, so inlining settings cannot change it.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_data,
    .how_to_capture = "No per-graph.txt is loaded. This writes one in the current folder:\n"
                      "  rpython --translation-backendopt-print_statistics target.py",
    .build = build,
};
