/* The operations of traces. The browser unfolds them from source lines and bytecodes; a report
 * lists them one to a row. */
#include "base/number.h"
#include "base/sort.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_operands.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/analysis/jit_walk.h"
#include "pypy/views/jit_items.h"
#include "pypy/views/jit_rows.h"
#include "pypy/views/jit_stops.h"

/* Past this many rows the browser leaves colder loops to be opened one by one. */
enum { BROWSED_ROWS_MOST = 300000 };

enum {
    INPUT,
    PROCESS,
    LOOP,
    TRACE,
    PART,
    FUNCTION,
    FILE_NAME,
    LINE,
    OFFSET,
    BYTECODE,
    OPERATION,
    SAMPLES,
    TIME,
    RUNS,
    FAIL_PERCENT,
    OPERATIONS,
    CALLS,
    ALLOCATIONS,
    GUARDS,
    DEPTH,
    LEADS_TO,
    RESULT,
    ARGUMENTS,
    DESCR,
    CALLEE,
};

static const Column columns[] = {
    [INPUT] = JIT_INPUT_COLUMN(6),
    [PROCESS] = JIT_PROCESS_COLUMN(6),
    [LOOP] = {.name = "loop",
              .heading = "Loop",
              .help = "The function of the loop that the trace belongs to",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY},
    [TRACE] = {.name = "trace",
               .heading = "Trace",
               .help = "loop or entry with PyPy's number, or bridge with its place in the log",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY},
    [PART] = {.name = "part",
              .heading = "Part",
              .help = "first pass or body, in a loop whose first iteration is peeled",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .choices = "first pass, body"},
    [FUNCTION] = JIT_FUNCTION_COLUMN("The function that the code comes from, inlined or not", 0),
    [FILE_NAME] = JIT_FILE_COLUMN(0),
    [LINE] = JIT_LINE_COLUMN(0),
    [OFFSET] = JIT_OFFSET_COLUMN(ROLE_KEY),
    [BYTECODE] = {.name = "bytecode",
                  .heading = "Bytecode",
                  .help = "The Python bytecode",
                  .unit = UNIT_TEXT,
                  .role = ROLE_KEY},
    [OPERATION] = {.name = "operation",
                   .heading = "Code",
                   .help = "The JIT's operation",
                   .unit = UNIT_TEXT,
                   .role = ROLE_KEY,
                   .rank = 1,
                   .width = 38},
    [SAMPLES] = SAMPLES_COLUMN(0, ROLE_TALLY),
    [TIME] =
        JIT_TIME_COLUMN("Its share of the time, with the calls and collections that it causes"),
    [RUNS] = {.name = "runs",
              .heading = "Runs",
              .help = "Times that it was reached, at most; a count, not a time",
              .unit = UNIT_COUNT,
              .role = ROLE_TALLY,
              .rank = 1},
    [FAIL_PERCENT] = {.name = "fail_percent",
                      .heading = "Fails",
                      .help = "How often it was left for a bridge",
                      .unit = UNIT_PERCENT,
                      .role = ROLE_RATE,
                      .rank = 2,
                      .better = BETTER_LOWER},
    [OPERATIONS] = {.name = "operations",
                    .heading = "Ops",
                    .help = "Operations in one pass, without labels and bookkeeping",
                    .unit = UNIT_COUNT,
                    .role = ROLE_TALLY,
                    .rank = 2,
                    .better = BETTER_LOWER},
    [CALLS] = {.name = "calls",
               .heading = "Calls",
               .help = "Residual calls among them",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 3,
               .better = BETTER_LOWER},
    [ALLOCATIONS] = {.name = "allocations",
                     .heading = "Allocs",
                     .help = "Allocations among them",
                     .unit = UNIT_COUNT,
                     .role = ROLE_TALLY,
                     .rank = 3,
                     .better = BETTER_LOWER},
    [GUARDS] = {.name = "guards",
                .heading = "Guards",
                .help = "Guards among them",
                .unit = UNIT_COUNT,
                .role = ROLE_TALLY,
                .rank = 3,
                .better = BETTER_LOWER},
    [DEPTH] = {.name = "depth",
               .heading = "Depth",
               .help = "How deeply the function is inlined",
               .unit = UNIT_PLAIN,
               .role = ROLE_DESCRIPTION},
    [LEADS_TO] = {.name = "leads_to",
                  .heading = "Leads to",
                  .help = "The bridge of a guard, or the trace that a jump goes to",
                  .unit = UNIT_TEXT,
                  .role = ROLE_DESCRIPTION},
    [RESULT] = {.name = "result",
                .heading = "Result",
                .help = "The variable that it sets",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION},
    [ARGUMENTS] = {.name = "arguments",
                   .heading = "Arguments",
                   .help = "Its arguments",
                   .unit = UNIT_TEXT,
                   .role = ROLE_DESCRIPTION,
                   .add_stand_in = jit_add_arguments_without_constants},
    [DESCR] = {.name = "descr",
               .heading = "Descriptor",
               .help = "The field, array or signature that it works on",
               .unit = UNIT_TEXT,
               .role = ROLE_DESCRIPTION},
    [CALLEE] = {.name = "callee",
                .heading = "Callee",
                .help = "What Python calls a residual call",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION},
};

