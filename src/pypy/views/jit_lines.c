/* The Python lines that have time. With a file as its focus, that file's whole text. */
#include "base/number.h"
#include "base/sort.h"
#include "pypy/analysis/jit_calls.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/views/jit_rows.h"

enum { FUNCTION, FILE_NAME, LINE, SAMPLES, TIME, TOTAL_TIME, CONTENT, CALLEE };

static const Column columns[] = {
    [FUNCTION] = JIT_FUNCTION_COLUMN("The function that holds the line, inlined or not", 2),
    [FILE_NAME] = JIT_FILE_COLUMN(4),
    [LINE] = JIT_LINE_COLUMN(1),
    [SAMPLES] = SAMPLES_COLUMN(0, ROLE_TALLY),
    [TIME] =
        JIT_TIME_COLUMN("Its share of the time, with the built-ins and collections that it causes"),
    [TOTAL_TIME] =
        {.name = "total_percent",
         .heading = "Total",
         .help = "On your own lines, with the libraries that they call, as far as the stacks reach",
         .unit = UNIT_PERCENT,
         .role = ROLE_SHARE,
         .rank = 5},
    [CONTENT] = {.name = "text",
                 .heading = "Source",
                 .help = "The line's text",
                 .unit = UNIT_TEXT,
                 .role = ROLE_DESCRIPTION,
                 .rank = 1,
                 .width = 36},
    [CALLEE] = {.name = "callee",
                .heading = "Mostly in",
                .help = "The call that has most of its time",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION,
                .rank = 3,
                .width = 12},
};

typedef struct {
    PlaceId place;   /* JIT_NOWHERE for a line of the focus that has no time */
    uint32_t number; /* in the focus */
    uint32_t log, trace;
    Time time, below;
    double by_call[CALL_KINDS];
    const char *call_names[CALL_KINDS];
} TimedPythonLine;

typedef struct {
    Study *study;
    double whole;
    const SourceFile *file; /* of the focus, or NULL */
    KeySet keys;
    ARRAY(TimedPythonLine) lines;
    IdArray rows; /* the line of each; NO_ID for one of the focus that has no time */
} Data;

static const TimedPythonLine *line_at(const Table *table, Row row) {
    static const TimedPythonLine untimed = {JIT_NOWHERE};
    const Data *data = table->data;
    return data->rows.items[row] == NO_ID ? &untimed : &data->lines.items[data->rows.items[row]];
}

static Text text_at(const Table *table, Row row) {
    const Data *data = table->data;
    if (data->file)
        return row < data->file->line_count ? data->file->lines[row] : TEXT("");
    return jit_source_text(data->study, line_at(table, row)->log, line_at(table, row)->place);
}

