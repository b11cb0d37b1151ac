/* Who calls whom. A report has a row for each call. The browser has a tree, from the callers down
 * or from the callees up, in which the calls that one function makes of another share a row. */
#include "hotspots/call_trees.h"
#include "hotspots/views/rows.h"

enum { CALLER, CALLEE, SAMPLES, TIME, BAR, OWN, FILE_NAME, LINE };

static const Column columns[] = {
    [CALLER] = {.name = "caller",
                .heading = "Caller",
                .help = "The calling function; [unknown caller] where a chain breaks off",
                .unit = UNIT_SYMBOL,
                .role = ROLE_KEY,
                .rank = 1,
                .width = 30},
    [FILE_NAME] =
        CODE_FILE_COLUMN(ROLE_KEY, 3, "The source file of the call; null if it is not known"),
    [LINE] = CODE_LINE_COLUMN(ROLE_KEY, 3),
    [CALLEE] = {.name = "callee",
                .heading = "Callee",
                .help = "The function that is called",
                .unit = UNIT_SYMBOL,
                .role = ROLE_KEY,
                .rank = 1,
                .width = 30},
    [SAMPLES] = SAMPLES_COLUMN(5, ROLE_TALLY),
    [TIME] = SHARE_COLUMN(
        "The callee's time through that call, with all that it calls. A recursion counts once"),
    [BAR] = TIME_BAR_COLUMN(2),
    [OWN] = {.heading = "Own",
             .help = "The part of that which is spent in the callee itself",
             .unit = UNIT_PERCENT,
             .role = ROLE_SHARE,
             .rank = 4,
             .shown = SHOWN_ON_SCREEN},
};

typedef enum { SHAPE_LIST, SHAPE_FROM_CALLERS, SHAPE_FROM_CALLEES } Shape;

typedef struct {
    Study *study;
    const ProfileIndex *index;
    Shape shape;
    Calls calls;
    Text *names; /* by function, worded when first asked for */
} Data;

static const Site *call_of(const Data *data, Row row) {
    return data->calls.entries.items[row].call == NO_ID
               ? NULL
               : &data->index->sites.items[data->calls.entries.items[row].call];
}

static CodePlace place_of(const Data *data, Row row) {
    return call_of(data, row) ? own_frame_of_site(data->study, call_of(data, row)).place
                              : NO_CODE_PLACE;
}

/* The function that the row stands for in its tree. */
static uint32_t function_of(const Data *data, Row row) {
    return data->shape == SHAPE_FROM_CALLEES && call_of(data, row)
               ? call_of(data, row)->function
               : data->calls.entries.items[row].callee;
}

static Text name_of(Table *table, uint32_t function) {
    Data *data = table->data;
    if (!data->names[function].data) {
        Buffer name = {0};
        timed_function_add_name(&name, data->study, &data->index->timing.functions.items[function]);
        data->names[function] = arena_keep(&table->arena, &name);
    }
    return data->names[function];
}

/* A stripped library has no name for most of its code, but the call has. */
static Text callee_name(Table *table, Row row) {
    const Data *data = table->data;
    uint32_t callee = data->calls.entries.items[row].callee;
    const Site *call = call_of(data, row);
    const TimedFunction *function = &data->index->timing.functions.items[callee];
    bool is_unnamed = function->symbol == NO_ID &&
                      !text_starts(run_text(data->study->run, function->binary), "[");
    if (is_unnamed && call && data->shape == SHAPE_LIST && site_callee(data->index, call) != NO_ID)
        return study_readable(data->study, site_callee(data->index, call));
    return name_of(table, callee);
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Run *run = data->study->run;
    const Call *entry = &data->calls.entries.items[row];
    switch (column) {
    case CALLER:
        return call_of(data, row) ? cell_text(name_of(table, call_of(data, row)->function))
                                  : CELL_UNKNOWN;
    case FILE_NAME: return code_file_cell(run, place_of(data, row));
    case LINE: return code_line_cell(place_of(data, row));
    case CALLEE: return cell_text(callee_name(table, row));
    case SAMPLES: return cell_count(entry->time.samples);
    case OWN: return cell_real(time_percent(run, entry->own));
    default: return cell_real(time_percent(run, entry->time));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Data *data = table->data;
    const Routine *routine =
        call_of(data, row) ? site_routine(data->index, call_of(data, row)) : NULL;
    uint32_t function = function_of(data, row);
    if (column == BAR)
        style->tone = tone_of_heat(cell(table, row, TIME).real);
    else if (column == FILE_NAME || column == LINE)
        style->tone = routine && routine_is_own(data->study, routine) ? TONE_ACCENT : TONE_DIM;
    else if (column == table->label_column && function == data->index->timing.unknown_caller)
        style->tone = TONE_WARM;
    else if (column == table->label_column &&
             data->index->timing.functions.items[function].is_system)
        style->tone = TONE_DIM;
    style->blank = (column == OWN && !data->calls.entries.items[row].own.samples) ||
                   ((column == FILE_NAME || column == LINE) && !place_of(data, row).line);
}

static void label(Table *table, Row row, Buffer *out) {
    const Data *data = table->data;
    buffer_add(out, data->shape == SHAPE_LIST ? callee_name(table, row)
                                              : name_of(table, function_of(data, row)));
}

static SourcePlace place(Table *table, Row row) {
    const Data *data = table->data;
    if (call_of(data, row))
        return code_source_place(data->study, call_of(data, row)->function, place_of(data, row));
    uint32_t function = function_of(data, row);
    return code_source_place(data->study, function,
                             data->index->timing.functions.items[function].start);
}

static void describe(Table *table, Row row, Detail *detail) {
    const Data *data = table->data;
    const TimedFunction *function = &data->index->timing.functions.items[function_of(data, row)];
    detail->complete = true;
    if (function_of(data, row) == data->index->timing.unknown_caller) {
        detail_printf(detail, TONE_PLAIN,
                      "The call chain breaks off here: the stack was deeper than the part that "
                      "perf copied, or "
                      "the code has no frame pointers or unwind tables.");
        detail_add_advice(detail, TEXT("Record with perf record --call-graph dwarf,32768."));
        return;
    }
    detail_add(detail, TONE_PLAIN, "Function: ", name_of(table, function_of(data, row)));
    detail_add(detail, TONE_DIM, "Binary: ", run_text(data->study->run, function->binary));
}

static uint32_t hottest_routine(const ProfileIndex *index, uint32_t function) {
    uint32_t hottest = NO_ID;
    for (uint32_t id = 0; id < index->routines.count; id++) {
        const Routine *routine = &index->routines.items[id];
        if (routine->function == function &&
            (hottest == NO_ID || routine->time.weight > index->routines.items[hottest].time.weight))
            hottest = id;
    }
    return hottest;
}

/* Enter unfolds, so all of these are left to the menu. */
static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    uint32_t function = function_of(data, row);
    links_offer(links, assembly_link(data->study, hottest_routine(data->index, function), NO_ID,
                                     &links->arena));
    links_offer(links,
                timed_function_link(data->study, &data->index->timing.functions.items[function],
                                    &links->arena));
    links_offer(links, callers_link(data->study, function, &links->arena));
    if (call_of(data, row))
        links_offer(links, code_source_link(data->study, call_of(data, row)->function,
                                            place_of(data, row), &links->arena));
    ARRAY_EACH(link, links->list)
        link->secondary = true;
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    enum { BY_TEXT, BY_ORDER, ROUND_COUNT };
    const Data *data = table->data;
    function_add_key(out, data->study, function_of(data, row));
    if (data->shape != SHAPE_LIST)
        return round == 0;
    function_add_key(out, data->study, call_of(data, row)->function);
    if (round == BY_TEXT) {
        Text text = text_trim(source_place_text(place(table, row)));
        table_key_add(out, text.length ? cell_text(text) : cell(table, row, LINE));
    }
    return round < ROUND_COUNT;
}