typedef struct {
    Study *study;
    JitListing listing;
    Text *trace_names; /* worded when first asked for */
} Data;

static const JitItem *item_at(const Table *table, Row row) {
    return &((const Data *)table->data)->listing.items.items[row];
}

static Cell trace_cell(Table *table, uint32_t trace) {
    Data *data = table->data;
    if (trace == NO_ID)
        return CELL_UNKNOWN;
    if (!data->trace_names[trace].data)
        data->trace_names[trace] = jit_trace_name(&table->arena, data->study, trace);
    return cell_text(data->trace_names[trace]);
}

static Cell operation_cell(Table *table, const JitOp *op, uint32_t trace, size_t column) {
    Study *study = ((const Data *)table->data)->study;
    const Run *run = study->run;
    switch (column) {
    case OPERATION: return cell_text(run_text(run, op->name));
    case LEADS_TO:
        return trace_cell(table, op->kind == JIT_OP_CALL ? NO_ID : jit_target_of(study, op, trace));
    case RESULT: return cell_text(run_text(run, op->result));
    case ARGUMENTS: return cell_text(run_text(run, op->arguments));
    default: return jit_op_has_descr(op) ? cell_text(run_text(run, op->descr)) : CELL_UNKNOWN;
    }
}

static Cell cost_cell(const JitItem *item, uint32_t count) {
    return jit_item_is_group(item->kind) ? CELL_UNKNOWN : cell_count(count);
}

static const JitLoop *loop_of(Study *study, uint32_t trace) {
    return &jit_loops(study)->items[jit_loops(study)->loop_of[trace]];
}

static Cell cell(Table *table, Row row, size_t column) {
    Study *study = ((const Data *)table->data)->study;
    const JitItem *item = item_at(table, row);
    const JitLocation *at = jit_location_at(study, item->place);
    const JitLoop *loop = loop_of(study, item->trace);
    const JitOp *op = jit_item_op(study, item);
    switch (column) {
    case INPUT: return jit_input_cell(study->run, loop->log);
    case PROCESS: return cell_count(loop->log + 1);
    case LOOP: return cell_text(loop->name);
    case TRACE: return trace_cell(table, jit_item_is_group(item->kind) ? NO_ID : item->trace);
    case PART: return cell_string(jit_item_part(study, item));
    case FUNCTION: return cell_text(at->function);
    case FILE_NAME: return cell_text(at->file);
    case LINE: return cell_if_known(at->line);
    case OFFSET:
        return !jit_item_has_bytecode(item->kind) ? CELL_UNKNOWN : cell_if_known(at->offset);
    case BYTECODE: return !jit_item_has_bytecode(item->kind) ? CELL_UNKNOWN : cell_text(at->opcode);
    case SAMPLES: return jit_samples_cell(study->run, loop->log, item->time);
    case TIME: return jit_time_cell(study->run, loop->log, item->time);
    case CALLEE: return cell_string(jit_item_callee(study, item));
    case RUNS: return cell_if_known(item->runs);
    case FAIL_PERCENT: return jit_percent_cell(item->fail_percent);
    case OPERATIONS: return cost_cell(item, item->cost.operations);
    case CALLS: return cost_cell(item, item->cost.calls);
    case ALLOCATIONS: return cost_cell(item, item->cost.allocations);
    case GUARDS: return cost_cell(item, item->cost.guards);
    case DEPTH: return cell_count(item->depth);
    default: return op ? operation_cell(table, op, item->trace, column) : CELL_UNKNOWN;
    }
}

