/* The compiled loops and function entries, and the loops that never compiled. */
#include "pypy/analysis/jit_loops.h"
#include "base/number.h"
#include "base/sort.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/views/jit_evidence.h"
#include "pypy/views/jit_notes.h"
#include "pypy/views/jit_rows.h"
#include "table/filter.h"

/* On screen, so many loops that never compiled stand first, if they aborted so often. */
enum { PINNED_MOST = 5, PINNED_ABORTS_LEAST = 6 };

enum {
    INPUT,
    PROCESS,
    KIND,
    FUNCTION,
    FILE_NAME,
    LINE,
    OFFSET,
    SAMPLES,
    TIME,
    TOTAL_TIME,
    COMPILATIONS,
    ENTRIES,
    ITERATIONS,
    BAR,
    BRIDGES,
    ABORTS,
    FIRST_LINE,
    CALLER,
};

static const Column columns[] = {
    [INPUT] = JIT_INPUT_COLUMN(2),
    [PROCESS] = JIT_PROCESS_COLUMN(2),
    [KIND] = {.name = "kind",
              .heading = "Kind",
              .help =
                  "loop; entry, a way in that does not loop; aborted, never compiled; or fragment",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .rank = 2,
              .show_both_sides = true,
              .choices = "loop, entry, aborted, fragment"},
    [FUNCTION] = JIT_FUNCTION_COLUMN("The function that holds the loop", 1),
    [FILE_NAME] = JIT_FILE_COLUMN(5),
    [LINE] = JIT_LINE_COLUMN(1),
    [OFFSET] = JIT_OFFSET_COLUMN(ROLE_KEY),
    [SAMPLES] = SAMPLES_COLUMN(0, ROLE_TALLY),
    [TIME] =
        JIT_TIME_COLUMN("Its share of the time, with its bridges, residual calls and collections"),
    [TOTAL_TIME] =
        {.name = "total_percent",
         .heading = "Total",
         .help = "The same, with the compiled loops that it calls, as far as the stacks reach",
         .unit = UNIT_PERCENT,
         .role = ROLE_SHARE,
         .rank = 6,
         .null = NULL_IS_UNRECORDED},
    [COMPILATIONS] = {.name = "compilations",
                      .heading = "Compiled",
                      .help = "Times that it was compiled",
                      .unit = UNIT_COUNT,
                      .role = ROLE_TALLY,
                      .rank = 2,
                      .better = BETTER_LOWER},
    [ENTRIES] = {.name = "entries",
                 .heading = "Entries",
                 .help = "Times that it was entered from the interpreter or called",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 3},
    [ITERATIONS] = {.name = "iterations",
                    .heading = "Iterations",
                    .help = "Passes of the loop's header in compiled code; a count, not a time",
                    .unit = UNIT_COUNT,
                    .role = ROLE_TALLY,
                    .rank = 1},
    [BAR] =
        {.heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = 7, .shown = SHOWN_ON_SCREEN},
    [BRIDGES] = {.name = "bridges",
                 .heading = "Bridges",
                 .help = "Side paths compiled, chained ones included",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 3,
                 .better = BETTER_LOWER},
    [ABORTS] = {.name = "aborts",
                .heading = "Aborts",
                .help = "Attempts at tracing that began here and were aborted",
                .unit = UNIT_COUNT,
                .role = ROLE_TALLY,
                .rank = 3,
                .better = BETTER_LOWER,
                .null = NULL_IS_UNTOLD},
    [FIRST_LINE] = {.name = "first_line",
                    .heading = "First line",
                    .help = "The line on which the function begins",
                    .unit = UNIT_PLAIN,
                    .role = ROLE_DESCRIPTION},
    [CALLER] = JIT_CALLER_COLUMN,
};

typedef struct {
    Study *study;
    IdArray ids;   /* by row */
    Text *callers; /* likewise */
    int64_t most_iterations;
} Data;

static const JitLoop *loop_at(const Table *table, Row row) {
    const Data *data = table->data;
    return &jit_loops(data->study)->items[data->ids.items[row]];
}

static JitCaller caller_at(const Table *table, Row row) {
    const Data *data = table->data;
    return jit_caller_of_loop(data->study, data->ids.items[row]);
}

