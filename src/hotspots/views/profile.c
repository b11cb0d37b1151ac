/* The profile by function, and by line. The lines are the facts of both. */

#include "base/path.h"
#include "hotspots/views/hot_line.h"
#include "hotspots/views/rows.h"

typedef enum {
    FIELD_BINARY,
    FIELD_SYMBOL,
    FIELD_FUNCTION,
    FIELD_FILE,
    FIELD_LINE,
    FIELD_SAMPLES,
    FIELD_TIME,
    FIELD_BAR,
    FIELD_TOTAL_SAMPLES,
    FIELD_TOTAL_TIME,
} Field;

#define TIME_COLUMNS(total_help)                                                                   \
    SAMPLES_COLUMN(1, ROLE_TALLY), TIME_COLUMN(1), TIME_BAR_COLUMN(3),                             \
        {.name = "total_samples",                                                                  \
         .heading = "Total samples",                                                               \
         .help = (total_help),                                                                     \
         .unit = UNIT_COUNT,                                                                       \
         .role = ROLE_SHARE,                                                                       \
         .null = NULL_IS_UNRECORDED},                                                              \
    {                                                                                              \
        .name = "total_percent", .heading = "Total", .help = "The same as a share of the profile", \
        .unit = UNIT_PERCENT, .role = ROLE_SHARE, .rank = 2, .null = NULL_IS_UNRECORDED            \
    }
#define TIME_FIELDS FIELD_SAMPLES, FIELD_TIME, FIELD_BAR, FIELD_TOTAL_SAMPLES, FIELD_TOTAL_TIME

static const Column function_columns[] = {
    PROFILED_FUNCTION_COLUMN(1), BINARY_COLUMN(ROLE_KEY, 2), PROFILED_SYMBOL_COLUMN,
    TIME_COLUMNS("Its samples and those of all that it calls; null without call chains")};
static const Field function_fields[COUNT_OF(function_columns)] = {FIELD_FUNCTION, FIELD_BINARY,
                                                                  FIELD_SYMBOL, TIME_FIELDS};

static const Column line_columns[] = {
    PROFILED_SYMBOL_COLUMN,
    PROFILED_FUNCTION_COLUMN(1),
    CODE_FILE_COLUMN(
        ROLE_KEY, 2,
        "The source file of the innermost inlined call; null without debug information"),
    CODE_LINE_COLUMN(ROLE_KEY, 1),
    TIME_COLUMNS("Its samples and those of its inlined calls; with call chains, of all its calls"),
    BINARY_COLUMN(ROLE_DESCRIPTION, 0),
};
static const Field line_fields[COUNT_OF(line_columns)] = {
    FIELD_SYMBOL, FIELD_FUNCTION, FIELD_FILE, FIELD_LINE, TIME_FIELDS, FIELD_BINARY};

typedef struct {
    uint32_t function;
    uint32_t line; /* NO_ID for a whole function */
    Time time, total;
    const Stack *latest; /* that the total has: a recursion brings one several times */
} Entry;

typedef struct {
    Study *study;
    const Timing *timing;
    const Field *fields;
    size_t repeat;
    ARRAY(Entry) entries;
    double most_weight;
} Data;

static const Entry *entry_at(const Table *table, Row row) {
    return &((const Data *)table->data)->entries.items[row];
}