static Tone tone_of_item(const JitItem *item, const JitOp *op) {
    static const Tone tones[] = {[JIT_OP_LABEL] = TONE_DIM,       [JIT_OP_GUARD] = TONE_ACCENT,
                                 [JIT_OP_CALL] = TONE_HOT,        [JIT_OP_ALLOCATION] = TONE_WARM,
                                 [JIT_OP_BOOKKEEPING] = TONE_DIM, [JIT_OP_OTHER] = TONE_PLAIN};
    if (op)
        return tones[op->kind];
    if (!jit_item_is_inside_part(item->kind))
        return TONE_STRONG;
    return item->cost.operations && item->kind != ITEM_PROLOGUE ? TONE_PLAIN : TONE_DIM;
}

static bool is_cost_column(size_t column) {
    return column == OPERATIONS || column == CALLS || column == ALLOCATIONS || column == GUARDS;
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    static const Tone tones[COUNT_OF(columns)] = {
        [CALLS] = TONE_HOT, [ALLOCATIONS] = TONE_WARM, [GUARDS] = TONE_ACCENT};
    const JitItem *item = item_at(table, row);
    const JitOp *op = jit_item_op(((const Data *)table->data)->study, item);
    double number = cell_number(cell(table, row, column));
    style->tone = tones[column];
    if (column == OPERATION)
        style->tone = tone_of_item(item, op);
    else if (column == RUNS && jit_item_has_bytecode(item->kind))
        style->tone = TONE_DIM;
    else if (column == FAIL_PERCENT)
        style->tone = tone_of_heat(number);
    style->blank = (column == TIME && !item->time.samples) ||
                   (column == FAIL_PERCENT && item->fail_percent < 0) ||
                   (is_cost_column(column) && number == 0) || (column == OPERATIONS && op);
}

static void label(Table *table, Row row, Buffer *out) {
    jit_item_label(((const Data *)table->data)->study, item_at(table, row), out);
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    Study *study = ((const Data *)table->data)->study;
    const JitItem *item = item_at(table, row);
    if (item->kind != ITEM_LINE)
        return 0;
    found[0] = jit_source_text(study, loop_of(study, item->trace)->log, item->place);
    return 1;
}

static SourcePlace place(Table *table, Row row) {
    return jit_item_place(((const Data *)table->data)->study, item_at(table, row));
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add(out, cell(table, row, OPERATION).text);
}

static void describe(Table *table, Row row, Detail *detail) {
    jit_item_describe(((const Data *)table->data)->study, item_at(table, row), detail);
}

/* Landing on a part's first line unfolds the part. */
static Row first_line_of(const Table *table, Row part) {
    return part + 1 < table->row_count && table_parent(table, part + 1) == part ? part + 1 : part;
}

/* `part` is NO_ROW if the trace is not in this table. */
static void link_to_trace(Table *table, uint32_t trace, Row part, Links *links) {
    Study *study = ((const Data *)table->data)->study;
    if (part == NO_ROW)
        links_add(links, jit_link_to_ops(&links->arena, study, jit_loops(study)->loop_of[trace]));
    else
        links_add(links, (Link){.kind = LINK_ROW,
                                .row = first_line_of(table, part),
                                .offer = trace_cell(table, trace).text});
}

static void link_back_to_guard(Table *table, uint32_t bridge, Links *links) {
    const Data *data = table->data;
    uint32_t parent = run_jit(data->study->run)->traces.items[bridge].parent;
    for (Row row = parent == NO_ID ? NO_ROW : data->listing.of_trace[parent];
         row < table->row_count && item_at(table, row)->trace == parent; row++) {
        const JitOp *op = jit_item_op(data->study, item_at(table, row));
        if (op && op->kind == JIT_OP_GUARD && op->bridge == bridge)
            links_add(links, (Link){.kind = LINK_ROW,
                                    .row = row,
                                    .offer = TEXT("The guard that leads here"),
                                    .secondary = true});
    }
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    const JitItem *item = item_at(table, row);
    const JitOp *op = jit_item_op(data->study, item);
    uint32_t target = op ? jit_target_of(data->study, op, item->trace) : NO_ID;
    if (target != NO_ID)
        link_to_trace(table, target,
                      op->kind == JIT_OP_JUMP ? data->listing.of_label[op->label]
                                              : data->listing.of_trace[target],
                      links);
    link_back_to_guard(table, item->trace, links);
    if (run_has_jit_time(data->study->run) &&
        jit_location_has_source(jit_location_at(data->study, item->place))) {
        links_add(links, jit_link_to_source(&links->arena, data->study, item->place));
        ARRAY_LAST(links->list).secondary = true;
    }
}