static bool has_known_time(Study *study, const JitLoop *loop) {
    JitSampling sampling = run_jit_sampling(study->run, loop->log);
    if (loop->kind == JIT_LOOP_ABORTED)
        return sampling.has_stacks && sampling.clock != JIT_CLOCK_NONE;
    const KeySet *doubted = &run_jit_samples(study->run)->doubted;
    for (uint32_t id = loop->first_trace; doubted->count && id != NO_ID;
         id = jit_loops(study)->next_trace[id])
        if (KEYSET_FIND(doubted, id) != NO_ID)
            return false;
    return sampling.is_sampled;
}

static Cell time_cell(const Data *data, uint32_t id, size_t column) {
    const Run *run = data->study->run;
    const JitLoop *loop = &jit_loops(data->study)->items[id];
    if (!has_known_time(data->study, loop) ||
        (column == TOTAL_TIME && !run_jit_sampling(run, loop->log).has_stacks))
        return CELL_UNKNOWN;
    Time time = jit_times(data->study)->of_loop[id];
    if (column == TOTAL_TIME)
        time_add(&time, jit_times(data->study)->under_loop[id]);
    return column == SAMPLES ? jit_samples_cell(run, loop->log, time)
                             : jit_time_cell(run, loop->log, time);
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Run *run = data->study->run;
    const JitLoop *loop = loop_at(table, row);
    const JitLocation *at = jit_location_at(data->study, loop->place);
    switch (column) {
    case INPUT: return jit_input_cell(run, loop->log);
    case PROCESS: return cell_count(loop->log + 1);
    case KIND: return cell_string(jit_loop_kind_name(loop->kind));
    case FUNCTION: return cell_text(loop->name);
    case FILE_NAME: return cell_text(at->file);
    case LINE: return cell_if_known(at->line);
    case OFFSET: return cell_if_known(at->offset);
    case SAMPLES:
    case TIME:
    case TOTAL_TIME: return time_cell(data, data->ids.items[row], column);
    case COMPILATIONS: return cell_count(loop->compilations);
    case ENTRIES: return cell_if_known(loop->entries);
    case ITERATIONS: return cell_if_known(loop->iterations);
    case BAR:
        if (run_has_jit_time(run))
            return time_cell(data, data->ids.items[row], TIME);
        return cell_percent((uint64_t)MAX(loop->iterations, 0), (uint64_t)data->most_iterations);
    case BRIDGES: return cell_count(loop->bridges);
    case ABORTS:
        return run_jit(run)->logs.items[loop->log].has_attempts ? cell_count(loop->aborts)
                                                                : CELL_UNKNOWN;
    case CALLER:
        return jit_caller_cell(&table->arena, &data->callers[row], data->study,
                               caller_at(table, row));
    default: return cell_if_known(at->first_line);
    }
}

/* A built-in loop is compiled once for each kind of thing that it works on. */
static bool is_python(const Table *table, const JitLoop *loop) {
    return jit_places(((const Data *)table->data)->study)->items[loop->place].is_python;
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    enum { MANY_BRIDGES = 10, MANY_COMPILATIONS = 3 };
    const JitLoop *loop = loop_at(table, row);
    Cell value = cell(table, row, column);
    if (loop->kind == JIT_LOOP_ABORTED && (column == KIND || column == ABORTS))
        style->tone = TONE_BAD;
    else if ((column == BRIDGES && loop->bridges >= MANY_BRIDGES) ||
             (column == COMPILATIONS && loop->compilations >= MANY_COMPILATIONS &&
              is_python(table, loop)))
        style->tone = TONE_WARM;
    else if (column == FILE_NAME || (value.type == CELL_INTEGER && !value.integer))
        style->tone = TONE_DIM;
    /* Once is best. */
    if (column == COMPILATIONS && loop->compilations <= 1)
        style->better = loop->compilations ? BETTER_NEITHER : BETTER_HIGHER;
    style->blank =
        (column == FILE_NAME || column == LINE) && cell(table, row, FILE_NAME).type == CELL_NULL;
}

static void describe_counts(const JitLoop *loop, Detail *detail) {
    if (loop->entries == JIT_UNKNOWN)
        detail_printf(detail, TONE_DIM, "The log has no counts for it.");
    else if (loop->iterations > 0)
        detail_printf(detail, TONE_PLAIN, "%s iteration%s in compiled code, entered %s time%s.",
                      COUNTED(loop->iterations), COUNTED(loop->entries));
    else
        detail_printf(detail, TONE_PLAIN, "Entered %s time%s.", COUNTED(loop->entries));
}