static const TimedFunction *function_at(const Table *table, Row row) {
    return &((const Data *)table->data)->timing->functions.items[entry_at(table, row)->function];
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
    Time time = entry_at(table, row)->time, total = entry_at(table, row)->total;
    bool has_total = data->timing->has_chains || entry_at(table, row)->line != NO_ID;
    switch (field) {
    case FIELD_BINARY: return cell_text(run_text(run, function_at(table, row)->binary));
    case FIELD_SYMBOL: return cell_text(run_text(run, function_at(table, row)->symbol));
    case FIELD_FUNCTION:
        return cell_text(study_readable(data->study, function_at(table, row)->symbol));
    case FIELD_FILE: return cell_text(run_text(run, line->name));
    case FIELD_LINE: return line->file == NO_ID ? CELL_UNKNOWN : cell_count(line->line);
    case FIELD_SAMPLES: return cell_count(time.samples);
    case FIELD_TIME: return cell_real(repeat_percent(run, data->repeat, time));
    case FIELD_TOTAL_SAMPLES: return has_total ? cell_count(total.samples) : CELL_UNKNOWN;
    case FIELD_TOTAL_TIME:
        return has_total ? cell_real(repeat_percent(run, data->repeat, total)) : CELL_UNKNOWN;
    default: return time_bar_cell(time, data->most_weight);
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
    return code_source_place(study, line->function, (CodePlace){line->file, line->line});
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

static bool site_is_in(const Site *site, const Entry *entry) {
    for (size_t i = 0; i < site->line_count; i++)
        if (site->lines[i] == entry->line)
            return true;
    return entry->line == NO_ID && site->function == entry->function;
}

/* NULL if it has none. */
static const Site *hottest_site(const ProfileIndex *index, const Entry *entry) {
    const Site *hottest = NULL;
    ARRAY_EACH(site, index->sites) {
        if (site->function != entry->function || !site_is_in(site, entry))
            continue;
        if (!hottest || (site->stretch && hottest->stretch &&
                         site->stretch->time.weight > hottest->stretch->time.weight))
            hottest = site;
    }
    return hottest;
}

static void links(Table *table, Row row, Links *links) {
    Study *study = ((const Data *)table->data)->study;
    const Entry *entry = entry_at(table, row);
    if (entry->line == NO_ID && line_at(table, row)->file != NO_ID)
        links_add(links, timed_function_link(study, function_at(table, row), &links->arena));
    hot_line_add_links(study, entry->function, entry->line, links);
    const ProfileIndex *index = run_profile(study->run);
    const Site *site = hottest_site(index, entry);
    if (site)
        links_offer(links,
                    assembly_link(study, site->routine,
                                  entry->line == NO_ID ? NO_ID : site->instruction, &links->arena));
    links_offer(links, callers_link(study, entry->function, &links->arena));
}

static void add_function_key(Table *table, Row row, bool with_binary, Buffer *out) {
    function_add_key(out, ((const Data *)table->data)->study, entry_at(table, row)->function);
    if (with_binary)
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

/* Returns each line's row, or NO_ID; the caller frees that. */
static uint32_t *add_entries(Data *data, const Scope *scope) {
    bool by_line = data->fields == line_fields;
    uint32_t *rows = array_of_no_ids(data->timing->lines.count);
    KeySet keys = {0};
    for (uint32_t id = 0; id < data->timing->lines.count; id++) {
        uint32_t function = data->timing->lines.items[id].function, key = by_line ? id : function;
        if (!scope_has_fact(scope, id))
            continue;
        rows[id] = KEYSET_ADD(&keys, key);
        if (rows[id] == data->entries.count)
            ARRAY_PUSH(data->entries, (Entry){function, by_line ? id : NO_ID});
    }
    keyset_free(&keys);
    return rows;
}

static void add_stack(Data *data, const uint32_t *rows, const Stack *stack) {
    const ProfileIndex *index = run_profile(data->study->run);
    uint32_t sampled = rows[profile_node_site(index, stack->node)->lines[0]];
    if (sampled != NO_ID)
        time_add(&data->entries.items[sampled].time, stack->time);
    for (uint32_t node = stack->node; node != NO_ID; node = profile_node(index, node)->caller) {
        const Site *site = profile_node_site(index, node);
        for (size_t i = 0; i < site->line_count; i++) {
            Entry *entry =
                rows[site->lines[i]] == NO_ID ? NULL : &data->entries.items[rows[site->lines[i]]];
            if (entry && entry->latest != stack) {
                entry->latest = stack;
                time_add(&entry->total, stack->time);
            }
        }
    }
}

/* As the facts, the lines must keep their numbers. */
static void drop_idle_entries(Data *data) {
    size_t count = 0;
    ARRAY_EACH(entry, data->entries)
        if (entry->total.samples || (entry->line != NO_ID && !data->repeat))
            data->entries.items[count++] = *entry;
    data->entries.count = count;
}

static void fill(Table *table, const Scope *scope, const Field *fields, const TableOps *ops) {
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){scope->study, run_timing(run), fields, scope->repeat};
    table->ops = ops;
    table->data = data;
    table->label_column = table_column(table, "function");
    time_rank_table(table, run);
    table->main_column = table_column(table, "samples");
    if (!data->timing)
        return;
    uint32_t *rows = add_entries(data, scope);
    ARRAY_EACH(stack, run_profile(run)->stacks)
        if (stack_is_in(stack, scope->repeat))
            add_stack(data, rows, stack);
    free(rows);
    drop_idle_entries(data);
    Time sum = {0};
    bool has_calls = false;
    ARRAY_EACH(entry, data->entries) {
        time_add(&sum, entry->time);
        data->most_weight = MAX(data->most_weight, entry->time.weight);
        has_calls |= entry->total.samples > entry->time.samples;
    }
    view_show_if(table, table_column(table, "total_percent"), has_calls);
    arena_adopt(&table->arena, data->entries.items);
    table->row_count = (Row)data->entries.count;
    table->summary = time_summary(&table->arena, run, sum);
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

const View profile_view = {
    .name = "profile",
    .title = "Time by function",
    .help =
        "Every sample of the profile, by function. Time is its own, and Total includes its calls.",
    .columns = function_columns,
    .column_count = COUNT_OF(function_columns),
    .facts = &lines_view,
    PROFILE_VIEW,
    .count_repeats = profile_count_repeats,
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
    PROFILE_VIEW,
    .count_repeats = profile_count_repeats,
    .build = build_lines,
};