static void show_as_tree(Table *table, const Data *data, Text focus) {
    enum { LEVELS_OPEN = 3 };
    bool is_from_callers = data->shape == SHAPE_FROM_CALLERS;
    table->parents = arena_adopt(&table->arena, data->calls.parents.items);
    table->unfolded_depth = is_from_callers || focus.length ? LEVELS_OPEN : 0;
    table->label_column = is_from_callers ? CALLEE : CALLER;
    table->columns[table->label_column].heading =
        is_from_callers ? "Function, and what it calls" : "Function, and who calls it";
    view_show_if(table, is_from_callers ? CALLER : CALLEE, false);
    view_show_if(table, OWN, is_from_callers);
}

static bool has_chains(const Run *run) {
    return run_timing(run) && run_timing(run)->has_chains;
}

static void fill(Table *table, const Scope *scope, Shape tree) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .place = place,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){scope->study, run_profile(run), scope->browsing ? tree : SHAPE_LIST};
    table->ops = &ops;
    table->data = data;
    table->label_column = CALLEE;
    table->main_column = SAMPLES;
    time_rank_table(table, run);
    if (!has_chains(run))
        return;
    data->names = ARENA_NEW(&table->arena, Text, data->index->timing.functions.count);
    if (data->shape == SHAPE_LIST) {
        data->calls = calls_list(scope->study);
    } else {
        data->calls = tree == SHAPE_FROM_CALLERS ? calls_from_callers(scope->study)
                                                 : calls_from_callees(scope->study, scope->focus);
        show_as_tree(table, data, scope->focus);
    }
    arena_adopt(&table->arena, data->calls.entries.items);
    table->row_count = (Row)data->calls.entries.count;
    table->summary = time_summary(&table->arena, run, data->index->timing.total);
}

static void build_calls(Table *table, const Scope *scope) {
    fill(table, scope, SHAPE_FROM_CALLERS);
}

static void build_callers(Table *table, const Scope *scope) {
    fill(table, scope, SHAPE_FROM_CALLEES);
}

static const char how_to_capture[] = "No profile with call chains is loaded. To record one:\n"
                                     "  optscope --run ./app\n"
                                     "or\n"
                                     "  perf record -e cpu-clock --call-graph dwarf ./app";

const View calls_view = {
    .name = "calls",
    .title = "Calls",
    .help = "Each function with what it calls, from main down.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_chains,
    .how_to_capture = how_to_capture,
    .build = build_calls,
};

const View flame_view = {
    .name = "flame",
    .title = "Flame graph",
    .help = "Each function is a box under its caller, as wide as its time. Two runs are drawn "
            "together, coloured by the change.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_chains,
    .how_to_capture = how_to_capture,
    .build = build_calls,
    .is_flame_graph = true,
};

const View callers_view = {
    .name = "callers",
    .title = "Callers",
    .help =
        "Each function that has samples, with who calls it. As a report it is the same as calls.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_chains,
    .how_to_capture = how_to_capture,
    .build = build_callers,
};