static SourcePlace place(Table *table, Row row) {
    const JitLoop *loop = loop_at(table, row);
    return jit_caller_place(((const Data *)table->data)->study, loop->log, loop->place,
                            caller_at(table, row));
}

static void label(Table *table, Row row, Buffer *out) {
    jit_caller_add_label(out, ((const Data *)table->data)->study, cell(table, row, FUNCTION),
                         caller_at(table, row));
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add(out, cell(table, row, KIND).text);
}

static void describe_regexp(const JitLoop *loop, Detail *detail) {
    detail_printf(detail, TONE_STRONG, "All the traces of one regexp: %s", loop->name.data);
    if (loop->alike > 1)
        detail_printf(detail, TONE_DIM,
                      "PyPy logs only a regexp's beginning, which at least %u regexps share.",
                      loop->alike);
}

static void describe(Table *table, Row row, Detail *detail) {
    static const char *const openings[] = {
        [JIT_LOOP_PLAIN] = "A loop in",
        [JIT_LOOP_ENTRY] = "A way in that does not loop, usually a whole function:",
        [JIT_LOOP_FRAGMENT] = "A trace whose loop is not in this log, at",
        [JIT_LOOP_ABORTED] = "Never compiled:",
    };
    Study *study = ((const Data *)table->data)->study;
    const JitLoop *loop = loop_at(table, row);
    if (jit_location_at(study, loop->place)->code.data)
        describe_regexp(loop, detail);
    else
        detail_printf(detail, TONE_STRONG, "%s %s", openings[loop->kind],
                      jit_place_words(&detail->arena, study, loop->place));
    if (loop->kind == JIT_LOOP_ABORTED)
        detail_printf(detail, TONE_BAD,
                      "Tracing aborted %s time%s, so it ran in the interpreter, uncounted.",
                      COUNTED(loop->aborts));
    else
        describe_counts(loop, detail);
    jit_callers_describe(detail, study, ((const Data *)table->data)->ids.items[row]);
    if (loop->invalidated != NO_ID) {
        Text field = run_text(study->run, loop->invalidated);
        detail_printf(detail, TONE_WARM, "Compiled %s times; again after %s (%s).",
                      GROUPED(loop->compilations), jit_field_note(field)->meaning, field.data);
    }
    jit_end_detail(detail, study->run, loop->log);
}

static Link link_to_aborts(Table *table, Row row, Links *links) {
    static const size_t shared[] = {FUNCTION, FILE_NAME, LINE};
    const JitLoop *loop = loop_at(table, row);
    Buffer where = {0};
    jit_filter_add_process(&where, ((const Data *)table->data)->study->run, loop->log);
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        filter_add_equal(&where, columns[shared[i]].name, cell(table, row, shared[i]));
    return (Link){
        .view = jit_aborts_view.name,
        .title = jit_place_title(&links->arena, ((const Data *)table->data)->study, loop->place),
        .offer = TEXT("The aborts that began here"),
        .selection.where = arena_keep(&links->arena, &where),
        .secondary = loop->kind != JIT_LOOP_ABORTED};
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    const JitLoop *loop = loop_at(table, row);
    if (loop->kind != JIT_LOOP_ABORTED)
        links_add(links, jit_link_to_ops(&links->arena, data->study, data->ids.items[row]));
    if (loop->aborts)
        links_add(links, link_to_aborts(table, row, links));
    if (run_has_jit_time(data->study->run) &&
        jit_location_has_source(jit_location_at(data->study, loop->place))) {
        links_add(links, jit_link_to_source(&links->arena, data->study, loop->place));
        ARRAY_LAST(links->list).secondary = true;
    }
}

