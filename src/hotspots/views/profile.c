/* The profile by function, and by line. The lines are the facts of both. */

#include "base/number.h"
#include "base/path.h"
#include "hotspots/places.h"
#include "hotspots/views/hot_line.h"
#include "hotspots/views/views.h"

typedef enum {
    FIELD_BINARY,
    FIELD_SYMBOL,
    FIELD_FUNCTION,
    FIELD_FILE,
    FIELD_LINE,
    FIELD_SAMPLES,
    FIELD_TIME,
    FIELD_BAR,
} Field;

#define BINARY_COLUMN(kind, priority)                                                              \
    {                                                                                              \
        .name = "binary", .heading = "Binary", .unit = UNIT_PATH, .role = (kind),                  \
        .help = "The program or library, or a name in brackets for code that has no file",         \
        .rank = (priority), .width = 12                                                            \
    }
#define PROFILED_SYMBOL_COLUMN                                                                     \
    {                                                                                              \
        .name = "symbol", .heading = "Symbol", .unit = UNIT_TEXT, .role = ROLE_KEY,                \
        .help = "The function, with its clones; null for code that has no symbols",                \
        .filter_alias = "function"                                                                 \
    }
#define PROFILED_FUNCTION_COLUMN                                                                   \
    {                                                                                              \
        .name = "function", .heading = "Function", .help = "The function, demangled",              \
        .unit = UNIT_SYMBOL, .role = ROLE_DESCRIPTION, .rank = 1, .width = 22,                     \
        .filter_alias = "symbol"                                                                   \
    }
#define TIME_COLUMNS                                                                               \
    SAMPLES_COLUMN(1, ROLE_TALLY), TIME_COLUMN(1), {                                               \
        .heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = 3, .shown = SHOWN_ON_SCREEN   \
    }

static const Column function_columns[] = {PROFILED_FUNCTION_COLUMN, BINARY_COLUMN(ROLE_KEY, 2),
                                          PROFILED_SYMBOL_COLUMN, TIME_COLUMNS};
static const Field function_fields[COUNT_OF(function_columns)] = {
    FIELD_FUNCTION, FIELD_BINARY, FIELD_SYMBOL, FIELD_SAMPLES, FIELD_TIME, FIELD_BAR};

static const Column line_columns[] = {
    PROFILED_SYMBOL_COLUMN,
    PROFILED_FUNCTION_COLUMN,
    {.name = "file",
     .heading = "File",
     .help = "The source file of the innermost inlined call; null without debug information",
     .unit = UNIT_PATH,
     .role = ROLE_KEY,
     .rank = 2,
     .width = 12},
    {.name = "line",
     .heading = "Line",
     .help = "The source line; 0 for code that the compiler gave none",
     .unit = UNIT_PLAIN,
     .role = ROLE_KEY,
     .rank = 1,
     .show_both_sides = true},
    TIME_COLUMNS,
    BINARY_COLUMN(ROLE_DESCRIPTION, 0),
};
static const Field line_fields[COUNT_OF(line_columns)] = {FIELD_SYMBOL, FIELD_FUNCTION, FIELD_FILE,
                                                          FIELD_LINE,   FIELD_SAMPLES,  FIELD_TIME,
                                                          FIELD_BAR,    FIELD_BINARY};

typedef struct {
    uint32_t function;
    uint32_t line; /* NO_ID for a whole function */
    Time time;
} Entry;

typedef struct {
    Study *study;
    const Timing *timing;
    const Field *fields;
    ARRAY(Entry) entries;
    double most_weight;
} Data;

static const Entry *entry_at(const Table *table, Row row) {
    return &((const Data *)table->data)->entries.items[row];
}

static const TimedFunction *function_at(const Table *table, Row row) {
    return &((const Data *)table->data)->timing->functions.items[entry_at(table, row)->function];
}

const TimedFunction *profile_view_function(const Table *table, Row row) {
    return function_at(table, row);
}

