/* Time by log section; in the browser, gathered by phase. */
#include "pypy/analysis/jit_phases.h"
#include "pypy/views/jit_rows.h"
#include "pypy/views/jit_timeline.h"

#define TIMING_SETTING "PYPYLOG=jit-tracing,jit-optimize,jit-backend,jit-summary,gc:run.log"

enum { INPUT, PROCESS, PHASE, SECTION, COUNT, SECONDS, PERCENT, BAR, TOTAL_PERCENT };

static const Column columns[] = {
    [INPUT] = JIT_INPUT_COLUMN(2),
    [PROCESS] = JIT_PROCESS_COLUMN(2),
    [PHASE] = {.name = "phase",
               .heading = "Phase",
               .help = "program, tracing, optimizer, backend, gc, logging or other",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .choices = "program, tracing, optimizer, backend, gc, logging, other"},
    [SECTION] = {.name = "section",
                 .heading = "Section",
                 .help = "The log section; null for the time outside them all",
                 .unit = UNIT_TEXT,
                 .role = ROLE_KEY,
                 .rank = 1,
                 .width = 24},
    [COUNT] = {.name = "count",
               .heading = "Count",
               .help = "Sections of this name",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 3},
    [SECONDS] =
        {.name = "seconds",
         .heading = "Time",
         .help = "Without the sections inside; known where jit-tracing and a summary calibrate it",
         .unit = UNIT_SECONDS,
         .role = ROLE_TALLY,
         .rank = 1,
         .better = BETTER_LOWER},
    [PERCENT] = {.name = "percent",
                 .heading = "Share",
                 .help = "Of the time from the log's first marker to its last",
                 .unit = UNIT_PERCENT,
                 .role = ROLE_SHARE,
                 .rank = 1},
    [BAR] =
        {.heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = 2, .shown = SHOWN_ON_SCREEN},
    [TOTAL_PERCENT] = {.name = "total_percent",
                       .heading = "Inclusive",
                       .help = "The share with the sections inside it",
                       .unit = UNIT_PERCENT,
                       .role = ROLE_SHARE,
                       .rank = 4},
};

typedef struct {
    uint32_t log;
    JitPhase phase;
    const JitSection *section; /* NULL for a whole phase */
    uint64_t ticks;
} Entry;

typedef struct {
    const Run *run;
    ARRAY(Entry) entries;
    IdArray parents;
} Data;

static const Entry *entry_at(const Table *table, Row row) {
    return &((const Data *)table->data)->entries.items[row];
}