/* What never compiled pairs with what it became: a function's entry, or else a loop. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const JitLoop *loop = loop_at(table, row);
    const JitLocation *at = jit_location_at(((const Data *)table->data)->study, loop->place);
    JitLoopKind kind = loop->kind;
    if (kind == JIT_LOOP_ABORTED)
        kind = at->offset == 0 ? JIT_LOOP_ENTRY : JIT_LOOP_PLAIN;
    jit_key_add_process(out, ((const Data *)table->data)->study->run, loop->log);
    if (at->code.data)
        buffer_printf(out, "%u ", loop->ordinal);
    else
        buffer_printf(out, "%s ", jit_loop_kind_name(kind));
    return jit_key_add_place(out, at, round);
}

static void add_rows(Data *data, const Scope *scope) {
    const JitLoops *loops = jit_loops(data->study);
    IdArray others = {0};
    for (uint32_t id = 0; id < loops->count; id++) {
        const JitLoop *loop = &loops->items[id];
        if (!scope_has_process(scope, loop->log))
            continue;
        data->most_iterations = MAX(data->most_iterations, loop->iterations);
        if (scope->browsing && loop->kind == JIT_LOOP_ABORTED &&
            loop->aborts >= PINNED_ABORTS_LEAST && data->ids.count < PINNED_MOST)
            ARRAY_PUSH(data->ids, id);
        else
            ARRAY_PUSH(others, id);
    }
    ARRAY_EACH(id, others)
        ARRAY_PUSH(data->ids, *id);
    ARRAY_FREE(others);
}

static void summarise(Table *table) {
    const Run *run = ((const Data *)table->data)->study->run;
    uint32_t aborted = 0;
    for (Row row = 0; row < table->row_count; row++) {
        if (loop_at(table, row)->kind == JIT_LOOP_ABORTED)
            aborted++;
        else
            ARRAY_PUSH(table->stops, row);
    }
    Buffer words = {0};
    if (jit_has_traces(run))
        buffer_printf(&words, "%s compiled", GROUPED(table->row_count - aborted));
    if (aborted)
        buffer_printf(&words, "%s%s never compiled", words.length ? ", " : "", GROUPED(aborted));
    if (words.length && !run_has_jit_time(run))
        buffer_add_string(&words, "; by counts");
    table->summary = arena_keep(&table->arena, &words);
}

/* ] and [ walk the loops by time, or else by count. H goes to the first. */
static void rank_stops(Table *table) {
    uint64_t *keys = MEMORY_NEW(uint64_t, table->stops.count);
    for (size_t i = 0; i < table->stops.count; i++)
        keys[i] = ~sort_key_of_real(cell_number(cell(table, table->stops.items[i], TIME)));
    sort_by_keys(table->stops.items, keys, table->stops.count);
    free(keys);
    if (table->stops.count)
        table->hottest = table->stops.items[0];
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->study = scope->study;
    if (jit_callers(scope->study, scope->cancel))
        add_rows(data, scope);
    data->callers = ARENA_NEW(&table->arena, Text, data->ids.count);
    arena_adopt(&table->arena, data->ids.items);
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->ids.count;
    table->label_column = FUNCTION;
    view_rank_by(table, ITERATIONS);
    /* A ranking by count would hide what never compiled, and hot functions that do not loop. */
    if (scope->browsing && !scope->comparing)
        table->order = (SortOrder){NO_COLUMN, false};
    /* A fix seldom changes the iterations, so the other differences outlast their bar. */
    if (scope->comparing) {
        table->columns[ITERATIONS].rank = 3;
        table->columns[COMPILATIONS].rank = table->columns[BRIDGES].rank = 1;
    }
    /* Regexps, and built-ins with their callers, have long names. */
    if (!scope->comparing)
        table->columns[FUNCTION].width = 24;
    summarise(table);
    rank_stops(table);
    jit_rank_by_time(table, scope);
    view_show_if(table, TOTAL_TIME, run_has_jit_time(run));
    if (run_has_jit_time(run))
        table->columns[ITERATIONS].rank = table->columns[COMPILATIONS].rank = 3;
    jit_note_missing_counts(table, run);
    jit_show_processes(table, run, INPUT, PROCESS);
    view_show_if(table, ABORTS, jit_has_attempts(run));
    view_show_if(table, BAR, data->most_iterations > 0);
}

const View jit_loops_view = {
    .name = "jit-loops",
    .title = "JIT loops",
    .help = "What PyPy compiled, with recompilations merged, and what it never could. Iterations "
            "leave out the thousand or so that warm a loop up, and are no measure of time; that "
            "takes perf's samples.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    JIT_TRACE_VIEW,
    .build = build,
};