/* For a whole function, its hottest. */
static const TimedLine *line_at(const Table *table, Row row) {
    uint32_t line = entry_at(table, row)->line;
    return &((const Data *)table->data)
                ->timing->lines.items[line == NO_ID ? function_at(table, row)->hottest_line : line];
}

static Cell field_cell(const Table *table, Row row, Field field) {
    const Data *data = table->data;
    const Run *run = data->study->run;
    const TimedLine *line = line_at(table, row);
    Time time = entry_at(table, row)->time;
    switch (field) {
    case FIELD_BINARY: return cell_text(run_text(run, function_at(table, row)->binary));
    case FIELD_SYMBOL: return cell_text(run_text(run, function_at(table, row)->symbol));
    case FIELD_FUNCTION:
        return cell_text(study_readable(data->study, function_at(table, row)->symbol));
    case FIELD_FILE: return cell_text(run_text(run, line->name));
    case FIELD_LINE: return line->file == NO_ID ? CELL_UNKNOWN : cell_count(line->line);
    case FIELD_SAMPLES: return cell_count(time.samples);
    case FIELD_TIME: return cell_real(time_percent(run, time));
    default: return cell_real(time.weight > 0 ? time.weight * 100 / data->most_weight : 0);
    }
}

static Cell cell(Table *table, Row row, size_t column) {
    return field_cell(table, row, ((const Data *)table->data)->fields[column]);
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    Field field = ((const Data *)table->data)->fields[column];
    if (field == FIELD_BAR)
        style->tone = tone_of_heat(field_cell(table, row, FIELD_TIME).real);
    else if (field == FIELD_BINARY || (field != FIELD_TIME && function_at(table, row)->is_system))
        style->tone = TONE_DIM;
    style->blank = field == FIELD_LINE && !line_at(table, row)->line;
}

static void label(Table *table, Row row, Buffer *out) {
    timed_function_add_name(out, ((const Data *)table->data)->study, function_at(table, row));
}

static SourcePlace place(Table *table, Row row) {
    Study *study = ((const Data *)table->data)->study;
    const TimedLine *line = line_at(table, row);
    if (!line->line)
        return (SourcePlace){0};
    return (SourcePlace){timed_line_source(study, line), line->line, 0};
}

static void describe(Table *table, Row row, Detail *detail) {
    Study *study = ((const Data *)table->data)->study;
    const Entry *entry = entry_at(table, row);
    const TimedLine *line = line_at(table, row);
    detail->complete = true;
    if (function_at(table, row)->problem != NO_ID)
        detail_add(detail, TONE_WARM, "", run_text(study->run, function_at(table, row)->problem));
    if (entry->line != NO_ID && line->file != NO_ID && !line->line)
        detail_printf(detail, TONE_PLAIN, "The compiler gave this code no line.");
    hot_line_describe(study, entry->function, entry->line, detail);
    detail_add(detail, TONE_DIM, "Binary: ", field_cell(table, row, FIELD_BINARY).text);
    if (function_at(table, row)->symbol != NO_ID)
        detail_add(detail, TONE_DIM, "Function: ", field_cell(table, row, FIELD_FUNCTION).text);
}

static void links(Table *table, Row row, Links *links) {
    Study *study = ((const Data *)table->data)->study;
    const Entry *entry = entry_at(table, row);
    if (entry->line == NO_ID && line_at(table, row)->file != NO_ID)
        links_add(links, timed_function_link(study, function_at(table, row), &links->arena));
    hot_line_add_links(study, entry->function, entry->line, links);
}

/* Builds stand in different folders and may have different names, and Rust's symbols hold a hash
 * that demangling drops. */
static void add_function_key(Table *table, Row row, bool with_binary, Buffer *out) {
    table_key_add(out, field_cell(table, row, FIELD_FUNCTION));
    if (with_binary || function_at(table, row)->symbol == NO_ID)
        table_key_add(out, cell_text(path_ending(field_cell(table, row, FIELD_BINARY).text, 1)));
}

static bool function_key(Table *table, Row row, unsigned round, Buffer *out) {
    add_function_key(table, row, round == 0, out);
    return round < 2;
}