static Cell cell(Table *table, Row row, size_t column) {
    const Run *run = ((const Data *)table->data)->run;
    const Entry *entry = entry_at(table, row);
    const JitLog *log = &run_jit(run)->logs.items[entry->log];
    const JitSection *section = entry->section;
    switch (column) {
    case INPUT: return jit_input_cell(run, entry->log);
    case PROCESS: return cell_count(entry->log + 1);
    case PHASE: return cell_string(jit_phase_name(entry->phase));
    case SECTION: return section ? cell_text(run_text(run, section->name)) : CELL_UNKNOWN;
    case COUNT: return section ? cell_count(section->count) : CELL_UNKNOWN;
    case SECONDS:
        return log->ticks_per_second > 0 ? cell_real((double)entry->ticks / log->ticks_per_second)
                                         : CELL_UNKNOWN;
    case TOTAL_PERCENT: return cell_percent(section ? section->ticks : entry->ticks, log->ticks);
    default: return cell_percent(entry->ticks, log->ticks);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (entry_at(table, row)->section)
        return;
    style->blank = column == COUNT || column == TOTAL_PERCENT;
    if (column == SECTION)
        style->tone = TONE_STRONG;
}

static void label(Table *table, Row row, Buffer *out) {
    buffer_add(out, cell(table, row, entry_at(table, row)->section ? SECTION : PHASE).text);
}

static void describe(Table *table, Row row, Detail *detail) {
    static const char *const meanings[PHASE_COUNT] = {
        [PHASE_PROGRAM] = "Outside every logged section: the program, interpreted or compiled, and "
                          "whatever PYPYLOG did not select.",
        [PHASE_TRACING] = "Recording traces, with the calls made meanwhile. It holds the optimizer "
                          "and the backend too, unless their sections are logged.",
        [PHASE_OPTIMIZER] = "Optimizing recorded traces.",
        [PHASE_BACKEND] = "Turning traces into machine code.",
        [PHASE_GC] = "Collecting garbage.",
        [PHASE_LOGGING] = "Writing this log, which a run without PYPYLOG does not pay for.",
        [PHASE_OTHER] = "Sections of no other phase.",
    };
    const Run *run = ((const Data *)table->data)->run;
    const Entry *entry = entry_at(table, row);
    uint64_t ticks[PHASE_COUNT];
    jit_phase_ticks(run, entry->log, ticks);
    bool is_calibrated = cell(table, row, SECONDS).type != CELL_NULL;
    detail_printf(detail, TONE_PLAIN, "%s", meanings[entry->phase]);
    if (!is_calibrated)
        detail_printf(detail, TONE_DIM,
                      "The log's clock has no unit. Seconds need jit-tracing and jit-summary from "
                      "a process that was not forked.");
    if (!is_calibrated || !ticks[PHASE_OPTIMIZER] || !ticks[PHASE_BACKEND] || !ticks[PHASE_GC])
        detail_printf(detail, TONE_DIM, "To time every phase, use " TIMING_SETTING);
    jit_end_detail(detail, run, entry->log);
}

/* The timeline of the process whose row has the cursor. */
static void picture(const PictureSide *sides, size_t count, Area area) {
    TimelineSide own[SIDE_COUNT];
    for (size_t side = 0; side < count; side++) {
        const Table *table = sides[side].table;
        Row row = sides[side].cursor == NO_ROW ? 0 : sides[side].cursor;
        own[side] = (TimelineSide){((const Data *)table->data)->run,
                                   table->row_count ? entry_at(table, row)->log : NO_ID};
    }
    jit_timeline_draw(own, count, area);
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add(out, cell(table, row, PHASE).text);
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    jit_key_add_process(out, ((const Data *)table->data)->run, entry_at(table, row)->log);
    table_key_add(out, cell(table, row, PHASE));
    table_key_add(out, cell(table, row, SECTION));
    return round == 0;
}

static Row add_entry(Data *data, Entry entry, Row parent) {
    ARRAY_PUSH(data->entries, entry);
    ARRAY_PUSH(data->parents, parent);
    return (Row)data->entries.count - 1;
}

static void add_log(Data *data, uint32_t log, bool with_phases) {
    const Run *run = data->run;
    uint64_t ticks[PHASE_COUNT];
    Row phase_rows[PHASE_COUNT];
    jit_phase_ticks(run, log, ticks);
    for (JitPhase phase = 0; phase < PHASE_COUNT; phase++)
        phase_rows[phase] = phase == PHASE_PROGRAM || (with_phases && ticks[phase])
                                ? add_entry(data, (Entry){log, phase, NULL, ticks[phase]}, NO_ROW)
                                : NO_ROW;
    ARRAY_EACH(section, run_jit(run)->sections) {
        if (section->log != log)
            continue;
        JitPhase phase = jit_phase_of(run_text(run, section->name));
        add_entry(data, (Entry){log, phase, section, section->own_ticks}, phase_rows[phase]);
    }
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .rule = rule,
                                 .picture = picture,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->run = run;
    bool any_seconds = false;
    for (uint32_t log = 0; log < run_jit(run)->logs.count; log++) {
        if (run_jit(run)->logs.items[log].ticks && scope_has_process(scope, log))
            add_log(data, log, scope->browsing);
        any_seconds |= run_jit(run)->logs.items[log].ticks_per_second > 0;
    }
    arena_adopt(&table->arena, data->entries.items);
    arena_adopt(&table->arena, data->parents.items);
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->entries.count;
    table->parents = scope->browsing ? data->parents.items : NULL;
    table->unfolded_depth = 1;
    table->picture_lines = jit_timeline_lines(run, scope->comparing ? SIDE_COUNT : 1);
    table->label_column = SECTION;
    view_rank_by(table, any_seconds && scope->comparing ? SECONDS : PERCENT);
    if (table->row_count && !any_seconds)
        table->summary = TEXT("shares only: nothing calibrates the clock");
    jit_show_processes(table, run, INPUT, PROCESS);
    view_show_if(table, SECONDS, any_seconds);
}

static bool has_data(const Run *run) {
    ARRAY_EACH(log, run_jit(run)->logs)
        if (log->ticks)
            return true;
    return false;
}

const View jit_time_view = {
    .name = "jit-time",
    .title = "JIT time",
    .help = "Where the time went, by log section. A section that PYPYLOG did not select counts for "
            "the one around it.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_data,
    .how_to_capture = "No PyPy log with timed sections is loaded. To capture one:\n"
                      "  " TIMING_SETTING " pypy3 app.py",
    .build = build,
    .count_repeats = jit_count_repeats,
};