static const char *callee_at(const Table *table, Row row) {
    const TimedPythonLine *line = line_at(table, row);
    for (JitCallKind kind = CALL_OTHER; kind < CALL_KINDS; kind++) {
        if (line->by_call[kind] * 2 <= line->time.weight)
            continue;
        return jit_call_label((JitCall){kind, line->call_names[kind]}, text_at(table, row));
    }
    return NULL;
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const TimedPythonLine *line = line_at(table, row);
    const JitLocation *at = jit_location_at(data->study, line->place);
    switch (column) {
    case FUNCTION: return cell_text(at->function);
    case FILE_NAME: return cell_text(data->file ? data->file->name : at->file);
    case LINE: return data->file ? cell_count(row + 1) : cell_if_known(at->line);
    case SAMPLES: return cell_count(line->time.samples);
    case TIME: return cell_real(line->time.weight * 100 / data->whole);
    case TOTAL_TIME: return cell_real((line->time.weight + line->below.weight) * 100 / data->whole);
    case CONTENT: return cell_text(text_at(table, row));
    default: return cell_string(callee_at(table, row));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    bool is_figure = column == SAMPLES || column == TIME || column == TOTAL_TIME;
    Cell value = cell(table, row, column);
    style->blank = is_figure ? cell_number(value) == 0 : value.type == CELL_NULL;
    if (column == FILE_NAME || column == LINE)
        style->tone = TONE_DIM;
    else if (column == CALLEE)
        style->tone = TONE_WARM;
}

static SourcePlace place(Table *table, Row row) {
    const Data *data = table->data;
    if (data->file)
        return (SourcePlace){data->file, row + 1, 0};
    return jit_source_place(data->study, line_at(table, row)->log, line_at(table, row)->place);
}

static void describe(Table *table, Row row, Detail *detail) {
    const Data *data = table->data;
    const TimedPythonLine *line = line_at(table, row);
    detail->place_is_shown = data->file != NULL;
    detail->complete = true;
    if (line->place == JIT_NOWHERE) {
        detail_printf(detail, TONE_DIM,
                      "No samples in compiled code. The interpreter's time has no lines.");
        return;
    }
    detail_printf(detail, TONE_PLAIN, "%s: %s sample%s%s%s.",
                  jit_place_words(&detail->arena, data->study, line->place),
                  COUNTED(line->time.samples), callee_at(table, row) ? "; mostly " : "",
                  callee_at(table, row) ? callee_at(table, row) : "");
    if (line->below.samples)
        detail_printf(detail, TONE_PLAIN, "The libraries that it calls have %s more.",
                      GROUPED(line->below.samples));
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    const TimedPythonLine *line = line_at(table, row);
    if (!data->file && jit_location_has_source(jit_location_at(data->study, line->place)))
        links_add(links, jit_link_to_source(&links->arena, data->study, line->place));
    if (!line->time.samples)
        return;
    Link link =
        jit_link_to_ops(&links->arena, data->study, jit_loops(data->study)->loop_of[line->trace]);
    link.cursor = jit_hot_line_cursor(&links->arena, data->study, line->trace, line->place);
    link.secondary = links->list.count > 0;
    links_add(links, link);
}

/* An edit moves lines, so they pair by their text first. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Data *data = table->data;
    if (!data->file)
        table_key_add(out, cell(table, row, FUNCTION));
    table_key_add(out, round || !text_at(table, row).length ? cell(table, row, LINE)
                                                            : cell(table, row, CONTENT));
    return round < 2;
}

/* In a focus, the functions that share a line share its row. */
static TimedPythonLine *line_of(Data *data, PlaceId place, uint32_t log, Text focus) {
    const JitPlace *own = &jit_places(data->study)->items[place];
    if (focus.length && !text_equal(own->at.file, focus))
        return NULL;
    uint32_t number = jit_best_line(&own->at), line_key = focus.length ? number : own->line_id;
    uint32_t id = KEYSET_ADD(&data->keys, line_key);
    if (id >= data->lines.count)
        ARRAY_PUSH(data->lines, (TimedPythonLine){place, number, log, NO_ID});
    return &data->lines.items[id];
}

static void charge_line(Study *study, TimedPythonLine *line, size_t number,
                        const JitOrigin *origin) {
    const JitSamples *samples = run_jit_samples(study->run);
    const JitSample *sample = &samples->list.items[number];
    const JitTimes *times = jit_times(study);
    uint32_t trace =
        origin->trace != NO_ID ? origin->trace : samples->frames.items[sample->first_frame].trace;
    if (line->trace == NO_ID || times->of_trace[trace].weight > times->of_trace[line->trace].weight)
        line->trace = trace;
    JitCall call = jit_call_of_sample(study, number, origin);
    time_add(&line->time, sample->time);
    line->by_call[call.kind] += sample->time.weight;
    if (call.name)
        line->call_names[call.kind] = call.name;
}

static void add_samples(Data *data, const Scope *scope) {
    const JitSamples *samples = run_jit_samples(data->study->run);
    for (size_t i = 0; i < samples->list.count && !cancel_at_step(scope->cancel, i); i++) {
        const JitSample *sample = &samples->list.items[i];
        if (!sample->frame_count || !scope_has_process(scope, sample->log))
            continue;
        JitOrigin origin = jit_origin(data->study, i);
        TimedPythonLine *line =
            line_of(data, origin.python != JIT_NOWHERE ? origin.python : origin.built_in,
                    sample->log, scope->focus);
        if (line)
            charge_line(data->study, line, i, &origin);
        line = origin.own != origin.python && origin.own != JIT_NOWHERE
                   ? line_of(data, origin.own, sample->log, scope->focus)
                   : NULL;
        if (line)
            time_add(&line->below, sample->time);
    }
}

static void lay_out_file(Table *table, Data *data, Text name) {
    uint32_t log = data->lines.count ? data->lines.items[0].log : 0;
    data->file = study_source(data->study, name, run_jit(data->study->run)->logs.items[log].input);
    table->if_empty = data->file->problem;
    for (uint32_t number = 1; number <= data->file->line_count; number++)
        ARRAY_PUSH(data->rows, KEYSET_FIND(&data->keys, number));
    ARRAY(uint64_t) keys = {0};
    ARRAY_EACH(line, data->lines) {
        if (!line->number || line->number > data->file->line_count)
            continue;
        ARRAY_PUSH(table->stops, line->number - 1);
        ARRAY_PUSH(keys, ~sort_key_of_real(line->time.weight + line->below.weight));
    }
    sort_by_keys(table->stops.items, keys.items, keys.count);
    ARRAY_FREE(keys);
    if (table->stops.count)
        table->first_cursor = table->hottest = table->stops.items[0];
    table->order = (SortOrder){NO_COLUMN, false};
    view_show_if(table, FUNCTION, false);
    view_show_if(table, FILE_NAME, false);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){scope->study,
                   scope->repeat ? run_jit_sampling(run, (uint32_t)scope->repeat - 1).whole.weight
                                 : run_jit_samples(run)->whole.weight};
    table->ops = &ops;
    table->data = data;
    table->label_column = CONTENT;
    table->if_empty = TEXT("No sample fell in compiled code.");
    jit_rank_by_time(table, scope);
    if (data->whole <= 0)
        return;
    add_samples(data, scope);
    if (scope->focus.length)
        lay_out_file(table, data, scope->focus);
    for (uint32_t id = 0; !data->file && id < data->lines.count; id++)
        ARRAY_PUSH(data->rows, id);
    double weight = 0;
    bool calls_libraries = false;
    ARRAY_EACH(line, data->lines) {
        weight += line->time.weight;
        calls_libraries |= line->below.samples > 0;
    }
    view_show_if(table, TOTAL_TIME, calls_libraries);
    table->summary = arena_printf(&table->arena, "%.1f%% of the time is on these lines",
                                  weight * 100 / data->whole);
    table->row_count = (Row)data->rows.count;
    keyset_free(&data->keys);
    arena_adopt(&table->arena, data->lines.items);
    arena_adopt(&table->arena, data->rows.items);
}

const View jit_lines_view = {
    .name = "jit-lines",
    .title = "Python lines",
    .label = "Python",
    .help = "The time of compiled code and its calls, by line. Enter shows the line in its file. "
            "The interpreter's time has no lines.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = run_has_jit_time,
    .how_to_capture = "No PyPy log with perf's samples is loaded. To capture both:\n  optscope "
                      "--run pypy3 app.py",
    .build = build,
    .count_repeats = jit_count_repeats,
};