/* Lines move, so they are known by their text, and by how far into their function they are. */
static bool line_key(Table *table, Row row, unsigned round, Buffer *out) {
    enum { BY_BOTH, BY_TEXT, BY_DISTANCE, ROUND_COUNT };
    const TimedLine *line = line_at(table, row);
    CodePlace start = function_at(table, row)->start;
    SourcePlace at = place(table, row);
    bool has_text = at.file && at.line <= at.file->line_count;
    add_function_key(table, row, false, out);
    table_key_add(out, cell_text(path_ending(field_cell(table, row, FIELD_FILE).text, 1)));
    if (has_text && round != BY_DISTANCE)
        table_key_add(out, cell_text(text_trim(at.file->lines[at.line - 1])));
    if (!has_text || round != BY_TEXT)
        table_key_add(out, line->line && line->file == start.file
                               ? cell_real((double)line->line - start.line + 0.5)
                               : cell_count(line->line));
    return round < ROUND_COUNT;
}

static void fill(Table *table, const Scope *scope, const Field *fields, const TableOps *ops) {
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    const Timing *timing = run_timing(scope->study->run);
    *data = (Data){scope->study, timing, fields};
    table->ops = ops;
    table->data = data;
    table->label_column = table_column(table, "function");
    time_rank_table(table, scope->study->run);
    table->main_column = table_column(table, "samples");
    if (!timing)
        return;
    bool by_line = fields == line_fields;
    KeySet keys = {0};
    Time sum = {0};
    for (uint32_t id = 0; id < timing->lines.count; id++) {
        const TimedLine *line = &timing->lines.items[id];
        if (!scope_has_fact(scope, id))
            continue;
        uint32_t key = by_line ? id : line->function, row = KEYSET_ADD(&keys, key);
        if (row == data->entries.count)
            ARRAY_PUSH(data->entries, (Entry){line->function, by_line ? id : NO_ID});
        time_add(&data->entries.items[row].time, line->time);
        time_add(&sum, line->time);
        data->most_weight = MAX(data->most_weight, data->entries.items[row].time.weight);
    }
    keyset_free(&keys);
    arena_adopt(&table->arena, data->entries.items);
    table->row_count = (Row)data->entries.count;
    table->summary = arena_printf(&table->arena, "%s sample%s of %s", COUNTED(sum.samples),
                                  run_text(scope->study->run, timing->event).data);
}

#define TIME_OPS                                                                                   \
    .cell = cell, .style = style, .label = label, .describe = describe, .place = place,            \
    .links = links

static void build_profile(Table *table, const Scope *scope) {
    static const TableOps ops = {TIME_OPS, .key = function_key};
    fill(table, scope, function_fields, &ops);
}

static void build_lines(Table *table, const Scope *scope) {
    static const TableOps ops = {TIME_OPS, .key = line_key};
    fill(table, scope, line_fields, &ops);
}

static bool has_data(const Run *run) {
    return run_timing(run) != NULL;
}

static const char how_to_capture[] = "No profile is loaded. Compile with -g, and then:\n"
                                     "  perf record ./app && optscope build/ perf.data\n"
                                     "Where there are no hardware counters, add -e cpu-clock.";

const View profile_view = {
    .name = "profile",
    .title = "Time by function",
    .help = "Every sample of the profile, by function. Calls that were not inlined count apart.",
    .columns = function_columns,
    .column_count = COUNT_OF(function_columns),
    .facts = &lines_view,
    .has_data = has_data,
    .how_to_capture = how_to_capture,
    .build = build_profile,
};

const View lines_view = {
    .name = "lines",
    .title = "Time by line",
    .help = "Every sample, by the source line that its instruction came from. Enter leads to what "
            "the compiler said there.",
    .columns = line_columns,
    .column_count = COUNT_OF(line_columns),
    .facts = &lines_view,
    .has_data = has_data,
    .how_to_capture = how_to_capture,
    .build = build_lines,
};