/* Numbers of traces and variables mean nothing in another run; like things pair in order. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    Study *study = ((const Data *)table->data)->study;
    const JitItem *item = item_at(table, row);
    const JitTrace *trace = &run_jit(study->run)->traces.items[item->trace];
    jit_key_add_process(out, study->run, trace->log);
    buffer_printf(out, "%d %d ", (int)item->kind, (int)trace->kind);
    table_key_add(out, cell(table, row, PART));
    table_key_add(out, cell(table, row, BYTECODE));
    table_key_add(out, cell(table, row, OPERATION));
    if (!table->parents)
        jit_key_add_place(out, jit_location_at(study, loop_of(study, item->trace)->place), round);
    return jit_key_add_place(out, jit_location_at(study, item->place), round);
}

/* The loops from the hottest. The caller frees them. */
static uint32_t *order_loops(Study *study) {
    size_t count = jit_loops(study)->count;
    uint32_t *order = MEMORY_NEW(uint32_t, count);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    for (uint32_t id = 0; id < count; id++) {
        order[id] = id;
        if (run_has_jit_time(study->run))
            keys[id] = ~sort_key_of_real(jit_times(study)->of_loop[id].weight);
    }
    sort_by_keys(order, keys, count);
    free(keys);
    return order;
}

static void add_loops(Table *table, Data *data, const Scope *scope) {
    const JitLoops *loops = jit_loops(scope->study);
    uint64_t listed = 0, left_out = 0, traces = 0;
    size_t rows_most = BROWSED_ROWS_MOST / MAX(jit_count_repeats(scope), 1);
    const uint32_t *order = arena_adopt(&table->arena, order_loops(scope->study));
    for (uint32_t rank = 0; rank < loops->count; rank++) {
        uint32_t id = order[rank];
        const JitLoop *loop = &loops->items[id];
        if (!scope_has_fact(scope, id) || !scope_has_process(scope, loop->log) ||
            loop->kind == JIT_LOOP_ABORTED)
            continue;
        if (scope->browsing && data->listing.items.count > rows_most) {
            left_out++;
            continue;
        }
        if (cancel_requested(scope->cancel))
            return;
        jit_listing_add_loop(&data->listing, id);
        listed++;
        traces += loop->compilations + loop->bridges;
    }
    if (left_out)
        table->summary = arena_printf(&table->arena, "the hottest %s of %s loops", GROUPED(listed),
                                      GROUPED(listed + left_out));
    else if (traces)
        table->summary = arena_printf(&table->arena, "%s trace%s", COUNTED(traces));
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .texts = texts,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->study = scope->study;
    data->trace_names = ARENA_NEW(&table->arena, Text, run_jit(run)->traces.count);
    data->listing = jit_listing_new(scope->study, (JitLayout){.as_tree = scope->browsing,
                                                              .with_loops = !scope->focus.length,
                                                              .hide_noise = scope->hide_noise});
    add_loops(table, data, scope);
    jit_listing_keep(&data->listing, &table->arena);
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->listing.items.count;
    table->parents = data->listing.parents.items;
    table->noise_hidden = data->listing.noise_hidden;
    table->label_column = OPERATION;
    table->main_column = scope->comparing && scope->focus.length ? OPERATIONS : RUNS;
    table->if_empty = TEXT("Nothing was compiled here.");
    if (jit_show_time(table, run)) {
        table->main_column = scope->comparing ? SAMPLES : TIME;
        table->columns[RUNS].rank = 2;
        table->columns[OPERATIONS].rank = 4;
    }
    jit_stops_find(table, &data->listing);
    if (scope->focus.length)
        table->first_cursor = table->hottest;
    jit_note_missing_counts(table, run);
    jit_show_processes(table, run, INPUT, PROCESS);
    view_show_if(table, INPUT, !scope->focus.length);
}

const View jit_ops_view = {
    .name = "jit-ops",
    .title = "JIT operations",
    .help = "Each trace by source line, bytecode and operation. Enter on a guard follows it into "
            "its bridge, and q comes back; z hides bookkeeping and bytecodes that cost nothing.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .facts = &jit_loops_view,
    .build = build,
    JIT_TRACE_VIEW,
};
